package org.batchdeck.connector.slurm.internal.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.batchdeck.connector.model.ReservationSetting.ACCOUNTS;
import static org.batchdeck.connector.model.ReservationSetting.BY_NAME;
import static org.batchdeck.connector.model.ReservationSetting.DURATION;
import static org.batchdeck.connector.model.ReservationSetting.ENDLESS;
import static org.batchdeck.connector.model.ReservationSetting.EXCLUSIVE;
import static org.batchdeck.connector.model.ReservationSetting.FEATURES;
import static org.batchdeck.connector.model.ReservationSetting.FLEXIBLE_NODES;
import static org.batchdeck.connector.model.ReservationSetting.FLEXIBLE_TIME;
import static org.batchdeck.connector.model.ReservationSetting.GROUPS;
import static org.batchdeck.connector.model.ReservationSetting.HOSTS;
import static org.batchdeck.connector.model.ReservationSetting.MAINTENANCE;
import static org.batchdeck.connector.model.ReservationSetting.NAME;
import static org.batchdeck.connector.model.ReservationSetting.NODES;
import static org.batchdeck.connector.model.ReservationSetting.OVER_JOBS;
import static org.batchdeck.connector.model.ReservationSetting.QUEUE;
import static org.batchdeck.connector.model.ReservationSetting.REPEAT;
import static org.batchdeck.connector.model.ReservationSetting.SINGLE_USE;
import static org.batchdeck.connector.model.ReservationSetting.START;
import static org.batchdeck.connector.model.ReservationSetting.TASKS;
import static org.batchdeck.connector.model.ReservationSetting.TASK_CORES;
import static org.batchdeck.connector.model.ReservationSetting.USERS;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.batchdeck.connector.change.Outcome;
import org.batchdeck.connector.change.ReservationAction;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.setting.Settings;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfEnvironmentVariable(
        named = "BATCHDECK_SLURM_BED",
        matches = ".+",
        disabledReason = "The Slurm test bed is not running; releng/test starts it when run as root.")
class RealReservationsTest {
    private final ZonedDateTime now = ZonedDateTime.now(ZoneId.of("Asia/Kathmandu"));
    private Operator root;
    private Operator alice;

    @BeforeEach
    void connect(@TempDir Path folder) throws IOException {
        Bed.empty();
        root = new Operator(Bed.ROOT, folder);
        alice = new Operator(Bed.ALICE, folder);
    }

    @AfterEach
    void leave() {
        root.close();
        alice.close();
        Bed.empty();
        all().forEach(one -> Bed.ROOT.run("scontrol", "delete", "ReservationName=" + one.id()));
    }

    @Test
    void eachShapeIsMadeAsAskedAndComesBackTheSameAfterADelete() {
        Map<String, Map<ReservationSetting, String>> shapes = Map.of(
                "Nodes=c[0001-0002] NodeCnt=2 CoreCnt=16 .*Flags=MAINT,IGNORE_JOBS,SPEC_NODES .*Users=root ",
                Map.of(HOSTS, "c[0001-0002]", MAINTENANCE, "yes", OVER_JOBS, "yes"),
                "Nodes=g0001 .*Features=gpu PartitionName=gpu Flags=WEEKLY,STATIC .*Groups=hpc ",
                Map.of(
                        NODES,
                        "1",
                        FEATURES,
                        "gpu",
                        QUEUE,
                        "gpu",
                        GROUPS,
                        "hpc",
                        REPEAT,
                        "weekly",
                        FLEXIBLE_NODES,
                        "no",
                        BY_NAME,
                        "yes",
                        EXCLUSIVE,
                        "yes"),
                "CoreCnt=6 .*Flags=FLEX,OVERLAP,PURGE_COMP=00:05:00,MAGNETIC .*Accounts=eng ",
                Map.of(
                        TASKS,
                        "3",
                        TASK_CORES,
                        "2",
                        ACCOUNTS,
                        "eng",
                        BY_NAME,
                        "no",
                        EXCLUSIVE,
                        "no",
                        SINGLE_USE,
                        "yes",
                        FLEXIBLE_TIME,
                        "yes"),
                "Nodes=c[0002-0003] NodeCnt=2 CoreCnt=5 .*Users=alice,bob ",
                Map.of(HOSTS, "c[0002-0003]", TASKS, "5", USERS, "alice,bob"),
                "NodeCnt=3 .*PART_NODES",
                Map.of(QUEUE, "batch"));
        shapes.forEach((pattern, shape) -> {
            root.does(create(shape));
            String made = shown();
            assertThat(made)
                    .containsPattern(pattern.replace("[", "\\["))
                    .contains(
                            "StartTime="
                                    + now.plusHours(2)
                                            .toInstant()
                                            .truncatedTo(ChronoUnit.SECONDS)
                                            .toString()
                                            .replace("Z", " "),
                            "Duration=01:30:00");

            Outcome deleted = root.does(ReservationAction.delete(List.of("r")));
            assertThat(all()).isEmpty();
            root.undoes(deleted);
            assertThat(shown()).isEqualTo(made);
            root.does(ReservationAction.delete(List.of("r")));
        });
    }

