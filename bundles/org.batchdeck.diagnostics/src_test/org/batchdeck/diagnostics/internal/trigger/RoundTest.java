package org.batchdeck.diagnostics.internal.trigger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each round is a new runner, which knows only what the journal's file holds. */
class RoundTest {
    private static final Instant ZERO = Instant.parse("2026-03-02T10:00:00Z");
    private static final List<Field<Row>> FIELDS = List.of(
            Field.of("id", "", Unit.TEXT, Row::id),
            Field.of("state", "", Unit.STATE, Row::state),
            Field.of("start", "", Unit.TIME, row -> minute(row.start)),
            Field.of("end", "", Unit.TIME, row -> minute(row.end)),
            Field.of("limit", "", Unit.SECONDS, row -> 3600),
            Field.of(SchedulerRow.ANSWERS, "", Unit.FLAG, row -> true),
            Field.of("load", "", Unit.COUNT, Row::end));

    @TempDir
    Path folder;

    private final List<String> fired = new ArrayList<>();
    private Trigger trigger;
    private Round.Performer performer = (one, firing, claim) -> {
        fired.add(
                firing.subject() + "@" + Duration.between(ZERO, firing.actual()).toMinutes());
        return firing.ended(Firing.State.DONE, "");
    };

    record Row(String id, Status state, int start, int end) {}

    @Test
    void aNegativeOffsetFiresAheadOfEachRepeatButNotOfWhatIsCalledOff() {
        watch("on=reservation event=start offset=-10m");
        look(1, planned("daily", 30, 60), planned("dropped", 30, 60), planned("begun", -5, 60));
        assertThat(journal().read().memory(trigger).next(trigger)).contains(minute(20));
        look(19, planned("daily", 30, 60), planned("begun", 18, 60));
        look(20, planned("daily", 30, 60));
        look(31, planned("daily", 30, 60));
        look(61, planned("daily", 90, 120));
        look(80, planned("daily", 90, 120));
        assertThat(fired).containsExactly("daily@20", "daily@80");
    }

    @Test
    void aReservationEndsThoughTheSchedulerForgetsIt() {
        watch("on=reservation event=end offset=5m");
        look(
                1,
                planned("over", 0, 10),
                planned("longer", 0, 10),
                planned("deleted", 0, 99),
                planned("unborn", 50, 99),
                planned("daily", 0, 10));
        for (int at : List.of(11, 15, 16, 17)) {
            look(at, planned("longer", 0, 40), planned("daily", 60, 70));
        }
        assertThat(fired).containsExactly("daily@15", "over@15", "deleted@16");
    }

    @Test
    void aJobsEndIsForeseenFromItsLimit() {
        watch("on=job event=end offset=-10m");
        look(1, new Row("1", JobState.RUNNING, 0, 0), new Row("2", JobState.RUNNING, 0, 0));
        look(50, new Row("1", JobState.RUNNING, 0, 0), new Row("2", JobState.COMPLETED, 0, 40));
        look(51, new Row("1", JobState.RUNNING, 0, 0));
        assertThat(fired).containsExactly("1@50");
    }

    @Test
    void aFailureFiresOnceWithinTheRateAndNotWhenStale() {
        watch("on=job event=failure per-hour=2");
        Row[] jobs = IntStream.range(-1, 5)
                .mapToObj(id -> new Row("" + id, id == 0 ? JobState.COMPLETED : JobState.FAILED, -9, id))
                .toArray(Row[]::new);
        look(5, jobs);
        look(6);
        look(7, jobs);
        look(66, jobs);
        look(67, jobs);
        look(300, new Row("8", JobState.TIMEOUT, 0, 100), new Row("9", JobState.TIMEOUT, 0, 290));
        assertThat(fired).containsExactly("1@5", "2@5", "9@300");
        assertThat(journal().read().firings())
                .filteredOn(one -> one.state() != Firing.State.DONE)
                .extracting(one -> one.subject() + " " + one.state().word())
                .containsExactly("3, 4 capped", "8 missed");
    }

    @Test
    void aStateMustBeNewAndMustLastForTheOffset() {
        watch("on=node event=failure offset=5m");
        look(1, down("old"));
        look(2, down("old"), down("a"), down("blip"));
        look(3, down("old"), down("a"));
        look(7, down("old"), down("a"), down("blip"));
        look(8, down("a"));
        look(9);
        look(10, down("a"));
        look(15, down("a"));
        assertThat(fired).containsExactly("a@7", "a@15");
    }

