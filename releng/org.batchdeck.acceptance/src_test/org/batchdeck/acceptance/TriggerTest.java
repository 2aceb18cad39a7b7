package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Mail, webhooks and triggers through the built product, on real Slurm and real servers. */
@ResourceLock(SlurmOverSshTest.BED)
@EnabledIfEnvironmentVariable(named = SlurmOverSshTest.BED, matches = ".+")
class TriggerTest {
    private static final String AWKWARD = "odd;$(id)'";

    @TempDir
    Path folder;

    private Product product;
    private Operator slurm;

    @Test
    void alertsAndEventsArriveOnce() throws Exception {
        product = Product.in(folder);
        slurm = new Operator(product, Path.of(System.getenv(SlurmOverSshTest.BED)), "root");
        product.run(
                        "cluster",
                        "add",
                        "bed",
                        "--scheduler",
                        "slurm",
                        "--bin",
                        slurm.bed().resolve("bin"))
                .succeeded();
        try (Receivers receivers = new Receivers(folder)) {
            mailIsCheckedAndCarriesAttachments(receivers);
            slurm.does("notify", "set", "--webhook", receivers.url("moved"));
            assertThat(product.run("notify", "test").out()).contains("307, a redirect");
            assertThat(receivers.calls).hasSize(1);
            slurm.does(
                    "notify",
                    "set",
                    "--mail",
                    "ops@example.org",
                    "--webhook",
                    receivers.url("alerts"),
                    "--heartbeat",
                    receivers.url("beat"));
            try {
                triggersFire(receivers);
            } finally {
                slurm.ask("strigger", "--clear", "--user=root");
                slurm.ask("scancel", "--name=" + AWKWARD);
            }
        }
    }

