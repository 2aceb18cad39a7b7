package org.batchdeck.connector.slurm.internal.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.batchdeck.connector.slurm.internal.live.ScriptedAccounting.NOW;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.batchdeck.connector.driver.Session.Collected;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.slurm.internal.live.ScriptedAccounting.Entry;
import org.junit.jupiter.api.Test;

class JobHistoryTest {
    private static final long DAY = 86_400;

    private final ScriptedAccounting slurm = new ScriptedAccounting();
    private final List<Attempt> given = new ArrayList<>();

    @Test
    void theBackfillCrossesEmptyYearsAndEnds() {
        ended(1, NOW - 100);
        ended(2, NOW - 200 * DAY);
        ended(3, NOW - 9 * 365 * DAY);

        backfill();

        assertThat(ids()).containsExactlyInAnyOrder("1", "2", "3");
        assertThat(slurm.spans).hasSizeLessThan(50);
    }

    @Test
    void slicesInEitherDirectionGiveEveryJobAndKeepToTheLongestQuery() {
        slurm.settings = "MaxQueryTimeRange = 2-00:00:00\n";
        Random random = new Random(4);
        // On whole hours, where slices meet.
        IntStream.rangeClosed(1, 500).forEach(id -> ended(id, NOW - 3600L * random.nextInt(2400)));

        backfill();
        assertThat(ids()).hasSize(500);

        given.clear();
        Collected covered = since(NOW - 100 * DAY);
        while (covered.more()) {
            covered = since(covered.until().getEpochSecond());
        }
        assertThat(ids()).hasSize(500);
        assertThat(slurm.spans).allMatch(span -> span <= 2 * DAY);
    }

    @Test
    void aBusyClusterIsReadInNarrowSlices() {
        IntStream.rangeClosed(1, 80_000).forEach(id -> ended(id, NOW - id));

        backfill();

        assertThat(ids()).hasSize(80_000);
        assertThat(slurm.mostRows).isLessThan(21_000);
    }

    @Test
    void aJobThatEndsBetweenTheTwoQuestionsIsNotLost() {
        slurm.entries.add(new Entry(1, NOW - 500, 0));
        slurm.afterRunningWereListed = () -> slurm.entries.set(0, new Entry(1, NOW - 500, NOW + 2));

        since(NOW - 600);

        assertThat(given).extracting(Attempt::state).contains(JobState.COMPLETED);
    }

    @Test
    void aRunningJobWhoseEndIsEnteredLongAfterIsFetchedByItsId() {
        slurm.entries.add(new Entry(1, NOW - 9 * DAY, 0));
        since(NOW - 600);
        slurm.entries.set(0, new Entry(1, NOW - 9 * DAY, NOW - 8 * DAY));
        since(NOW - 600);

        assertThat(given)
                .extracting(Attempt::state, attempt -> attempt.times().runSeconds())
                .containsExactly(tuple(JobState.RUNNING, 9 * DAY), tuple(JobState.COMPLETED, DAY));
    }

    @Test
    void accountingThatIsBehindIsCompleteOnlyUpToItsLatestRecord() {
        slurm.backlog = 3;
        ended(1, NOW - 400);
        slurm.entries.add(new Entry(2, NOW - 500, 0));

        assertThat(since(NOW - 600).until().getEpochSecond()).isEqualTo(NOW - 400);
        assertThat(given.getLast().times().runSeconds()).isEqualTo(100);
        assertThatThrownBy(() -> since(NOW - 300)).hasMessageContaining("accounting is behind");
    }

    @Test
    void theEarlierOfTwoClocksEndsACollection() {
        slurm.ours = NOW + DAY;
        assertThat(since(NOW - 600).until().getEpochSecond()).isEqualTo(NOW);

        slurm.theirs = NOW + 2 * DAY;
        ended(1, slurm.theirs - 5);
        assertThat(since(slurm.ours - 600))
                .extracting(Collected::until, Collected::more)
                .containsExactly(Instant.ofEpochSecond(slurm.ours), false);
        assertThat(ids()).containsExactly("1");
    }

    @Test
    void privateJobsAreReadBehindThePrivilegePrefixOrNotAtAll() {
        slurm.settings = "PrivateData = accounts,jobs\n";
        ended(1, NOW - 5);
        assertThatThrownBy(() -> since(NOW - 600)).hasMessageContaining("AdminLevel=Operator");

        slurm.privilegedUser = 0;
        since(NOW - 600);
        assertThat(ids()).containsExactly("1");
    }

    @Test
    void aJobThatRanInAnyQosThatItNamedGotWhatItAskedFor() {
        ended(1, NOW - 5);
        ended(2, NOW - 5);

        since(NOW - 600);

        assertThat(given).extracting(Attempt::requestedQos).containsExactly("high", "low");
    }

    private void ended(int id, long end) {
        slurm.entries.add(new Entry(id, end - 50, end));
    }

    private Collected since(long time) {
        return slurm.session.history(Instant.ofEpochSecond(time), given::add);
    }

    private void backfill() {
        Collected covered = slurm.session.history(null, given::add);
        do {
            covered = slurm.session.earlierHistory(covered.from(), given::add);
        } while (covered.more());
    }

    private Set<String> ids() {
        return given.stream().map(Attempt::id).collect(Collectors.toSet());
    }
}
