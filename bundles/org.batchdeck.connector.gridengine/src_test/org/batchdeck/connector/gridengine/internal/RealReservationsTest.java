package org.batchdeck.connector.gridengine.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Outcome;
import org.batchdeck.connector.change.ReservationAction;
import org.batchdeck.connector.change.SubmitAction;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(named = Bed.VARIABLE, matches = ".+", disabledReason = Bed.ABSENT)
class RealReservationsTest extends OnTheBed {
    private static final String LATER = "2040-07-01T08:00";

    @Test
    void wholeNodesAreReservedAtTheRightTimeAndComeBackAfterADelete() {
        Bed user = Bed.ALICE;
        ReservationAction create = create(LATER, "hosts", "n[1-2]", "users", "carol,@arusers");
        String id = made(user, create);
        assertThat(shown(id))
                .contains(
                        "start_time 07/01/2040 02:30:00",
                        "end_time 07/01/2040 04:30:00",
                        "acl_list carol,@arusers",
                        "all.q@n1=4",
                        "short.q@n1=2",
                        "all.q@n2=4");
        Reservation read = only(user);
        assertThat(read.settings()).isEqualTo(create.settings());
        assertThat(read)
                .extracting("id", "state", "hosts", "usedCoreSeconds", "resources.cores")
                .containsExactly(id, ReservationState.PLANNED, "n[1-2]", 0L, 10);

        Outcome deleted = allDone(apply(user, List.of(ReservationAction.delete(List.of(id)))));
        assertThat(Bed.ROOT.run("qrstat", "-u", "*")).isEmpty();
        undo(user, deleted);
        assertThat(only(user).settings()).isEqualTo(create.settings());
    }

    @Test
    void tasksBecomeSlotsOfAnEnvironmentThatKeepsEachTogether() {
        ReservationAction create = create(
                LATER, "tasks", "1", "task-cores", "3", "task-memory", "3G", "features", "ssd", "queue", "all.q");
        assertThat(shown(made(Bed.ROOT, create))).contains("smp slots 3", "all.q@n2=3", "mem_free=1G", "ssd=true");
        assertThat(only(Bed.ROOT).settings()).isEqualTo(create.settings());
        assertThat(shown(made(Bed.ROOT, create("2041-01-01T08:00", "name", "b", "tasks", "2", "task-cores", "2"))))
                .contains("pair slots 4");
        assertThat(preview(Bed.ROOT, create(LATER, "name", "c", "tasks", "3")).commands())
                .singleElement()
                .asString()
                .endsWith("-pe mpi 3");
        assertThatThrownBy(() -> preview(Bed.ROOT, create(LATER, "name", "d", "tasks", "2", "task-cores", "3")))
                .hasMessageStartingWith("Tasks: No parallel environment");
    }

    @Test
    void countedNodesAreThoseThatAreFreeAndAGroupIsAdmitted() {
        Bed.ROOT.run("qrsub", "-a", "204007010300", "-d", "600", "-q", "*@n1");
        String id = made(Bed.ROOT, create(LATER, "nodes", "1", "groups", "hpc"));
        assertThat(shown(id)).contains("granted_slots_list all.q@n2=4\n");
        assertThat(Bed.BOB.submit("-ar", id)).isNotEmpty();
        assertThat(preview(
                                Bed.BOB,
                                SubmitAction.of(
                                        typed(JobSetting.class, "script", "/bin/true", "reservation", "course")))
                        .commands())
                .singleElement()
                .asString()
                .contains(" -ar " + id + " ");
        assertThat(all(Bed.ROOT).getLast().settings().list(ReservationSetting.GROUPS))
                .containsExactly("hpc");
        assertThatThrownBy(() -> preview(Bed.ROOT, create(LATER, "name", "third", "nodes", "1")))
                .hasMessage("Nodes: Only 0 nodes will be wholly free then.");
    }

