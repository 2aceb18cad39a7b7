package org.batchdeck.connector.slurm.internal.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.batchdeck.connector.edit.EditAction.Verb.CREATE;
import static org.batchdeck.connector.edit.EditAction.Verb.DELETE;
import static org.batchdeck.connector.edit.EditAction.Verb.MODIFY;
import static org.batchdeck.connector.edit.Equipment.NODE;
import static org.batchdeck.connector.edit.Equipment.QUEUE;
import static org.batchdeck.connector.edit.Equipment.SCHEDULER;
import static org.batchdeck.connector.policy.PolicyKind.POLICY;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.change.AuditLog;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.Outcome;
import org.batchdeck.connector.change.Preview;
import org.batchdeck.connector.change.Result;
import org.batchdeck.connector.change.SchedulerAction;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.config.LiveChanges;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Editing;
import org.batchdeck.connector.edit.EntityKind;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.policy.JobPriority;
import org.batchdeck.connector.policy.Policy;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Transports;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** Edits on the real Slurm, each confirmed with scontrol. */
@EnabledIfEnvironmentVariable(named = "BATCHDECK_SLURM_BED", matches = ".+")
class RealConfigurationTest {
    private static final String ALL_OF_A_PARTITION =
            "state=draining;hosts=c[0001-0002];default=yes;priority=7;priority-tier=3;hidden=yes;alternate=batch;"
                    + "limit=2d;default-limit=90s;min-nodes=2;max-nodes=2;max-cores-per-node=4;partition-qos=low;default-memory-per-core=1G;max-memory-per-node=8G;"
                    + "groups=hpc;accounts=physics,eng;denied-qos=high;submit-hosts=head;root-only=yes;no-root-jobs=yes;needs-reservation=yes;oversubscribe=force;"
                    + "exclusive-user=yes;least-loaded=yes;preempt-mode=cancel;grace-time=2m";

    private final Path conf = Bed.folder().resolve("etc/slurm/slurm.conf");
    private String original;
    private Clusters clusters;
    private Documents documents;
    private LiveChanges live;
    private Changes changes;
    private Cluster cluster;

    @BeforeEach
    void connect(@TempDir Path folder) throws IOException {
        original = Files.readString(conf);
        Home home = new Home(folder);
        clusters = new Clusters(home, new Transports(), List.of(new SlurmDriver()));
        documents = new Documents(home);
        live = new LiveChanges(documents);
        changes = new Changes(clusters, new AuditLog(home), List.of(), List.of(live), null);
    }

    @AfterEach
    void leaveTheBedAsItWas() throws IOException {
        clusters.close();
        Files.writeString(conf, original);
        try (DirectoryStream<Path> backups = Files.newDirectoryStream(conf.getParent(), "*.batchdeck-*")) {
            for (Path backup : backups) {
                Files.delete(backup);
            }
        }
        reconfigure();
    }

    @Test
    void withFileEditsAnEditAndItsUndoSurviveAReconfigure() throws IOException {
        open(true);
        String partitions = show("partition");
        Outcome edited = does(QUEUE, MODIFY, "debug", ALL_OF_A_PARTITION);
        String live = show("partition");
        assertThat(show("partition", "debug"))
                .contains(
                        "MaxTime=2-00:00:00",
                        "DefaultTime=00:02:00",
                        "OverSubscribe=FORCE:4",
                        "DefMemPerCPU=1024",
                        "DenyQos=high",
                        "Default=YES");
        reconfigure();
        assertThat(show("partition")).isEqualTo(live);
        undo(edited);
        reconfigure();
        assertThat(show("partition")).isEqualTo(partitions);

        Outcome created = does(QUEUE, CREATE, "short", "hosts=c0003;limit=10m");
        Outcome nodes = does(NODE, MODIFY, "c0002,g0001", "features=fast,ib;weight=9;queues=short");
        reconfigure();
        assertThat(show("node", "c0002"))
                .contains("AvailableFeatures=fast,ib", "Weight=9", "Partitions=short ", "Port=17002");
        undo(nodes);
        undo(created);
        reconfigure();
        assertThat(show("partition")).isEqualTo(partitions);
        assertThat(show("node", "g0001")).contains("AvailableFeatures=gpu ", "Weight=1 ");

        String filed = Files.readString(conf);
        Outcome tuned = does(
                SCHEDULER,
                MODIFY,
                "scheduler",
                "log-level=verbose;log-flags=NO_CONF_HASH,backfill;poll-interval=20s;job-purge=10m;statistics-interval=7s;mail-program=/bin/a b=c");
        assertThat(show("config").replaceAll(" +=", " ="))
                .contains(
                        "SlurmctldDebug = verbose",
                        "Backfill",
                        "sched_interval=20",
                        "bf_interval=5",
                        "MinJobAge = 600",
                        "task=7",
                        "MailProg = /bin/a b=c");
        undo(tuned);
        does(QUEUE, MODIFY, "gpu", "state=stopped");
        assertThat(conf).hasContent(filed);

        Preview overtaken = preview(QUEUE, MODIFY, "gpu", "limit=1h");
        Files.writeString(conf, filed + "# Puppet was here\n");
        assertThatThrownBy(() -> changes.apply(overtaken, true)).hasMessageContaining("has changed since the preview");
        Files.writeString(conf, filed + "NodeName=stray\n");
        assertThat(changes.apply(preview(SCHEDULER, MODIFY, "scheduler", "kill-wait=9s"), true)
                        .rows())
                .singleElement()
                .satisfies(row -> assertThat(row.result().remark()).contains("would stop the controller", "stray"));
    }