    @Test
    void everyModificationReadsBackAndIsUndone() {
        root.does(create(Map.of(NODES, "1", USERS, "alice", REPEAT, "daily")));
        Settings<ReservationSetting> first = all().getFirst().settings();
        Map<String, Map<ReservationSetting, String>> changes = Map.of(
                "Duration=01:30:00",
                Map.of(START, "+5h"),
                "Duration=00:01:01",
                Map.of(START, "+3h", DURATION, "61s"),
                "Duration=365-00:00:00",
                Map.of(ENDLESS, "yes", DURATION, "", REPEAT, ""),
                "NodeCnt=2",
                Map.of(NODES, "2"),
                "Nodes=c0003",
                Map.of(HOSTS, "c0003", NODES, ""),
                "Users=(null) Groups=(null) Accounts=eng",
                Map.of(USERS, "", ACCOUNTS, "eng"),
                "Flags=MAINT,FLEX,IGNORE_JOBS,WEEKLY,STATIC,PURGE_COMP=00:05:00,MAGNETIC",
                Map.of(
                        REPEAT,
                        "weekly",
                        MAINTENANCE,
                        "yes",
                        OVER_JOBS,
                        "yes",
                        SINGLE_USE,
                        "yes",
                        BY_NAME,
                        "no",
                        FLEXIBLE_NODES,
                        "no",
                        FLEXIBLE_TIME,
                        "yes"));
        changes.forEach((expected, change) -> {
            Outcome changed = root.does(modify(change));
            assertThat(shown()).contains(expected);
            root.undoes(changed);
            assertThat(all().getFirst().settings()).isEqualTo(first);
        });
        assertThat(root.fails(modify(Map.of(USERS, "", GROUPS, "hpc")))).startsWith("Groups: ");
        assertThat(root.fails(modify(Map.of(FEATURES, "gpu")))).startsWith("Features: ");
    }

    @Test
    void aStartThatHasPassedKeepsTheEndOrTheRhythm() {
        Instant start = now.minusHours(1).toInstant().truncatedTo(ChronoUnit.SECONDS);
        root.undoes(root.does(create(Map.of(NODES, "1", START, start.toString()))));
        root.does(create(Map.of(NODES, "1", START, start.toString())));
        assertThat(all().getFirst().state()).isEqualTo(ReservationState.ACTIVE);
        assertThat(all().getFirst().end()).isEqualTo(start.plusSeconds(5400));
        assertThat(root.fails(modify(Map.of(START, "+1h")))).startsWith("Start: ");
        root.does(ReservationAction.delete(List.of("r")));

        root.does(create(Map.of(NODES, "1", START, start.toString(), REPEAT, "weekly")));
        assertThat(all().getFirst().start()).isCloseTo(start.plus(Duration.ofDays(7)), within(1, ChronoUnit.HOURS));
    }