    private void mailIsCheckedAndCarriesAttachments(Receivers receivers) throws IOException {
        Path password = Files.createFile(
                Files.createDirectories(product.home().resolve("secrets"))
                        .resolve("mail-127.0.0.1@" + receivers.mailPort),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        Files.writeString(password, "wrong\n");
        slurm.does(
                "mail",
                "set",
                "--server",
                "127.0.0.1",
                "--port",
                receivers.mailPort,
                "--security",
                "starttls",
                "--user",
                "hpc");
        product.run("mail", "test", "ops@example.org").refused(1, "certification path");
        slurm.does("mail", "set", "--certificates", receivers.certificate);
        product.run("mail", "test", "ops@example.org").refused(1, "only if the certificates are in");
        Path authority = Files.copy(receivers.certificate, password.resolveSibling("mail.pem"));
        // The same server, by a name that its certificate lacks.
        slurm.does("mail", "set", "--certificates", authority, "--server", "localhost");
        product.run("mail", "test", "ops@example.org").refused(1, "mail-localhost@" + receivers.mailPort);
        Files.createLink(password.resolveSibling("mail-localhost@" + receivers.mailPort), password);
        product.run("mail", "test", "ops@example.org").refused(1, "localhost found");
        slurm.does("mail", "set", "--server", "127.0.0.1");
        product.run("mail", "test", "ops@example.org").refused(2, "refused the login");
        Files.writeString(password, Receivers.PASSWORD + "\n");
        product.run(
                        "mail",
                        "test",
                        "ops@example.org",
                        "--attach",
                        Files.writeString(folder.resolve("a b.csv"), "é,1\n"))
                .succeeded();
        assertThat(receivers.mails())
                .singleElement()
                .satisfies(
                        mail -> assertThat(mail.at("/files/a b.csv").asText()).isEqualTo("é,1\n"));
    }

    private void triggersFire(Receivers receivers) throws IOException {
        Path program = Files.writeString(folder.resolve("say.sh"), "printf '%s|' \"$@\" \"$TRIGGER_DATA_NAME\"");
        create("mail", "--do", "mail", "--to", "ana@example.org");
        create("hook", "--do", "webhook", "--webhook", receivers.url("jobs"));
        create("program", "--do", "program", "--program", "/bin/sh " + program);
        create("cancel", "--do", "action", "--action", "job-cancel");
        create("unasked", "--do", "program", "--program", "/bin/true");
        create("altered", "--do", "program", "--program", "/bin/true");
        slurm.does("trigger", "unattended", "--programs");
        slurm.does("trigger", "allow", "program", "cancel", "altered");
        slurm.does("trigger", "modify", "altered", "--program", "/bin/false");
        slurm.does("trigger", "allow", "--withdraw", "program");
        product.run("undo", "--yes").succeeded();
        slurm.ask("strigger", "--set", "--primary_database_failure", "--program=/bin/true");
        String first = submit();
        product.run("agent", "--once").succeeded();
        assertThat(outputs())
                .containsEntry("program", "job|create|" + first + "|" + AWKWARD + "|")
                .anySatisfy((name, output) -> assertThat(name).startsWith("Slurm "));
        assertThat(product.rows("show", "trigger-firings", "--filter", "state:blocked"))
                .extracting(row -> row.get("output").asText().split(";")[0])
                .containsExactlyInAnyOrder(
                        "It is not allowed yet", "It has changed since it was allowed", "Unattended actions are off");
        assertThat(slurm.ask("squeue", "-h", "-j", first, "-o", "%T"))
                .as("with actions off")
                .isEqualTo("PENDING");

        Path beat = product.home().resolve("state/bed/heartbeat.json");
        Files.writeString(beat, Files.readString(beat).replaceAll("\\d{4}-\\d\\d-\\d\\dT", "2020-01-01T"));
        assertThat(product.rows("show", "alerts", "--filter", "rule:agent-silent"))
                .hasSize(1);
        slurm.does("trigger", "unattended", "--actions");
        String second = submit();
        product.run("agent", "--once").succeeded();
        assertThat(outputs().get("cancel")).startsWith("Cancel job " + second + ": 1 done");
        assertThat(product.run("show", "audit").out()).contains("Cancel job " + second);
        assertThat(receivers.posted("jobs"))
                .extracting(body ->
                        body.get("subject").asText() + body.at("/data/name").asText())
                .containsExactly(first + AWKWARD, second + AWKWARD);
        assertThat(receivers.mails())
                .filteredOn(mail -> mail.at("/to/0").asText().equals("ana@example.org"))
                .hasSize(2)
                .allMatch(mail -> mail.get("text").asText().contains(AWKWARD));
        assertThat(receivers.posted("alerts").stream()
                        .flatMap(body -> body.get("alerts").valueStream())
                        .filter(alert -> alert.get("rule").asText().equals("agent-silent")))
                .extracting(alert -> alert.get("event").asText())
                .containsExactly("rose", "recovered");
        assertThat(receivers.mails())
                .filteredOn(mail -> mail.get("text").asText().contains("RECOVERED: The agent is silent."))
                .hasSize(1);
        assertThat(receivers.calls)
                .filteredOn(call -> call.startsWith("GET /beat"))
                .hasSize(2);

        slurm.does("trigger", "delete", "program");
        product.run("undo", "--yes").succeeded();
        slurm.does("trigger", "delete", "program");
        String deletion = product.rows("show", "audit").getFirst().get("id").asText();
        slurm.does("role", "modify", "administrator", "--deny", "commands");
        product.run("undo", deletion, "--yes").refused(1, "lacks the permission commands");
    }

    private void create(String name, Object... what) {
        slurm.does(Stream.concat(
                        Stream.of(
                                "trigger", "create", name, "--on", "job", "--event", "create", "--match", "name:odd*"),
                        Stream.of(what))
                .toArray());
    }

    private String submit() {
        return slurm.ask(
                "sbatch", "--parsable", "--hold", "--output=/dev/null", "--job-name=" + AWKWARD, "--wrap=true");
    }

    private Map<String, String> outputs() {
        return product.rows("show", "triggers").stream()
                .collect(Collectors.toMap(
                        row -> row.get("name").asText(),
                        row -> row.get("output").asText()));
    }
}
