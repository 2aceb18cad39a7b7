package org.batchdeck.connector.store.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.batchdeck.connector.store.internal.Draft.at;
import static org.batchdeck.connector.store.internal.Draft.ran;
import static org.batchdeck.connector.store.internal.Site.row;

import java.util.List;
import java.util.stream.IntStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.history.Coverage;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.Import;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.Store;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.store.internal.files.DataFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettlementTest extends StoreFixture {
    private final Draft first = ran("60", "03-31T22:00", "03-31T23:00").cores(2);
    private final Draft second = ran("60", "04-01T08:00", "04-01T10:00").cores(2);

    @Test
    void aRequeuedJobIsOneJobAndBothAttemptsUsedCores() {
        site.load(first.state(JobState.REQUEUED), second);

        assertThat(site.usage()).isEqualTo(row(1L, 21_600L));
    }

    @Test
    void anIdThatWrapsAroundIsTwoJobs() {
        site.load(first, ran("60", "09-01T08:00", "09-01T09:00"));

        assertThat(site.usage()).isEqualTo(row(2L, 10_800L));
    }

    @ParameterizedTest
    @EnumSource(names = {"NODE_FAIL", "PREEMPTED"})
    void aLostAttemptIsTheJobOnlyWhileNoRerunIsKnown(JobState lost) {
        site.load(first.state(lost));
        Import rerun = site.load(second);
        assertThat(site.by(Dimension.STATE, Metric.JOBS)).containsExactly(row(JobState.COMPLETED, 1L), row(lost, 0L));

        site.undo(rerun);
        assertThat(site.by(Dimension.STATE, Metric.JOBS)).containsExactly(row(lost, 1L));
    }

    @Test
    void theSameIdIsAnotherJobForAnotherUserOrAfterMoreThanADay() {
        site.load(
                first.state(JobState.NODE_FAIL),
                second.with(it -> it.user = "bob"),
                ran("60", "04-01T23:01", "04-01T23:30"));

        assertThat(site.totals(Metric.JOBS)).isEqualTo(row(3L));
    }

    @Test
    void aChainOfRerunsOverMonthsStaysOneJobWhenItsFirstAttemptComesAgain() {
        Draft oldest = ran("7", "01-05T00:00", "01-06T00:00").state(JobState.NODE_FAIL);
        site.load(
                oldest,
                ran("7", "01-06T00:00", "02-20T00:00").state(JobState.PREEMPTED),
                ran("7", "04-01T00:00", "04-02T00:00").with(it -> it.submit = at("02-20T00:00")));
        site.load(oldest.with(it -> it.account = "phys"));

        assertThat(site.totals(Metric.JOBS)).isEqualTo(row(1L));
    }

    @Test
    void aJobCancelledInTheSecondOfItsRequeueIsNotMistakenForTheEarlierAttempt() {
        site.load(
                first.state(JobState.REQUEUED),
                new Draft("60").state(JobState.CANCELLED).with(it -> {
                    it.end = first.end;
                    it.run = 0L;
                }));

        assertThat(site.by(Dimension.STATE, Metric.JOBS, Metric.CORE_SECONDS))
                .containsExactly(row(JobState.CANCELLED, 1L, 0L), row(JobState.REQUEUED, 0L, 7200L));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "submit",
                "start",
                "end",
                "start end",
                "submit start",
                "submit end",
                "submit start end",
                "submit start end run"
            })
    void aRecordThatLacksTimesMergesWithItsFullerTwinWhicheverCameFirst(String missing) {
        List<Draft> full = List.of(first.state(JobState.NODE_FAIL), second);
        List<Draft> partial = full.stream()
                .map(draft -> draft.with(it -> {
                    it.account = "phys";
                    it.submit = missing.contains("submit") ? null : it.submit;
                    it.start = missing.contains("start") ? null : it.start;
                    it.end = missing.contains("end") ? null : it.end;
                    it.run = missing.contains("run") ? null : it.run;
                }))
                .toList();

        for (List<List<Draft>> logs : List.of(List.of(full, partial), List.of(partial, full))) {
            Site fresh = freshSite();
            fresh.load(logs.getFirst());
            assertThat(fresh.totals(Metric.JOBS)).isEqualTo(row(1L));
            assertThat(fresh.load(logs.getLast()).known()).isEqualTo(2);
            assertThat(fresh.by(Dimension.ACCOUNT, Metric.JOBS, Metric.CORE_SECONDS, Metric.WAIT_MAX))
                    .containsExactly(row("phys", 1L, 21_600L, 0.0));
        }
    }

    @Test
    void undoTakesBackWhatAnImportContributedToAMergedAttempt() {
        site.load(first);
        site.undo(site.load(first.with(it -> it.account = "phys").cores(64)));

        assertThat(site.by(Dimension.ACCOUNT, Metric.CORE_SECONDS)).containsExactly(row(null, 7200L));
        assertThat(liveFiles()).hasSize(1);
    }

    @Test
    void aLogImportedTwiceIsStoredOnceAndStaysUntilBothImportsAreUndone() {
        Import once = site.load(first, second, second);
        Import twice = site.load(first, second);
        assertThat(List.of(once.added(), once.known(), twice.added(), twice.known()))
                .containsExactly(2L, 1L, 0L, 2L);
        assertThat(liveFiles().stream().mapToLong(DataFile::rows).sum()).isEqualTo(2);

        site.undo(once);
        assertThat(site.usage()).isEqualTo(row(2L, 21_600L));
        assertThat(store.imports("alpha")).containsExactly(twice);

        site.undo(twice);
        assertThat(store.coverage("alpha")).isEqualTo(new Coverage(0, null, null, null));
        assertThat(site.load(first).id()).isEqualTo(3);
    }

    @Test
    void aLogTooLargeToSettleAtOnceOverlapsAllTheSame() {
        int jobs = 40_001;
        List<Draft> log = IntStream.range(0, jobs)
                .mapToObj(id -> first.with(it -> it.id = "job" + id))
                .toList();
        site.load(log);

        assertThat(site.load(log).known()).isEqualTo(jobs);
        assertThat(site.usage()).isEqualTo(row((long) jobs, jobs * 7200L));
    }

    @Test
    void aPreviewCountsLikeTheImportAndChangesNothing() {
        site.load(first);
        try (Store.Batch batch = site.staged(List.of(first, second))) {
            Import preview = batch.previewImport(List.of("a"));
            assertThat(row(preview.id(), preview.added(), preview.known())).isEqualTo(row(0, 1L, 1L));
            assertThat(site.usage()).isEqualTo(row(1L, 7200L));

            Import made = batch.commitImport(List.of("a"));
            assertThat(row(made.id(), made.added(), made.known(), made.files()))
                    .isEqualTo(row(2, 1L, 1L, List.of("a")));
        }
    }

    @Test
    void undoingAnUnknownImportIsBadInput() {
        assertThatThrownBy(() -> store.undo("alpha", 0))
                .isInstanceOfSatisfying(
                        Fault.class, fault -> assertThat(fault.isBadInput()).isTrue())
                .hasMessageContaining("no import \"0\"");
        assertThat(home).isEmptyDirectory();
    }

    @Test
    void aJobThatRecursUnderItsIdIsNotTakenForAShiftedLog() {
        site.load(
                ran("7", "01-05T00:00", "01-05T00:10"),
                ran("8", "01-05T00:00", "01-05T00:10"),
                ran("8", "01-05T12:00", "01-05T12:10"));
        site.load(
                ran("7", "01-06T00:00", "01-06T00:10"),
                ran("8", "01-06T00:00", "01-06T00:10"),
                ran("8", "01-06T12:00", "01-06T12:10"));

        assertThat(site.totals(Metric.JOBS)).isEqualTo(row(6L));
    }
}
