package org.batchdeck.connector.slurm.internal.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.batchdeck.connector.model.JobSetting.ACCOUNT;
import static org.batchdeck.connector.model.JobSetting.AFTER;
import static org.batchdeck.connector.model.JobSetting.AFTER_SUCCESS;
import static org.batchdeck.connector.model.JobSetting.ARGUMENTS;
import static org.batchdeck.connector.model.JobSetting.ARRAY;
import static org.batchdeck.connector.model.JobSetting.ARRAY_RUNNING;
import static org.batchdeck.connector.model.JobSetting.CORES;
import static org.batchdeck.connector.model.JobSetting.DURATION;
import static org.batchdeck.connector.model.JobSetting.ERRORS;
import static org.batchdeck.connector.model.JobSetting.FEATURES;
import static org.batchdeck.connector.model.JobSetting.FOLDER;
import static org.batchdeck.connector.model.JobSetting.GPUS;
import static org.batchdeck.connector.model.JobSetting.GROUP;
import static org.batchdeck.connector.model.JobSetting.HOLD;
import static org.batchdeck.connector.model.JobSetting.HOSTS;
import static org.batchdeck.connector.model.JobSetting.INPUT;
import static org.batchdeck.connector.model.JobSetting.MAIL;
import static org.batchdeck.connector.model.JobSetting.MAIL_TO;
import static org.batchdeck.connector.model.JobSetting.MEMORY;
import static org.batchdeck.connector.model.JobSetting.NAME;
import static org.batchdeck.connector.model.JobSetting.NODES;
import static org.batchdeck.connector.model.JobSetting.OUTPUT;
import static org.batchdeck.connector.model.JobSetting.PRIORITY;
import static org.batchdeck.connector.model.JobSetting.QOS;
import static org.batchdeck.connector.model.JobSetting.QUEUE;
import static org.batchdeck.connector.model.JobSetting.RESTARTABLE;
import static org.batchdeck.connector.model.JobSetting.SCRIPT;
import static org.batchdeck.connector.model.JobSetting.START;
import static org.batchdeck.connector.model.JobSetting.SWAP;
import static org.batchdeck.connector.model.JobSetting.USER;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.change.SubmitAction;
import org.batchdeck.connector.model.Forecast;
import org.batchdeck.connector.model.Identity;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.transport.Shell;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfEnvironmentVariable(
        named = "BATCHDECK_SLURM_BED",
        matches = ".+",
        disabledReason = "The Slurm test bed is not running; releng/test starts it when run as root.")
class RealSubmissionTest {
    private static final String ODD = "-a 'b' \"c\" $(touch ran) `touch ran`; é";

    private final ZonedDateTime now = ZonedDateTime.now(ZoneId.of("America/St_Johns"));
    private Path work;
    private Operator root;
    private Operator alice;

    @BeforeEach
    void connect(@TempDir Path folder) throws IOException {
        Bed.empty();
        root = new Operator(Bed.ROOT, folder);
        alice = new Operator(Bed.ALICE, folder);
        work = Files.createTempDirectory(Bed.folder().resolve("work"), "submit");
        Files.setPosixFilePermissions(work, PosixFilePermissions.fromString("rwxrwxrwx"));
        Files.writeString(work.resolve("job.sh"), """
                #!/bin/sh
                #SBATCH --cpus-per-task=2
                printf '[%s]' "$@"; echo; id; env | grep -E '^(HOME|SLURM_[ONT]|TZ|BATCHDECK)'
                """);
    }

    @AfterEach
    void leave() {
        root.close();
        alice.close();
        Bed.empty();
    }

    @Test
    void everySettingReachesSlurm() {
        String first = submit(
                alice, Map.of(HOLD, "yes", QUEUE, "gpu", GPUS, "2", FEATURES, "gpu", GROUP, "hpc", USER, "alice"));
        assertThat(shown(first)).contains("JobHeldUser", "Partition=gpu", "gres/gpu=2", "Features=gpu", "CPUs/Task=2");

        Map<JobSetting, String> typed = new HashMap<>(Map.of(
                NAME,
                ODD,
                DURATION,
                "61s",
                CORES,
                "6",
                NODES,
                "2",
                MEMORY,
                "1.5G",
                HOSTS,
                "c[0002-0003]",
                START,
                "+2h",
                AFTER,
                first,
                AFTER_SUCCESS,
                first));
        typed.putAll(Map.of(
                ARRAY,
                "1-9:4",
                ARRAY_RUNNING,
                "2",
                INPUT,
                "/dev/zero",
                ERRORS,
                "/tmp/e",
                ACCOUNT,
                "eng",
                QOS,
                "high",
                RESTARTABLE,
                "no",
                MAIL,
                "start,failure",
                MAIL_TO,
                "a@example.org"));
        assertThat(shown(submit(alice, typed)))
                .contains(
                        "JobName=" + ODD,
                        "UserId=alice",
                        "TimeLimit=00:02:00",
                        "NumNodes=2-2 NumCPUs=6",
                        "MinMemoryNode=1.50G",
                        "ReqNodeList=c[0002-0003]",
                        "afterany:" + first,
                        "afterok:" + first,
                        "ArrayTaskId=1,5,9%2",
                        "StdIn=/dev/zero",
                        "StdErr=/tmp/e",
                        "Account=eng QOS=high",
                        "Requeue=0",
                        "MailUser=a@example.org MailType=BEGIN,FAIL",
                        "WorkDir=" + work);
        assertThat(shown(submit(root, Map.of(START, "+2h", PRIORITY, "77", GROUP, "hpc"))))
                .contains(
                        "Priority=77 ",
                        "GroupId=hpc",
                        "EligibleTime="
                                + now.plusHours(2)
                                        .toInstant()
                                        .truncatedTo(ChronoUnit.SECONDS)
                                        .toString()
                                        .replace("Z", ""));
    }