    @ParameterizedTest
    @ValueSource(strings = {"job", "reservation", "node", "scheduler"})
    void aThresholdFiresAtEachCrossingOfTheMatchingRows(String on) {
        watch("on=" + on + " event=threshold threshold=load>8 match=id:a");
        int at = 0;
        for (int load : List.of(9, 10, 2, 9)) {
            look(++at, new Row("a", JobState.RUNNING, 0, load), new Row("b", JobState.RUNNING, 0, load));
        }
        assertThat(fired).containsExactly("a@1", "a@4");
    }

    @Test
    void aCrashOrASecondRunnerRepeatsNothing() {
        watch("on=job event=start");
        Row[] jobs = Stream.of("1", "2", "3")
                .map(id -> new Row(id, JobState.RUNNING, 1, 0))
                .toArray(Row[]::new);
        Round.Performer usual = performer;
        performer = (one, firing, claim) -> {
            throw new InternalError("killed");
        };
        assertThatThrownBy(() -> look(2, jobs)).hasMessage("killed");
        performer = (one, firing, claim) -> {
            performer = usual;
            look(3, jobs);
            return usual.perform(one, firing, claim);
        };
        look(3, jobs);
        look(4, jobs);
        assertThat(fired).containsExactly("3@3", "2@3");
        assertThat(journal().read().firings())
                .extracting(Firing::state)
                .containsExactly(Firing.State.OUTCOME_UNKNOWN, Firing.State.DONE, Firing.State.DONE);
    }

    @Test
    void whatItMayTouchIsSharedByAnHoursFirings() {
        watch("on=job event=start");
        List<Boolean> granted = new ArrayList<>();
        performer = (one, firing, claim) -> {
            granted.add(claim.test(6));
            return firing.ended(Firing.State.DONE, "");
        };
        for (int at : List.of(1, 30, 62)) {
            look(at, new Row("" + at, JobState.RUNNING, at, 0));
        }
        assertThat(granted).containsExactly(true, false, true);
    }

    @Test
    void whatCannotWorkIsRefused() {
        Map.of(
                        "on=node event=failure offset=-1m",
                        "known beforehand",
                        "on=job event=end offset=10",
                        "its unit",
                        "on=job event=threshold",
                        "needs the setting threshold",
                        "on=scheduler event=create",
                        "not created",
                        "on=job event=end match=ana",
                        "name its column",
                        "on=job event=end program=ls",
                        "full path",
                        "on=job event=end touch=3",
                        "no use for")
                .forEach((wrong, why) -> assertThatThrownBy(() -> watch(wrong))
                        .isInstanceOf(Fault.class)
                        .hasMessageContaining(why));
    }

    private void watch(String words) {
        Map<TriggerSetting, String> typed =
                new HashMap<>(Map.of(TriggerSetting.DO, "mail", TriggerSetting.TO, "ops@example.org"));
        Stream.of(words.split(" "))
                .map(word -> word.split("=", 2))
                .forEach(pair -> typed.put(Words.choose("setting", pair[0], TriggerSetting.class), pair[1]));
        trigger = new Trigger("t", Settings.typed(typed, ZERO.atZone(ZoneOffset.UTC)), ZERO).checked();
    }

    private void look(int at, Row... rows) {
        new Round(journal(), () -> List.of(trigger), InstantSource.fixed(minute(at)))
                .run(
                        (one, from) -> RowEvents.of(one, Table.of(FIELDS, List.of(rows))),
                        (one, firing, claim) -> performer.perform(one, firing, claim));
    }

    private Document<Journal> journal() {
        return new Documents(new Home(folder))
                .open("alpha", "journal", Journal.class, 1, new Journal(Instant.EPOCH, Map.of(), List.of()));
    }

    private static Row planned(String id, int start, int end) {
        return new Row(id, ReservationState.PLANNED, start, end);
    }

    private static Row down(String name) {
        return new Row(name, NodeState.DOWN, 0, 0);
    }

    private static Instant minute(int count) {
        return ZERO.plusSeconds(60L * count);
    }
}
