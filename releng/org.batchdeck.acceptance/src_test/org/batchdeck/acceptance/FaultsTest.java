package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/**
 * Real faults, on beds of its own, since it stops their daemons. Each command is one poll: it waits for the scheduler to
 * show a fault or a repair, and then the very next poll must too.
 */
@EnabledIfEnvironmentVariable(named = SlurmOverSshTest.BED, matches = ".+", disabledReason = "the test beds need root")
class FaultsTest {
    @TempDir
    Path folder;

    private Path bed;
    private Operator root;

    @AfterEach
    void takeTheBedDown() {
        if (Files.exists(bed.resolve("bin/bed"))) {
            Product.tool("env", "BED_SIGNAL=KILL", bed.resolve("bin/bed"), "down");
        }
        Product.tool("rm", "-rf", bed);
    }

    @Test
    void slurmsFaultsRaiseTheirAlertsAndClearAfterRepair() throws IOException {
        start("slurm");
        until("idle nodes", "idle", "sinfo", "-h", "-p", "batch,gpu", "-o", "%t");
        expect(0);

        bed("node", "off", "c0003");
        // This has the controller call each node, which it would otherwise do only in minutes.
        root.as("", "scontrol", "reconfigure").succeeded();
        String tooLong = submit("-p", "debug", "-t", "600");
        String first = submit("-H");
        String orphan = submit("-d", "afterok:" + first);
        root.ask("scancel", first);
        until("the limit", "PartitionTimeLimit", "squeue", "-h", "-j", tooLong, "-o", "%r");
        until("the dependency", "DependencyNeverSatisfied", "squeue", "-h", "-j", orphan, "-o", "%r");
        until("the silence", "idle\\*", "sinfo", "-h", "-n", "c0003", "-p", "batch", "-o", "%t");
        Map<String, JsonNode> alerts =
                expect(2, "node-unreachable c0003", "job-over-limit alice", "job-dependency alice");
        assertThat(alerts.get("job-over-limit alice").get("evidence").asText()).contains(tooLong, "PartitionTimeLimit");

        assertThat(explained(tooLong, "size")).contains("Queue debug allows", "the job asks for 10h");
        assertThat(explained(orphan, "broken-dependency"))
                .contains("depends on job " + first, "1 node down or drained: c0003");

        String node = alerts.get("node-unreachable c0003").get("id").asText();
        root.does("alert", "acknowledge", node, "--ticket", "HPC-7", "--note", Operator.AWKWARD);
        assertThat(root.does(
                        "alert",
                        "act",
                        alerts.get("job-dependency alice").get("id").asText()))
                .isEqualTo(orphan);
        expect(1, "node-unreachable c0003", "job-over-limit alice");
        root.ask("scancel", tooLong);

        bed("stop", "slurmctld");
        // Its commands would keep trying for a minute.
        Path config = bed.resolve("etc/slurm/slurm.conf");
        Files.writeString(config, Files.readString(config).replace("MessageTimeout=60", "MessageTimeout=1"));
        expect(2, "scheduler-unreachable scheduler", "node-unreachable c0003", "job-over-limit alice");
        root.product().run("job", "explain", tooLong).refused(1, "controller");
        Files.writeString(config, Files.readString(config).replace("MessageTimeout=1", "MessageTimeout=60"));
        bed("up");
        until("the return", "idle", "sinfo", "-h", "-p", "batch,gpu", "-o", "%t");
        expect(0);
        assertThat(root.product()
                        .row("show", "alert-history", "--filter", "id:" + node)
                        .get("note")
                        .asText())
                .isEqualTo(Operator.AWKWARD);
        assertThat(root.product().rows("show", "alert-history"))
                .hasSize(4)
                .allSatisfy(row -> assertThat(row.get("ending").asText()).isEqualTo("recovered"));
        assertThat(report("incidents")).contains("Node c0003 does not answer.", "HPC-7", "recovered");
        assertThat(report("health-digest")).contains("There is no alert.", "Node c0003 does not answer.");
    }