    @Test
    void withoutThemItIsNoticedAsLostAndRestored() throws IOException {
        open(false);
        undo(does(QUEUE, MODIFY, "gpu", "limit=1h"));
        Preview preview = preview(QUEUE, MODIFY, "debug", "limit=2h");
        assertThat(preview.warnings()).singleElement().asString().contains("lost at Slurm's next reconfigure");
        assertThat(preview.patch().text())
                .contains("+PartitionName=debug Nodes=c0001 MaxTime=02:00:00 PriorityJobFactor=10\n");
        assertThat(changes.apply(preview, true).succeeded()).isTrue();
        does(QUEUE, CREATE, "short", "limit=10m");
        Outcome noted = does(NODE, MODIFY, "c0002", "weight=4;queues=batch,short;comment='a' \"b\" #c=d \\");
        assertThat(show("node", "c0002")).contains("Comment='a' \"b\" #c=d \\");
        assertThat(lost()).isEmpty();

        Preview reconfigure =
                changes.preview(cluster, List.of(new SchedulerAction(SchedulerAction.Verb.RECONFIGURE, "")));
        assertThat(reconfigure.warnings())
                .last()
                .asString()
                .endsWith("the limit of partition debug; all of partition short; the weight of c0002.");
        changes.apply(reconfigure, true);
        assertThat(lost())
                .extracting(fate -> fate.change().id())
                .containsExactly("node/c0002/queues", "node/c0002/weight", "queue/debug/limit", "queue/short");
        assertThat(changes.apply(changes.preview(cluster, LiveChanges.restoring(lost())), true)
                        .succeeded())
                .isTrue();
        assertThat(show("partition", "debug")).contains("MaxTime=02:00:00");
        assertThat(show("partition", "short")).contains("MaxTime=00:10:00", " Nodes=c0002 ");
        assertThat(lost()).isEmpty();
        undo(noted);
        does(QUEUE, DELETE, "short", "");
        reconfigure();
        assertThat(lost()).extracting(fate -> fate.change().id()).containsExactly("queue/debug/limit");

        for (Preview fileOnly : List.of(
                preview(SCHEDULER, MODIFY, "scheduler", "job-purge=10m;log-level=debug"),
                preview(NODE, DELETE, "c0003", ""),
                preview(NODE, CREATE, "n1", "cores=4"))) {
            assertThat(fileOnly.commands()).isEmpty();
            assertThat(fileOnly.patch().edits()).hasSize(1);
        }
        assertThatThrownBy(() -> preview(SCHEDULER, MODIFY, "scheduler", "mail-program=/bin/a#b"))
                .hasMessageStartingWith("Mail program: ");
        assertThatThrownBy(() -> preview(NODE, MODIFY, "c0001", "comment=a\nb")).hasMessageStartingWith("Comment: ");
        assertThat(conf).hasContent(original);
    }