    @Test
    void argumentsAndPathsArriveUnchangedAndTheJobGetsNoneOfTheDriversVariables() throws IOException {
        Path script = Files.copy(work.resolve("job.sh"), work.resolve(ODD));
        submit(
                alice,
                Map.of(
                        SCRIPT,
                        script.toString(),
                        ARGUMENTS,
                        "--help '' " + Shell.quote(List.of(ODD, "a\nb")),
                        OUTPUT,
                        "out " + ODD));
        assertThat(output("out " + ODD))
                .startsWith("[--help][][" + ODD + "][a\nb]\n")
                .doesNotContain("SLURM_TIME_FORMAT", "TZ=UTC0");
        assertThat(work.resolve("ran")).doesNotExist();
        assertThat(work.resolveSibling("ran")).doesNotExist();
    }

    @Test
    void aJobForSomeoneElseHasTheirGroupAndNothingOfTheOperators() throws IOException {
        submit(root, Map.of(USER, "bob", OUTPUT, "out", CORES, "3"));
        assertThat(output("out"))
                .contains("(bob) gid=42000(hpc)", "SLURM_NTASKS=3", "HOME=" + work.getParent())
                .doesNotContain("(root)", "SLURM_OPERATORS", "BATCHDECK_SLURM_BED");
        assertThat(alice.fails(job(Map.of(USER, "bob")))).contains("root");
        assertThatThrownBy(() -> root.preview(job(Map.of(USER, "nobody-here")))).hasMessageStartingWith("User: ");
    }

    @Test
    void whatSlurmWouldIgnoreIsRefusedOrWarnedOf() {
        assertThatThrownBy(() -> alice.preview(job(Map.of(PRIORITY, "9")))).hasMessageStartingWith("Priority: ");
        assertThatThrownBy(() -> alice.preview(job(Map.of(GROUP, "root")))).hasMessageStartingWith("Group: ");
        assertThatThrownBy(() -> alice.preview(job(Map.of(CORES, "1", NODES, "2"))))
                .hasMessageStartingWith("Cores: ");
        assertThatThrownBy(() -> alice.preview(job(Map.of(AFTER, "5+10")))).hasMessageStartingWith("After: ");
        assertThatThrownBy(() -> alice.preview(job(Map.of(ARGUMENTS, "a : b")))).hasMessageStartingWith("Arguments: ");
        assertThatThrownBy(() -> alice.preview(job(Map.of(SWAP, "1G")))).hasMessageContaining("swap");
        assertThat(alice.preview(job(Map.of(AFTER_SUCCESS, "999999"))).warnings())
                .anyMatch(warning -> warning.contains("999999"));
        assertThat(alice.fails(job(Map.of(ACCOUNT, "biology")))).contains("Invalid account");
    }

    @Test
    void aForecastSubmitsNothingAndAnotherUsersCredentialsAreKnown() {
        Forecast later = alice.session()
                .forecast(job(Map.of(START, "+2h", HOSTS, "c0002")))
                .orElseThrow();
        assertThat(later.start()).isCloseTo(now.plusHours(2).toInstant(), within(1, ChronoUnit.MINUTES));
        assertThat(later.hosts()).isEqualTo("c0002");
        Forecast never = alice.session().forecast(job(Map.of(CORES, "999"))).orElseThrow();
        assertThat(never.accepted()).isFalse();
        assertThat(never.remark()).startsWith("Slurm would not take it: ");
        assertThat(Bed.ROOT.run("squeue", "-h")).isEmpty();

        assertThat(root.session().identityOf("bob"))
                .isEqualTo(new Identity(
                        "bob",
                        List.of("hpc"),
                        List.of("biology"),
                        List.of("batch", "debug", "gpu"),
                        List.of("low", "normal")));
    }

    private SubmitAction job(Map<JobSetting, String> more) {
        Map<JobSetting, String> typed =
                new HashMap<>(Map.of(SCRIPT, work.resolve("job.sh").toString(), FOLDER, work.toString()));
        typed.putAll(more);
        return SubmitAction.of(Settings.typed(typed, now));
    }

    private String submit(Operator operator, Map<JobSetting, String> typed) {
        return operator.does(job(typed)).rows().getFirst().item();
    }

    private String output(String name) throws IOException {
        Bed.await("the job to end", () -> Bed.ROOT.run("squeue", "-h").isEmpty());
        return Files.readString(work.resolve(name));
    }

    private static String shown(String id) {
        return Bed.ROOT.run("scontrol", "show", "job", id);
    }
}
