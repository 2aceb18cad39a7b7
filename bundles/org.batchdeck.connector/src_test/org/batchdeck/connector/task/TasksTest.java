package org.batchdeck.connector.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Role;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.transport.LocalTransport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TasksTest {
    private static final Duration HOUR = Duration.ofHours(1);

    @TempDir
    Path home;

    private final Cluster cluster = new Cluster(new Profile("alpha", null, null), null, new LocalTransport(null));
    private final List<String> log = new CopyOnWriteArrayList<>();
    private final AtomicInteger runs = new AtomicInteger();
    private volatile Instant now = Instant.parse("2026-03-10T08:20:00Z");
    private volatile Runnable work = () -> {};
    private boolean repeatable;
    private Duration rest = Duration.ZERO;

    private final Task task = new Task() {
        @Override
        public String id() {
            return "report";
        }

        @Override
        public Duration every() {
            return HOUR;
        }

        @Override
        public boolean suits(Cluster any, Role role) {
            return true;
        }

        @Override
        public boolean repeatable() {
            return repeatable;
        }

        @Override
        public Duration restAfter(Duration took) {
            return rest;
        }

        @Override
        public Done run(Cluster any, Role role) {
            runs.incrementAndGet();
            work.run();
            return new Done(3L, "Sent.", List.of());
        }
    };

    @Test
    void anOccurrenceRunsOnceWhicheverProcessComes() {
        once();
        now = now.plus(Duration.ofMinutes(39));
        once();
        assertThat(runs).hasValue(1);

        now = now.plus(Duration.ofMinutes(1));
        once();
        assertThat(runs).hasValue(2);
    }

    @Test
    void aClockThatIsSetBackRepeatsNothing() {
        once();
        now = now.minus(HOUR);
        once();
        now = now.plus(HOUR);
        once();

        assertThat(runs).hasValue(1);
    }

    @Test
    void aRepeatableTaskRunsWheneverItIsAskedFor() {
        repeatable = true;
        once();
        once();

        assertThat(runs).hasValue(2);
    }

    @Test
    void aRestOutlastsTheNextOccurrence() {
        rest = HOUR.multipliedBy(2);
        once();
        now = now.plus(HOUR);
        once();
        assertThat(runs).hasValue(1);

        now = now.plus(HOUR);
        once();
        assertThat(runs).hasValue(2);
    }

    @Test
    void aRunThatWasCutOffIsNotRepeatedAndItsOutcomeIsUnknown() {
        work = () -> {
            throw new InternalError("as good as a crash");
        };
        assertThatThrownBy(this::once).isInstanceOf(InternalError.class);
        work = () -> {};
        once();
        assertThat(runs).hasValue(1);

        now = now.plus(HOUR);
        once();
        assertThat(noted())
                .extracting(Run::failure)
                .containsExactly(null, "The run was cut off, so its outcome is unknown.");
    }

    @Test
    void aTaskThatIsRunningIsNotStartedAgain() {
        repeatable = true;
        Tasks tasks = tasks();
        work = () -> tasks.once(cluster, this::hear);
        tasks.once(cluster, this::hear);

        assertThat(runs).hasValue(1);
        assertThat(log).contains("report: Another process is running it.");
    }

    @Test
    void aFailureIsKeptInWordsLongAfterSuccessesHaveFollowed() {
        work = () -> {
            throw Fault.failed("The controller is down.");
        };
        assertThat(once()).isFalse();

        Runs kept = new Runs(noted());
        for (int run = 0; run < 500; run++) {
            kept = kept.with(new Run(now, "report", "us", 1.0, null, "Sent.", null));
        }
        assertThat(kept.all()).hasSize(121);
        assertThat(kept.all().getLast().failure()).isEqualTo("The controller is down.");
    }

    @Test
    void nothingRunsUnlessItsClaimCanBeWritten() throws IOException {
        Path obstacle = Files.createFile(home.resolve("state"));
        assertThat(once()).isFalse();
        assertThat(runs).hasValue(0);
        assertThat(log).singleElement().asString().contains("cannot be written");

        Files.delete(obstacle);
        assertThat(once()).isTrue();
        assertThat(runs).hasValue(1);
    }

    @Test
    void anAgentHoldsItsClusterUntilItStopsAndThenNotesWhatItInterrupted() throws InterruptedException {
        CountDownLatch started = new CountDownLatch(1);
        work = () -> {
            started.countDown();
            while (!Thread.currentThread().isInterrupted()) {
                LockSupport.park();
            }
        };
        Tasks tasks = tasks();
        Rounds rounds = tasks.keepRunning(Role.AGENT, () -> List.of(cluster), this::hear);
        started.await();
        assertThat(tasks.takeCharge(cluster)).isEmpty();

        rounds.close();
        tasks.takeCharge(cluster).orElseThrow().close();
        assertThat(noted()).extracting(Run::outcome).containsExactly("It was stopped.");
    }

    private boolean once() {
        return tasks().once(cluster, this::hear);
    }

    private void hear(String name, String sentence) {
        log.add(sentence);
    }

    private Tasks tasks() {
        return new Tasks(new Documents(new Home(home)), List.of(task), () -> now);
    }

    private List<Run> noted() {
        return Runs.of(new Documents(new Home(home)), cluster).read().all();
    }
}
