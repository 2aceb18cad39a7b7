package org.batchdeck.connector.store.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.agent.Backfill;
import org.batchdeck.connector.agent.Reread;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Role;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.history.JobCollection;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.transport.LocalTransport;
import org.batchdeck.connector.transport.Transport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A scheduler that gives a day at a time, and has run one job each day for ten days. */
class SlicedCollectionTest extends StoreFixture {
    private static final Duration DAY = Duration.ofDays(1);

    private final Instant today = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    private final Instant opened = today.minus(DAY.multipliedBy(10));
    private final List<Draft> ended = new ArrayList<>();
    private final List<Draft> running = new ArrayList<>();
    private Instant now = today;
    private int callsLeft = Integer.MAX_VALUE;
    private int calls;
    private Cluster cluster;

    private final class Accounting implements Driver, Session {
        @Override
        public String id() {
            return "sliced";
        }

        @Override
        public String title() {
            return id();
        }

        @Override
        public Set<Capability> capabilities() {
            return Set.of(Capability.HISTORY);
        }

        @Override
        public Session open(Profile profile, Transport transport) {
            return this;
        }

        @Override
        public Snapshot read(Set<Part<?>> parts) {
            return Snapshot.EMPTY;
        }

        @Override
        public Collected history(Instant since, Consumer<Attempt> sink) {
            Instant from = since == null ? now.minus(DAY) : since;
            boolean more = from.plus(DAY).isBefore(now);
            Collected slice = give(from, more ? from.plus(DAY) : now, more, sink);
            running.stream().filter(job -> !more).map(Draft::attempt).forEach(sink);
            return slice;
        }

        @Override
        public Collected earlierHistory(Instant until, Consumer<Attempt> sink) {
            return give(until.minus(DAY), until, until.minus(DAY).isAfter(opened), sink);
        }

        private Collected give(Instant from, Instant until, boolean more, Consumer<Attempt> sink) {
            calls++;
            ended.stream()
                    .filter(job -> !job.end.isBefore(from) && !job.end.isAfter(until))
                    .map(Draft::attempt)
                    .forEach(sink);
            if (callsLeft-- <= 0) {
                throw Fault.failed("The database is down.");
            }
            return new Collected(from, until, 8, more);
        }
    }

    @BeforeEach
    void fillTheAccounting() {
        for (int day = 0; day < 10; day++) {
            ended.add(job("j" + day, today.minus(DAY.multipliedBy(day)).minusSeconds(7200)));
        }
        cluster = new Cluster(new Profile("alpha", "sliced", null), new Accounting(), new LocalTransport(null));
    }

    @Test
    void answersSayWhatTheBackfillHasYetToBringAndItGoesOnWhereItFailed() {
        Table first = ask(Period.ALL);
        assertThat(first.value(0, "jobs")).isEqualTo(1L);
        assertThat(calls).isOne();
        assertThat(said(first)).contains("may be missing");
        assertThat(said(ask(new Period(today.minus(DAY), null)))).doesNotContain("may be missing");

        callsLeft = 4;
        assertThatThrownBy(this::backfill).hasMessage("The database is down.");
        assertThat(store.coverage("alpha").missingBefore()).isEqualTo(today.minus(DAY.multipliedBy(5)));

        callsLeft = 5;
        backfill();
        assertThat(ask(Period.ALL).value(0, "jobs")).isEqualTo(10L);
        assertThat(said(ask(Period.ALL))).isEmpty();
    }

    @Test
    void anOutageIsCaughtUpInSlicesAndNeitherLosesRunningJobsNorClaimsASize() {
        now = opened.plusSeconds(60);
        running.add(job("long", opened).state(JobState.RUNNING).with(it -> it.end = null));
        collect();
        now = today;
        callsLeft = 3;
        assertThatThrownBy(this::collect).hasMessage("The database is down.");
        assertThat(store.coverage("alpha").attempts()).isEqualTo(4);

        callsLeft = 99;
        collect();
        assertThat(site.totals(Metric.JOBS, Metric.UTILIZATION)).containsExactly(10L, null);
    }

    @Test
    void theSizeIsKnownFromTheFirstLookOn() {
        ended.add(job("wide", today.minusSeconds(60)).cores(4));
        now = today.minusSeconds(300);
        collect();
        now = today;
        collect();

        assertThat(site.totals(new Period(today.minus(DAY), today), Metric.UTILIZATION))
                .containsExactly(0.4);
    }

    @Test
    void lateRecordsAreFoundByTheOverlapOrTheRereading() {
        collect();
        ended.add(job("late", today.minusSeconds(500)));
        ended.add(job("later", today.minus(Duration.ofHours(20))));
        collect();
        assertThat(site.totals(Metric.JOBS)).containsExactly(2L);

        new Reread(store).run(cluster, Role.AGENT);
        assertThat(site.totals(Metric.JOBS)).containsExactly(4L);
        assertThat(store.coverage("alpha").collectedUntil()).isEqualTo(today);
    }

    @Test
    void whenTheSchedulerIsDownAQuestionIsAnsweredFromTheStoreAndAsksItOnlyOnce() {
        now = today.minusSeconds(3600);
        collect();
        callsLeft = 0;
        calls = 0;
        History history = new History(store);
        history.span(List.of(cluster), Period.ALL);
        Table answer = history.answer(List.of(cluster), jobs(Period.ALL));

        assertThat(answer.value(0, "jobs")).isEqualTo(1L);
        assertThat(said(answer)).contains("collected only up to", "The database is down.");
        assertThat(calls).isOne();
    }

    private void collect() {
        new JobCollection(store, cluster).forward(JobCollection.OVERLAP, DAY);
    }

    private void backfill() {
        new Backfill(store).run(cluster, Role.AGENT);
    }

    private Table ask(Period period) {
        return new History(store).answer(List.of(cluster), jobs(period));
    }

    private static Question jobs(Period period) {
        return new Question(List.of(Metric.JOBS), List.of(), null, period, ZoneOffset.UTC);
    }

    private static String said(Table answer) {
        return answer.notices().stream().map(Notice::sentence).collect(Collectors.joining(" "));
    }

    private static Draft job(String id, Instant end) {
        return new Draft(id).with(it -> {
            it.start = end.minusSeconds(600);
            it.end = end;
            it.run = 600L;
        });
    }
}