    @Test
    void aRunningOneCountsItsUseAndIsBroughtBackWithTheSameEnd() {
        String id = made(Bed.ROOT, create("now", "hosts", "n2"));
        Bed.BOB.run(
                "qsub",
                "-ar",
                id,
                "-pe",
                "smp",
                "3",
                "-sync",
                "y",
                "-b",
                "y",
                "-j",
                "y",
                "-o",
                "/dev/null",
                "sleep",
                "1");
        Path accounting = Path.of(System.getenv(Bed.VARIABLE), "root/default/common/accounting");
        Bed.await(
                "accounting",
                () -> Files.exists(accounting)
                        && Bed.ROOT.run("qacct", "-ar", id).lines().count() > 2);
        long ended = 3
                * Long.parseLong(Bed.ROOT
                        .run("qacct", "-ar", id)
                        .lines()
                        .toList()
                        .getLast()
                        .strip()
                        .split(" +")[1]);
        assertThat(only(Bed.ALICE).usedCoreSeconds()).isPositive().isEqualTo(ended);
        String running = Bed.ALICE.submit("-ar", id, "-pe", "smp", "2");
        Bed.ALICE.submit("-ar", id, "-h");
        Bed.await("the running job to count", () -> only(Bed.ALICE).usedCoreSeconds() > ended);
        Reservation before = only(Bed.ALICE);
        assertThat((before.usedCoreSeconds() - ended) % 2).isZero();

        ReservationAction delete = ReservationAction.delete(List.of(id));
        assertThat(preview(Bed.ROOT, delete).warnings())
                .last()
                .asString()
                .contains("kills 1 started job and removes 1 waiting job", running);
        Outcome deleted = allDone(apply(Bed.ROOT, List.of(delete)));
        Bed.await("it to go", () -> Bed.states().isEmpty() && all(Bed.ROOT).isEmpty());
        undo(Bed.ROOT, deleted);
        assertThat(only(Bed.ROOT).end()).isEqualTo(before.end());
        assertThat(only(Bed.ROOT).start()).isAfter(before.start());
    }

    @Test
    void someoneWhoMayNotReserveIsToldSo() {
        assertThat(refusal(Bed.BOB, create(LATER, "tasks", "1"))).contains("arusers");
        String id = Bed.ROOT.run("qrsub", "-d", "600").replaceAll("\\D", "");
        assertThat(refusal(Bed.BOB, ReservationAction.delete(List.of(id)))).contains("arusers");
    }

    @Test
    void othersOddReservationsAreReadAndWhatUndoWouldLoseIsSaid() {
        Bed.ROOT.run(
                "qrsub", "-N", "a<b&\"$(id)", "-a", "204001010000", "-d", "600", "-l", "gpu=1", "-u", "alice,!bob");
        Bed.ROOT.run("qrsub", "-a", "204001010000", "-d", "600");
        List<Reservation> all = all(Bed.BOB);
        assertThat(all)
                .extracting(Reservation::name)
                .containsExactly("a<b&\"$(id)", "ar" + all.getLast().id());
        assertThat(preview(
                                Bed.ROOT,
                                ReservationAction.delete(List.of(all.getFirst().id())))
                        .warnings())
                .singleElement()
                .asString()
                .endsWith("without gpu=1, the exclusion of bob.");
    }

    private static ReservationAction create(String start, String... more) {
        return ReservationAction.create(typed(
                ReservationSetting.class,
                Stream.concat(Stream.of("name", "course", "start", start, "duration", "2h"), Stream.of(more))
                        .toArray(String[]::new)));
    }

    private static String shown(String id) {
        return Bed.ROOT.run("qrstat", "-ar", id).replaceAll(" +", " ");
    }

    private List<Reservation> all(Bed user) {
        return cluster(user).fresh(Set.of(Part.RESERVATIONS)).get(Part.RESERVATIONS);
    }

    private Reservation only(Bed user) {
        List<Reservation> all = all(user);
        assertThat(all).hasSize(1);
        return all.getFirst();
    }
}
