package org.batchdeck.connector.gridengine.internal.accounting;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.batchdeck.connector.driver.LogFormat;
import org.batchdeck.connector.log.LogContents;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Resources;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AccountingFormatTest {
    private static final long START = 1_770_000_000;
    private static final String UNIVA = ":render:NONE:4096:0:login:/home:qsub a.sh:60.1:0";

    @Test
    void readsAllThatARecordHolds() {
        assertThat(only(line("7", "0:0", 1, 3, "-l h_rt=3600,h_vmem=2G,gpu=1 -soft -l h_rt=5", "NONE")))
                .isEqualTo(new Attempt(
                        "7.3",
                        "align",
                        JobState.COMPLETED,
                        Attempt.Role.JOB,
                        new Credentials("u1", "g1", "p1", "all.q", null),
                        new Resources(1, 1, 1, 2L << 30),
                        null,
                        new JobTimes(at(-100), null, at(0), at(60), 60L, 3600L),
                        new Attempt.Outcome(50.5, 1_000_000L, "0", null),
                        "n1"));
    }

    @ParameterizedTest
    @CsvSource({
        "0:1,NONE,FAILED",
        "25:99,NONE,REQUEUED",
        "24:0,NONE,REQUEUED",
        "100:137,NONE,FAILED",
        "8:0,NONE,NODE_FAIL",
        "100:137,-l h_rt=60,TIMEOUT",
        "0:1,-l h_rt=60,FAILED",
        "37:137,NONE,TIMEOUT",
        "37:137,-l h_vmem=1k,OUT_OF_MEMORY"
    })
    void tellsHowAnAttemptEnded(String codes, String category, JobState state) {
        Attempt attempt = only(line("7", codes, 1, 0, category, "NONE"));
        assertThat(attempt.state()).isEqualTo(state);
        assertThat(attempt.role() == Attempt.Role.REQUEUED).isEqualTo(state == JobState.REQUEUED);
    }

    @Test
    void addsParallelTasksToTheirJob() {
        String task = line("7", "0:0", 8, 0, "-pe mpi 8", "1.n2").replace(":n1:", ":n2:");
        LogContents log = read(task + "\n" + line("7", "0:0", 8, 0, "-pe mpi 8", "NONE") + "\n");
        assertThat(log.skips()).containsExactly(LogFormat.Skip.STEP);
        assertThat(log.attempts()).singleElement().satisfies(job -> {
            assertThat(job.hosts()).isEqualTo("n[1-2]");
            assertThat(job.allocated()).isEqualTo(new Resources(8, 2, null, null));
            assertThat(job.outcome().cpuSeconds()).isEqualTo(101);
        });
    }

    @Test
    void readsUnivasMillisecondsClassAndResidentMemory() {
        String line = line("7", "100:137", 1, 0, "NONE", "NONE").replaceAll("(:1\\d{9})(?=:)", "$1999") + UNIVA;
        Attempt attempt = only(line.replace("render:NONE", "render:u1@login"));
        assertThat(attempt.times()).isEqualTo(new JobTimes(at(-100), null, at(0), at(60), 60L, null));
        assertThat(attempt.template()).isEqualTo("render");
        assertThat(attempt.state()).isEqualTo(JobState.CANCELLED);
        assertThat(attempt.outcome().peakMemoryBytes()).isEqualTo(4096);
    }

    @ParameterizedTest
    @ValueSource(strings = {"usage", "eusage"})
    void readsAJsonLineLikeAColonLine(String group) {
        String json = """
                {"job_number":7,"task_number":3,"start_time":1770000000700000,"end_time":1770000060100000,"owner":"u1",\
                "group":"g1","project":"p1","qname":"all.q","hostname":"n1","slots":1,"job_name":"align",\
                "submission_time":1769999900000000,"category":"-scope global -hard -l h_vmem=2G","failed":0,\
                "exit_status":0,"usage":{"%s":{"cpu":50.5,"maxvmem":1000000.0}}}""".formatted(group);
        assertThat(only(json)).isEqualTo(only(line("7", "0:0", 1, 3, "-l h_vmem=2G", "NONE")));
        assertThat(read(json + "\n" + json.substring(0, 90)).rejections())
                .containsExactly("2: the file ends within this record: it is not one whole JSON object");
    }

    @Test
    void coloursSpacesAndWindowsLineEndsChangeNothing() {
        String line = line("7", "0:0", 1, 0, "NONE", "NONE");
        assertThat(only("\uFEFF " + line.replace("u1", "\033[01;31m\033[Ku1\033[m") + " \r\n\r"))
                .isEqualTo(only(line));
    }

    @Test
    void aJobThatNeverStartedHasNoUsage() {
        Attempt attempt = only(line("7", "26:0", 4, 0, "NONE", "NONE").replaceAll(":1\\d{9}(?=:)", ":0"));
        assertThat(attempt.times()).isEqualTo(new JobTimes(null, null, null, null, 0L, null));
    }

    @Test
    void namesABadRecordAndKeepsTheRest() {
        String good = line("7", "0:0", 1, 0, "NONE", "NONE") + "\n";
        LogContents log = read("# Version: 8\n" + line("x", "0:0", 1, 0, "NONE", "NONE") + "\nhello\n" + good);
        assertThat(log.rejections())
                .containsExactly(
                        "2: job_number \"x\" is not a whole number", "3: it has 1 field, and a record has at least 43");
        assertThat(log.attempts()).hasSize(1);
    }

    @Property(seed = "41")
    void colonsInARequestShiftNothing(
            @ForAll @IntRange(max = 99) int hours, @ForAll @IntRange(min = 1, max = 9999) int slots) {
        Attempt attempt =
                only(line("7", "0:0", slots, 0, "-l h_rt=" + hours + ":30:00 -binding linear:2:0", "NONE") + UNIVA);
        assertThat(attempt.times().limitSeconds()).isEqualTo(hours * 3600L + 1800);
        assertThat(attempt.allocated().cores()).isEqualTo(slots);
        assertThat(attempt.template()).isEqualTo("render");
    }

    @Property(seed = "42")
    void aFileCutAnywhereGivesTheWholeRecordOrNamesIt(@ForAll @IntRange(min = 1, max = 400) int cut) {
        String line = line("7", "0:0", 1, 0, "-l h_vmem=2G", "NONE") + UNIVA;
        LogContents log = read(line + "\n" + line.substring(0, Math.min(cut, line.length())));
        assertThat(log.attempts())
                .containsOnly(only(line))
                .hasSize(2 - log.rejections().size());
    }

    private static String line(String number, String codes, int slots, int task, String category, String peTask) {
        return String.join(
                ":",
                "all.q:n1:g1:u1:align",
                number,
                "sge:0",
                "" + (START - 100),
                "" + START,
                "" + (START + 60),
                codes,
                "60" + ":0".repeat(17),
                "p1:d1:NONE",
                "" + slots,
                "" + task,
                "50.5:0.1:0.1",
                category,
                "0.000000",
                peTask,
                "1000000.000000:0:0");
    }

    private static Instant at(long offset) {
        return Instant.ofEpochSecond(START + offset);
    }

    @TestFactory
    @EnabledIfEnvironmentVariable(named = "BATCHDECK_SHARED_DATA", matches = ".+")
    Stream<DynamicTest> publicLogsGiveTheirExpectedTotals() throws IOException {
        Path data = Path.of(System.getenv("BATCHDECK_SHARED_DATA"));
        return Files.readAllLines(data.resolve("expected.tsv")).stream()
                .map(line -> line.split("\t"))
                .filter(row -> row[1].equals("gridengine"))
                .map(row -> DynamicTest.dynamicTest(row[0], () -> {
                    LogContents log = read(Files.readString(data.resolve(row[0]), StandardCharsets.ISO_8859_1));
                    assertThat(log.rejections()).isEmpty();
                    assertThat(log.totals()).map(String::valueOf).containsExactly(row[2], row[3], row[4], row[5]);
                }));
    }

    private static LogContents read(String text) {
        assertThat(new AccountingFormat().recognizes(text, LogFormat.Options.NONE))
                .isTrue();
        return LogContents.of(new AccountingFormat(), text);
    }

    private static Attempt only(String line) {
        LogContents log = read(line + "\n");
        assertThat(log.rejections()).isEmpty();
        return log.attempts().getFirst();
    }
}
