package org.batchdeck.connector.lsf.internal.accounting;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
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

class LsbAcctFormatTest {
    private static final Instant START = Instant.ofEpochSecond(1_773_126_000);

    /** With ' for the quotation mark. */
    private static final String RECORD = """
            'JOB_FINISH' '10.1' 1773129600 7 1001 0 6 1773125000 0 0 1773126000 'u1' 'normal' '' '' '' 'login' '/home' \
            '' '' '' '1.7' 1 'asked' 2 '4*n1' '4*n2' 64 60.0 'align' 'echo ''a b''' 100.5 20.0%s '' 'p1' 0 8 '' '' 3 2048 0 \
            '' '' '' 'gold' 0 '' 0 '' -1 '/u1' '' 'blast' '' -1 '' '' 0 '' 0 '' '' 1 1032 '0' 1 n1 9 0 1 1 0 7200 0 1024 \
            'rusage[ngpus_physical=2.00]' '' -1 '' -1 0 '' 0 0 '' 3600 '/home' 0 '' 0.0 0.00 0.00 0.00 0.00 1 'n1' 500 0 0 0
            """.formatted(" 0".repeat(17));

    @Test
    void readsAllThatARecordHolds() {
        assertThat(read("'EVENT_ADRSV_FINISH' '10.1' 1773129600\n" + RECORD).attempts())
                .containsExactly(new Attempt(
                        "7[3]",
                        "align",
                        JobState.COMPLETED,
                        Attempt.Role.JOB,
                        new Credentials("u1", null, "p1", "normal", "gold"),
                        new Resources(8, 2, 4, null),
                        6,
                        new JobTimes(
                                START.minusSeconds(1000),
                                START.minusSeconds(500),
                                START,
                                START.plusSeconds(3600),
                                3600L,
                                7200L),
                        new Attempt.Outcome(120.5, 2L << 20, "0", null),
                        "n[1-2]",
                        "blast",
                        null));
    }

    @ParameterizedTest
    @CsvSource({
        "0,256,FAILED,1",
        "5,35840,TIMEOUT,140",
        "14,9,CANCELLED,137",
        "16,33280,OUT_OF_MEMORY,130",
        "10,2,REQUEUED,130"
    })
    void tellsWhyAJobExited(int reason, int status, JobState state, String exitCode) {
        Attempt attempt = read(RECORD.replace(" 64 ", " 32 ")
                        .replace("'p1' 0", "'p1' " + status)
                        .replace("'gold' 0 '' 0", "'gold' 0 '' " + reason))
                .attempts()
                .getFirst();
        assertThat(attempt.state()).isEqualTo(state);
        assertThat(attempt.role() == Attempt.Role.REQUEUED).isEqualTo(state == JobState.REQUEUED);
        assertThat(attempt.outcome().exitCode()).isEqualTo(exitCode);
    }

    @Test
    void waitingTasksThatWereRemovedTogetherAreEachAJobWithNoUsage() {
        List<Attempt> tasks = read(RECORD.replace(" 64 ", " 32 ")
                        .replace("1773126000", "0")
                        .replace(" 500 0 ", " 500 1 2 6 2 "))
                .attempts();
        assertThat(tasks).extracting(Attempt::id).containsExactly("7[2]", "7[4]", "7[6]");
        assertThat(tasks)
                .allMatch(task ->
                        task.state() == JobState.CANCELLED && task.times().runSeconds() == 0);
    }

    @Test
    void namesABadRecordAndKeepsTheRest() {
        LogContents log = read(RECORD.replace(" 1 'asked'", " 900 'asked'") + RECORD);
        assertThat(log.rejections()).containsExactly("1: it ends before askedHosts");
        assertThat(log.attempts()).hasSize(1);
    }

    @Property(seed = "45")
    void aNameAndAListOfAnyLengthShiftNothing(
            @ForAll @Chars({'"', ' ', 'a', '1', '#', '\\'}) @StringLength(min = 1, max = 12) String name,
            @ForAll @IntRange(max = 200) int asked) {
        Attempt attempt = read(RECORD.replace("align", name.replace("\"", "''"))
                        .replace(" 1 'asked'", " " + asked + " 'h'".repeat(asked)))
                .attempts()
                .getFirst();
        assertThat(attempt.name()).isEqualTo(name);
        assertThat(attempt)
                .usingRecursiveComparison()
                .ignoringFields("name")
                .isEqualTo(read(RECORD).attempts().getFirst());
    }

    @Property(seed = "46")
    void aFileCutAnywhereGivesTheWholeRecordOrNamesIt(@ForAll @IntRange(min = 1, max = 450) int cut) {
        LogContents log = read(RECORD + RECORD.substring(0, Math.min(cut, RECORD.length())));
        assertThat(log.attempts())
                .containsOnly(log.attempts().getFirst())
                .hasSize(2 - log.rejections().size());
    }

    @TestFactory
    @EnabledIfEnvironmentVariable(named = "BATCHDECK_SHARED_DATA", matches = ".+")
    Stream<DynamicTest> publicLogsGiveTheirExpectedTotals() throws IOException {
        Path data = Path.of(System.getenv("BATCHDECK_SHARED_DATA"));
        return Files.readAllLines(data.resolve("expected.tsv")).stream()
                .map(line -> line.split("\t"))
                .filter(row -> row[1].equals("lsb.acct"))
                .map(row -> DynamicTest.dynamicTest(row[0], () -> {
                    LogContents log = LogContents.of(
                            new LsbAcctFormat(), Files.readString(data.resolve(row[0]), StandardCharsets.ISO_8859_1));
                    assertThat(log.rejections()).isEmpty();
                    assertThat(log.totals()).map(String::valueOf).containsExactly(row[2], row[3], row[4], row[5]);
                }));
    }

    private static LogContents read(String text) {
        String log = text.replace('\'', '"');
        assertThat(new LsbAcctFormat().recognizes(log, LogFormat.Options.NONE)).isTrue();
        return LogContents.of(new LsbAcctFormat(), log);
    }
}