    @Test
    void gridEnginesFaultsRaiseTheirAlertsAndClearAfterRepair() throws IOException {
        start("gridengine");
        until("both hosts", "", "qselect", "-qs", "u");
        expect(0);

        root.as("", "qconf", "-mattr", "queue", "prolog", "/no/such/prolog", "short.q")
                .succeeded();
        Path quota = Files.writeString(
                bed.resolve("work/quota"), "{\nname one\nenabled TRUE\nlimit users bob to slots=1\n}\n");
        root.as("", "qconf", "-Arqs", quota).succeeded();
        root.as("alice", "qsub", "-q", "short.q", "-b", "y", "true").succeeded();
        root.as("bob", "qsub", "-q", "all.q", "-t", "1-2", "-b", "y", "sleep", "600")
                .succeeded();
        until("the error", "short.q@n1", "qselect", "-qs", "E");
        until("bob's first task", "(?s).*sleep.*", "qstat", "-u", "bob", "-s", "r");
        String error = expect(2, "queue-error short.q", "quota-reached quota one: cores of user bob")
                .get("queue-error short.q")
                .get("id")
                .asText();

        until("alice's job to wait again", "(?s).*true.*", "qstat", "-u", "alice", "-s", "p");
        until("the scheduler's message", "(?s).*exceeds limit.*", "qstat", "-j", "2");
        assertThat(explained("1", "queue-error")).contains("Queue short.q is in error.");
        assertThat(explained("2", "limit"))
                .contains("The limit of quota one on cores is 1", "used by bob (1 in job 2.1)", "to at least 2.");

        root.ask("qdel", "-f", "-u", "alice,bob");
        assertThat(root.does("alert", "act", error)).isEqualTo("short.q");

        until("an empty queue", "", "qstat", "-u", "*");
        expect(0);
    }

    private void start(String scheduler) throws IOException {
        bed = Files.createTempDirectory(Path.of("/tmp"), "batchdeck-faults-");
        Files.setPosixFilePermissions(bed, PosixFilePermissions.fromString("rwxr-xr-x"));
        Product.tool(Path.of("../testbeds", scheduler + ".sh"), "up", bed);
        root = new Operator(Product.in(folder), bed, "root");
        root.product().run("cluster", "add", "bed", "--bin", bed.resolve("bin")).succeeded();
    }

    /** Exactly these alerts, each as its rule and subject, and this exit status. */
    private Map<String, JsonNode> expect(int status, String... alerts) {
        Product.Run run = root.product().run("show", "alerts", "--exit-status", "--format", "json");
        Map<String, JsonNode> found = Product.rowsOf(run.out()).stream()
                .collect(Collectors.toMap(
                        row -> row.get("rule").asText() + " "
                                + row.get("subject").asText(),
                        row -> row));
        assertThat(found.keySet()).as(run.out() + run.err()).containsExactlyInAnyOrder(alerts);
        assertThat(run.status()).as(run.err()).isEqualTo(status);
        return found;
    }

    /** The text of a job's explanation, which must give this cause. */
    private String explained(String job, String cause) {
        List<JsonNode> rows = root.product().rows("job", "explain", job);
        assertThat(rows.getFirst().get("cause").asText()).as(rows.toString()).isEqualTo(cause);
        return rows.stream().map(row -> row.get("text").asText()).collect(Collectors.joining("\n"));
    }

    private void until(String what, String answer, Object... command) {
        Product.until(
                what,
                () -> root.ask(command)
                        .lines()
                        .distinct()
                        .collect(Collectors.joining("\n"))
                        .matches(answer));
    }

    private String submit(String... options) {
        return root.as(
                        "alice",
                        Stream.of(List.of("sbatch", "--parsable"), List.of(options), List.of("--wrap", "true"))
                                .flatMap(List::stream)
                                .toArray())
                .succeeded()
                .out()
                .strip();
    }

    private void bed(Object... words) {
        Product.tool(Stream.concat(Stream.of(bed.resolve("bin/bed")), Stream.of(words))
                .toArray());
    }

    private String report(String id) throws IOException {
        Path file = folder.resolve(id + ".html");
        root.product().run("report", "export", id, "--output", file).succeeded();
        return Files.readString(file);
    }
}