    @Test
    void slurmsYearReadsAsEndlessAndTheUserIsTold() {
        ReservationAction endless = create(Map.of(NODES, "1", DURATION, "", ENDLESS, "yes"));
        assertThat(root.preview(endless).warnings()).anyMatch(warning -> warning.contains("365 days"));
        root.does(endless);
        assertThat(all().getFirst().end()).isNull();

        root.does(modify(Map.of(DURATION, "365d", ENDLESS, "no")));
        assertThat(all().getFirst().end()).isNotNull();
    }

    @Test
    void anOrdinaryUserSeesReservationsAndCannotChangeThem() {
        assertThat(alice.fails(create(Map.of(NODES, "1")))).containsPattern("denied|Invalid user");
        Bed.ROOT.run(
                "scontrol",
                "create",
                "reservation",
                "ReservationName=a b Users=$(x)",
                "StartTime=now+1hour",
                "Duration=5",
                "Users=-bob",
                "Nodes=c0001",
                "Licenses=matlab:1");
        Reservation odd =
                Bed.ALICE.read(Part.RESERVATIONS).get(Part.RESERVATIONS).getFirst();
        assertThat(odd.name()).isEqualTo("a b Users=$(x)");
        assertThat(odd.settings().text(USERS)).contains("-bob");
        assertThat(odd.resources()).isEqualTo(new Resources(8, 1, 0, 16_000L << 20));

        ReservationAction delete = ReservationAction.delete(List.of(odd.id()));
        assertThat(alice.fails(delete)).containsPattern("denied|Invalid user");
        assertThat(root.preview(delete).warnings()).anyMatch(warning -> warning.contains("without Licenses"));
        root.does(delete);
    }

    @Test
    void useIsThatOfEndedAndRunningJobs() {
        root.does(
                create(Map.of(NODES, "1", USERS, "alice", START, now.toInstant().toString())));
        Session session = alice.session();
        Supplier<Long> used = () -> session.read(Set.of(Part.RESERVATIONS))
                .get(Part.RESERVATIONS)
                .getFirst()
                .usedCoreSeconds();
        assertThat(used.get()).isZero();
        Bed.ALICE.submit("-n5");
        String job = Bed.ALICE.submit("--reservation=r", "-n3");
        Bed.await("use by a running job", () -> used.get() > 0);
        assertThat(root.fails(ReservationAction.delete(List.of("r")))).contains("in use");

        Bed.ROOT.run("scancel", job);
        Bed.await(
                "accounting",
                () -> Bed.ROOT
                        .run("sacct", "-nXP", "-j" + job, "-oState,ReservationId")
                        .matches("CANCELLED.*\\|\\d+"));
        Long billed = Long.valueOf(Bed.ROOT.run("sacct", "-nXP", "-j" + job, "-oCPUTimeRaw"));
        assertThat(used.get()).as("in the same session").isEqualTo(billed);
        assertThat(all().getFirst().usedCoreSeconds()).isEqualTo(billed);
    }

    private ReservationAction create(Map<ReservationSetting, String> shape) {
        Map<ReservationSetting, String> typed = new HashMap<>(Map.of(NAME, "r", START, "+2h", DURATION, "90m"));
        typed.putAll(shape);
        return ReservationAction.create(Settings.typed(typed, now));
    }

    private ReservationAction modify(Map<ReservationSetting, String> typed) {
        return new ReservationAction(ReservationAction.Verb.MODIFY, List.of("r"), Settings.typed(typed, now));
    }

    private static List<Reservation> all() {
        return Bed.ROOT.read(Part.RESERVATIONS).get(Part.RESERVATIONS);
    }

    private static String shown() {
        return Bed.ROOT
                .run("scontrol", "--oneliner", "show", "reservation", "r")
                // It lists the cores only some of the time.
                .replaceAll(" +NodeName=\\S+ CoreIDs=\\S+", "");
    }
}