    @Test
    void anEditedPolicyChangesPrioritiesAsTheirTermsPredictAndItsUndoRestoresTheFile() throws IOException {
        open(true);
        Policy first = cluster.fresh(Set.of(Part.POLICY)).get(Part.POLICY);
        // More than its partition allows, so it waits.
        String[] waiting = {"--partition=debug", "--time=90", "--ntasks=2", "--qos=low"};
        try {
            JobPriority before = priorityOf(Bed.ALICE.submit(waiting));
            Outcome edited = does(
                    POLICY,
                    MODIFY,
                    "policy",
                    "priority-weight-qos=90000;priority-weight-tres-cpu=800;priority-weight-tres-mem=-64;"
                            + "other-priority-weight-tres=License/matlab=5;bf-window=2d;bf-continue=yes;priority-max-age=36h;no-normal=association;"
                            + "over-time-limit=unlimited;resv-over-run=90s;preempt-exempt-time=90s;job-requeue=no;enforce-part-limits=no;"
                            + "usage-never-decays=yes;user-resv-delete=yes;other-scheduler-parameters=bf_running_job_reserve");
            assertThat(show("config").replaceAll(" +", " "))
                    .contains(
                            "PriorityWeightQOS = 90000",
                            "PriorityDecayHalfLife = 00:00:00",
                            "ResvOverRun = 2 min",
                            "SchedulerParameters = bf_interval=5,batch_sched_delay=1,bf_window=2880,bf_continue,bf_running_job_reserve");
            // Slurm recalculates the others only once a minute.
            JobPriority after = priorityOf(Bed.ALICE.submit(waiting));
            assertThat(term(after, "QoS").points())
                    .isCloseTo(term(before, "QoS").value() * 90_000, within(0.01))
                    .isPositive();
            assertThat(term(before, "Cores").value()).isNull();
            assertThat(term(after, "Cores").points()).isEqualTo(800 * 2 / 8.0);
            assertThat(after.terms().stream()
                            .mapToDouble(JobPriority.Term::points)
                            .sum())
                    .isCloseTo(after.total(), within(2.0));
            assertThat(cluster.fresh(Set.of(Part.SHARES)).get(Part.SHARES))
                    .anyMatch(share -> share.holder().name().equals("physics") && "science".equals(share.account()));
            undo(edited);
        } finally {
            Bed.empty();
        }
        assertThat(cluster.fresh(Set.of(Part.POLICY)).get(Part.POLICY)).isEqualTo(first);
        assertThat(Files.readString(conf)).isEqualTo(original);

        assertThat(preview(POLICY, MODIFY, "policy", "preempt-mode=cancel").warnings())
                .noneMatch(warning -> warning.contains("preempt-mode of partition"));
        Preview fatal = preview(POLICY, MODIFY, "policy", "other-priority-weight-tres=GRES/fpga=5");
        assertThat(fatal.commands()).isEmpty();
        assertThat(changes.apply(fatal, true).rows().getFirst().result().remark())
                .contains("would stop the controller");

        Outcome waits =
                changes.apply(preview(POLICY, MODIFY, "policy", "scheduler-type=builtin;priority-weight-age=7"), true);
        assertThat(waits.rows().getFirst().result().remark()).contains("restart");
        assertThat(conf).content().contains("SchedulerType=sched/builtin", "PriorityWeightAge=7\n");
        undo(waits);
        assertThat(Files.readString(conf)).isEqualTo(original);
    }

    private JobPriority priorityOf(String job) {
        Supplier<Optional<JobPriority>> found =
                () -> cluster.fresh(Set.of(Part.PRIORITIES)).get(Part.PRIORITIES).stream()
                        .filter(one -> one.job().equals(job))
                        .findFirst();
        Bed.await("sprio to list the job", () -> found.get().isPresent());
        return found.get().orElseThrow();
    }

    private static JobPriority.Term term(JobPriority priority, String name) {
        return priority.terms().stream()
                .filter(term -> term.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private void open(boolean fileEdits) {
        cluster = clusters.add(
                new Profile("bed", "slurm", Bed.folder().resolve("bin").toString()).editingFiles(fileEdits));
    }

    /** @param values such as {@code limit=1h;hidden=yes} */
    private Preview preview(EntityKind kind, EditAction.Verb verb, String names, String values) {
        Map<String, String> typed = Stream.of(values.split(";"))
                .filter(pair -> !pair.isEmpty())
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        return changes.preview(
                cluster,
                new Editing(documents, cluster, kind, List.of())
                        .actions(verb, Words.items(names), typed, Map.of(), ZonedDateTime.now(ZoneOffset.UTC)));
    }

    private Outcome does(EntityKind kind, EditAction.Verb verb, String names, String values) {
        return done(changes.apply(preview(kind, verb, names, values), true));
    }

    private void undo(Outcome outcome) {
        done(changes.apply(changes.previewUndo(cluster, outcome.id()), true));
    }

    private List<LiveChanges.Fate> lost() {
        return live.fates(cluster, cluster.fresh(live.parts(cluster))).stream()
                .filter(LiveChanges.Fate::lost)
                .toList();
    }

    private static Outcome done(Outcome outcome) {
        assertThat(outcome.rows())
                .isNotEmpty()
                .allSatisfy(row ->
                        assertThat(row.result().verdict()).as(row.toString()).isEqualTo(Result.Verdict.DONE));
        return outcome;
    }

    private static void reconfigure() {
        Bed.ROOT.run("scontrol", "reconfigure");
    }

    private static String show(String... what) {
        return Bed.ROOT.run(Stream.concat(Stream.of("scontrol", "--all", "--oneliner", "show"), Stream.of(what))
                .toArray(String[]::new));
    }
}
