package org.batchdeck.simulator.internal.swf;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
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
import org.batchdeck.simulator.Trace;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

class SwfFormatTest {
    private static final Instant ORIGIN = Instant.ofEpochSecond(1_000_000_000);
    private static final String HEADER = "; Version: 2.2\n; UnixStartTime: 1000000000\n";
    private static final String JOB = "  7 100 20 60 4 50.5 1024 3 600 2048 1 11 12 13 2 -1 -1 -1\n";

    @Test
    void readsAllThatALineHolds() {
        assertThat(read(HEADER + JOB).attempts())
                .containsExactly(new Attempt(
                        "7",
                        "13",
                        JobState.COMPLETED,
                        Attempt.Role.JOB,
                        new Credentials("11", "12", null, "2", null),
                        new Resources(4, null, null, 8L << 20),
                        3,
                        new JobTimes(
                                ORIGIN.plusSeconds(100),
                                null,
                                ORIGIN.plusSeconds(120),
                                ORIGIN.plusSeconds(180),
                                60L,
                                600L),
                        new Attempt.Outcome(202.0, 4L << 20, null, null),
                        null));
    }

    @Test
    void anUnknownWaitIsNotZeroAndAJobCancelledInTheQueueNeverStarted() {
        LogContents log = read(HEADER
                + JOB.replace(" 20 ", " -1 ")
                + JOB.replace(" 60 ", " -1 ").replace(" 1 11", " 5 11"));
        assertThat(log.attempts())
                .extracting(Attempt::times)
                .containsExactly(
                        new JobTimes(null, null, ORIGIN.plusSeconds(100), ORIGIN.plusSeconds(160), 60L, 600L),
                        new JobTimes(ORIGIN.plusSeconds(100), null, null, ORIGIN.plusSeconds(120), 0L, 600L));
    }

    @Test
    void skipsPartsNamesABadLineAndSaysWhenTimesHaveNoOrigin() {
        LogContents log = read(JOB + JOB.replace(" 1 11", " 2 11") + JOB.replace(" 60 ", " 1:00 ") + "8 100 20");
        assertThat(log.attempts()).hasSize(1);
        assertThat(log.skips()).containsExactly(LogFormat.Skip.STEP);
        assertThat(log.rejections())
                .containsExactly(
                        "3: the run time \"1:00\" is not a number",
                        "4: the file ends within this record: \"8 100 20\" is not a job's 18 numbers");
        assertThat(log.notes()).singleElement().asString().contains("1970");
    }

    @Property(seed = "47")
    void theImportAndTheSimulatorSeeTheSameJob(
            @ForAll @IntRange(max = 9_999_999) int submit,
            @ForAll @IntRange(max = 999_999) int run,
            @ForAll @IntRange(min = 1, max = 500) int nodes,
            @ForAll boolean tabs) {
        String line =
                String.join(tabs ? "\t" : "   ", "1", "" + submit, "0", "" + run, "" + 8 * nodes) + " -1".repeat(13);
        Attempt imported = read(HEADER + line).attempts().getFirst();
        Trace.Arrival arrival =
                Trace.arrivals(Stream.of("; a comment", "", line), 8).getFirst();
        assertThat(imported.times().submit())
                .isEqualTo(ORIGIN.plusSeconds(arrival.time()))
                .isEqualTo(ORIGIN.plusSeconds(submit));
        assertThat(imported.times().runSeconds())
                .isEqualTo(arrival.spec().duration())
                .isEqualTo(run);
        assertThat(imported.allocated().cores())
                .isEqualTo(arrival.spec().cores())
                .isEqualTo(8 * nodes);
    }

    @TestFactory
    @EnabledIfEnvironmentVariable(named = "BATCHDECK_SHARED_DATA", matches = ".+")
    Stream<DynamicTest> publicLogsGiveTheirExpectedTotals() throws IOException {
        Path data = Path.of(System.getenv("BATCHDECK_SHARED_DATA"));
        return Files.readAllLines(data.resolve("expected.tsv")).stream()
                .map(line -> line.split("\t"))
                .filter(row -> row[1].equals("swf"))
                .map(row -> DynamicTest.dynamicTest(row[0], () -> {
                    byte[] bytes = Files.readAllBytes(data.resolve(row[0]));
                    LogContents log = read(new String(
                            row[0].endsWith(".gz")
                                    ? new GZIPInputStream(new ByteArrayInputStream(bytes)).readAllBytes()
                                    : bytes,
                            StandardCharsets.UTF_8));
                    assertThat(log.rejections()).isEmpty();
                    assertThat(log.totals()).map(String::valueOf).containsExactly(row[2], row[3], row[4], row[5]);
                }));
    }

    private static LogContents read(String text) {
        assertThat(new SwfFormat().recognizes(text, LogFormat.Options.NONE)).isTrue();
        return LogContents.of(new SwfFormat(), text);
    }
}
