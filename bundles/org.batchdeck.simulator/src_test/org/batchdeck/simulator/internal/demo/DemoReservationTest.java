package org.batchdeck.simulator.internal.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.change.NodeAction;
import org.batchdeck.connector.change.NodeVerb;
import org.batchdeck.connector.change.ReservationAction;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Snapshot;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoReservationTest {
    @TempDir
    Path home;

    private Visitor visitor;

    @BeforeEach
    void arrive() {
        visitor = new Visitor(home);
    }

    @Test
    void eachStandingOneComesBackTheSameWhenItsDeletionIsUndone() {
        Snapshot before = visitor.snapshot(Part.RESERVATIONS);
        assertThat(visitor.reservations()).hasSize(9);
        for (Reservation one : visitor.reservations()) {
            Visitor alone = new Visitor(home.resolve(one.id()));
            ReservationAction delete = ReservationAction.delete(List.of(one.id()));
            assertThat(alone.order(delete)).isEmpty();
            assertThat(alone.reservations()).hasSize(8);
            assertThat(alone.order(delete.undoing(before).getFirst())).isEmpty();
            // One that has begun comes back for the time that it had left.
            boolean begun = one.start().isBefore(Visitor.START);
            assertThat(alone.reservation(one.id()))
                    .usingRecursiveComparison()
                    .ignoringFieldsMatchingRegexes("usedCoreSeconds" + (begun ? "|start|.*START|.*DURATION" : ""))
                    .isEqualTo(one);
        }
    }

    @Test
    void aSubmittedJobRunsInTheReservationThatItNames() {
        assertThat(visitor.reserve("mine", "start=+4d duration=3h nodes=2 users=chem07 by-name=yes"))
                .isEmpty();
        String id = visitor.submit("reservation=mine cores=128 duration=1h");
        assertThat(visitor.job(id).standing().reason()).isEqualTo("Reservation");

        visitor.after(Duration.ofDays(4).plusMinutes(10));
        assertThat(visitor.job(id).hosts())
                .isEqualTo(visitor.reservation("mine").hosts());
        assertThat(visitor.reservation("mine").usedCoreSeconds()).isEqualTo(128 * 600);
    }

    @Test
    void theStandingOnesAreInUseUnusedAndToComeAndAreRenewed() {
        assertThat(visitor.reservation("ml-deadline").usedCoreSeconds()).isPositive();
        assertThat(visitor.jobs())
                .anyMatch(job -> "ml-deadline".equals(job.details().asked().reservation()));
        assertThat(visitor.reservation("vendor-test").usedCoreSeconds()).isZero();
        assertThat(visitor.reservation("vendor-test").state()).isEqualTo(ReservationState.ACTIVE);
        Reservation maintenance = visitor.reservation("maintenance");
        assertThat(maintenance.state()).isEqualTo(ReservationState.PLANNED);

        assertThat(visitor.at(maintenance.start()).nodes())
                .filteredOn(node -> HostList.expand(maintenance.hosts()).contains(node.name()))
                .hasSize(72)
                .allMatch(node -> node.state() == NodeState.DRAINED || node.state() == NodeState.DOWN);
        assertThat(visitor.after(Duration.ofDays(24)).reservations())
                .extracting(Reservation::id)
                .contains("maintenance-3", "chem-course")
                .doesNotContain("maintenance");
    }

    @Test
    void noJobWithoutAccessEverRunsInOneAndItsUseIsThatOfTheHistory() {
        List<Reservation> all = visitor.reservations();
        Instant then = Visitor.START.plus(Duration.ofDays(11));
        long used = visitor.at(then).reservation("ml-deadline").usedCoreSeconds();
        List<Attempt> attempts = visitor.history(Visitor.START.minus(Duration.ofDays(2))).stream()
                .filter(attempt -> attempt.hosts() != null)
                .toList();
        for (Reservation one : all) {
            Set<String> hosts = Set.copyOf(HostList.expand(one.hosts()));
            long coreSeconds = 0;
            for (Attempt attempt : attempts) {
                Instant from =
                        Collections.max(List.of(one.start(), attempt.times().start()));
                Instant until = Collections.min(List.of(
                        one.end(), Objects.requireNonNullElse(attempt.times().end(), then)));
                long nodes = from.isBefore(until)
                        ? HostList.expand(attempt.hosts()).stream()
                                .filter(hosts::contains)
                                .count()
                        : 0;
                if (nodes > 0) {
                    assertThat(one.settings().list(ReservationSetting.ACCOUNTS))
                            .as(one.id())
                            .contains(attempt.credentials().account());
                    coreSeconds += nodes
                            * attempt.allocated().cores()
                            / attempt.allocated().nodes()
                            * Duration.between(from, until).toSeconds();
                }
            }
            if (one.id().equals("ml-deadline")) {
                assertThat(used).isEqualTo(coreSeconds);
            }
        }
    }

    @Test
    void oneThatRepeatsMovesOnToItsNextDay() {
        visitor.reserve("lab", "start=2026-03-12T10:00Z duration=2h repeat=weekdays hosts=r13n02 groups=bio");
        visitor.reserve(
                "rest", "start=2026-03-14T10:00Z duration=2h repeat=weekends hosts=r13n02 groups=bio exclusive=yes");
        visitor.reserve("once", "start=2026-03-12T23:30Z duration=2h repeat=weekly hosts=r13n03 qos=debug");
        visitor.at(Instant.parse("2026-03-13T12:00:00Z"));
        assertThat(visitor.reservation("lab").start()).isEqualTo("2026-03-16T10:00:00Z");
        assertThat(visitor.reservation("once").start()).isEqualTo("2026-03-19T23:30:00Z");
        assertThat(visitor.at(Instant.parse("2026-03-15T12:00:00Z"))
                        .reservation("rest")
                        .start())
                .isEqualTo("2026-03-21T10:00:00Z");
    }

    @Test
    void aCollisionIsRefusedUnlessItIsMadeDespiteRunningJobs() {
        String job = visitor.submit("queue=short hosts=r13n03 duration=30m");
        String terms = "duration=1h hosts=r13n03 users=bio01 start=";
        assertThat(visitor.reserve("now", terms + "now")).contains(job, "despite running jobs");
        assertThat(visitor.reserve("soon", terms + "+45m over-jobs=yes")).isEmpty();
        assertThat(visitor.order(JobAction.of(JobVerb.SET_LIMIT, List.of(job), "1h")))
                .contains("run into reservation soon");
        assertThat(visitor.job(visitor.submit("queue=short hosts=r13n03"))
                        .standing()
                        .reason())
                .isEqualTo("ReqNodeNotAvail");
        assertThat(visitor.reserve("now", terms + "now over-jobs=yes")).isEmpty();
        assertThat(visitor.job(job).state()).isEqualTo(JobState.RUNNING);
    }

    @Test
    void eachModificationAndItsUndoAreReadBack() {
        visitor.reserve("mine", "start=+20d duration=3h nodes=2 users=chem07");
        for (String typed : List.of(
                "nodes=5",
                "hosts=r10n[01-03]",
                "start=+21d duration=1d",
                "users= accounts=physics",
                "repeat=weekly maintenance=yes",
                "endless=yes duration=")) {
            Snapshot before = visitor.snapshot(Part.RESERVATIONS);
            ReservationAction change = new ReservationAction(
                    ReservationAction.Verb.MODIFY, List.of("mine"), visitor.settings(ReservationSetting.class, typed));
            assertThat(visitor.order(change)).as(typed).isEmpty();
            assertThat(change.reached(before, visitor.snapshot(Part.RESERVATIONS)))
                    .as(typed)
                    .contains(Set.of("mine"));
            assertThat(visitor.order(change.undoing(before).getFirst()))
                    .as(typed)
                    .isEmpty();
            assertThat(visitor.reservations()).as(typed).isEqualTo(before.get(Part.RESERVATIONS));
        }
    }

    @Test
    void tasksGetEnoughWholeNodes() {
        visitor.reserve("mine", "start=+20d duration=3h tasks=5 task-cores=2 task-memory=1T features=bigmem");
        assertThat(visitor.reservation("mine").resources()).isEqualTo(new Resources(288, 3, 0, 6L << 40));
    }

    @Test
    void oneForASingleUseEndsWithItsJobs() {
        visitor.reserve(
                "mine", "start=now duration=9h hosts=r13n02 users=chem07 by-name=yes single-use=yes over-jobs=yes");
        String id = visitor.submit("reservation=mine");
        assertThat(visitor.after(Duration.ofMinutes(30)).job(id).hosts()).isEqualTo("r13n02");
        assertThat(visitor.after(Duration.ofHours(2)).reservations())
                .extracting(Reservation::id)
                .doesNotContain("mine");
    }

    @Test
    void oneThatIsFlexibleInNodesKeepsClearOfOutages() {
        visitor.reserve("mine", "start=+20d duration=1h nodes=100 flexible-nodes=yes");
        String lost = HostList.expand(visitor.reservation("mine").hosts()).getFirst();
        visitor.order(new NodeAction(NodeVerb.DRAIN, List.of(lost), "Fan"));
        Reservation later = visitor.after(Duration.ofDays(4)).reservation("mine");
        assertThat(HostList.expand(later.hosts())).doesNotContain(lost);
        assertThat(visitor.nodes())
                .filteredOn(node -> HostList.expand(later.hosts()).contains(node.name()))
                .hasSize(100)
                .allMatch(node -> node.reason() == null);
    }

    @Test
    void whatMakesNoSenseIsRefusedWithTheReason() {
        List<Object> before = visitor.state();
        for (String line : """
                duration=1h: a node list, or a number
                duration=1h nodes=400: suitable nodes
                duration=1h nodes=3 hosts=r01n01: not the number given
                duration=1h hosts=r01n01 queue=gpu: not in its queue
                duration=1h nodes=1 accounts=alchemy: alchemy
                duration=25h nodes=1 repeat=daily: by the time that it repeats
                endless=yes nodes=1 repeat=daily: cannot repeat
                duration=1d hosts=r13n01 exclusive=yes: overlap reservation nowcast
                duration=1h nodes=1 start=-2h: over already
                duration=1h nodes=1 owner-preempts=yes: decides on preemption
                """.split("\n")) {
            assertThat(visitor.reserve("mine", "start=+9d " + line.split(": ")[0]))
                    .as(line)
                    .contains(line.split(": ")[1]);
        }
        assertThat(visitor.state()).isEqualTo(before);
    }
}
