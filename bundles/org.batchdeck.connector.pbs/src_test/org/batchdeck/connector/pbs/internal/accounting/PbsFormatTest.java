package org.batchdeck.connector.pbs.internal.accounting;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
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

class PbsFormatTest {
    private static final Instant START = Instant.parse("2026-03-10T07:00:00Z");
    private static final String JOB =
            "user=u1 group=g1 jobname=align queue=work ctime=1773125000 etime=1773125500 start=1773126000";
    private static final String PRO = JOB + " project=\"Deep Sea\" exec_host=n1/0*4+n2/0*4"
            + " exec_vnode=(n1[0]:ncpus=2:ngpus=1:mem=1gb+n1[1]:ncpus=2)+(n2:ncpus=4:mem=1048576kb) Resource_List.ncpus=8"
            + " Resource_List.walltime=02:00:00 end=1773129600 Exit_status=0 resources_used.cput=07:00:00 resources_used.mem=512mb run_count=1";

    @Test
    void readsAllThatARecordOfPbsProHolds() {
        assertThat(read(line('Q', "7[3]", "queue=work") + line('E', "7[3]", PRO))
                        .attempts())
                .containsExactly(new Attempt(
                        "7[3]",
                        "align",
                        JobState.COMPLETED,
                        Attempt.Role.JOB,
                        new Credentials("u1", "g1", "Deep Sea", "work", null),
                        new Resources(8, 2, 1, 2L << 30),
                        8,
                        new JobTimes(
                                START.minusSeconds(1000),
                                START.minusSeconds(500),
                                START,
                                START.plusSeconds(3600),
                                3600L,
                                7200L),
                        new Attempt.Outcome(25_200.0, 512L << 20, "0", null),
                        "n[1-2]"));
    }

    @Test
    void takesTorquesRequestsForEachNodeAndCore() {
        Attempt job = torque(
                "account=two words Resource_List.nodes=2:ppn=4:gpus=1+n9:ppn=2#shared Resource_List.pmem=1gb Exit_status=0");
        assertThat(job.allocated()).isEqualTo(new Resources(10, 3, 2, 10L << 30));
        assertThat(job.credentials().account()).isEqualTo("two words");
    }

    @ParameterizedTest
    @CsvSource({
        "Exit_status=1,FAILED",
        "Exit_status=-11,TIMEOUT",
        "Exit_status=-11 run_count=1,FAILED",
        "Exit_status=-27,OUT_OF_MEMORY",
        "Exit_status=271 Resource_List.walltime=3600,TIMEOUT",
        "Exit_status=-4,NODE_FAIL"
    })
    void tellsHowAJobEnded(String attributes, JobState state) {
        assertThat(torque(attributes).state()).isEqualTo(state);
    }

    @Test
    void aDeletedJobIsCancelledAndOneThatNeverStartedUsedNothing() {
        LogContents log = read(line('D', "7", "requestor=u1@login")
                + line('E', "7", PRO.replace("status=0", "status=271"))
                + line('E', "8", PRO.replace("start=1773126000", "start=0")));
        assertThat(log.attempts()).extracting(Attempt::state).containsExactly(JobState.CANCELLED, JobState.CANCELLED);
        assertThat(log.attempts()).extracting(it -> it.times().runSeconds()).containsExactly(3600L, 0L);
    }

    @Test
    void anArrayAsAWholeIsNoJob() {
        LogContents log = read(line('E', "7[]", PRO));
        assertThat(log.attempts()).isEmpty();
        assertThat(log.skips()).containsExactly(LogFormat.Skip.STEP);
    }

    @Test
    void aRerunCountsItsUsageEvenIfItsRecordIsEmpty() {
        LogContents log = read(line('R', "6", PRO) + line('S', "7", JOB + " exec_host=n1/0-7")
                + "03/10/2026 09:00:00;R;7.server;\n" + line('R', "8", ""));
        assertThat(log.attempts()).hasSize(2).allSatisfy(attempt -> {
            assertThat(attempt.role()).isEqualTo(Attempt.Role.REQUEUED);
            assertThat(attempt.allocated().cores() * attempt.times().runSeconds())
                    .isEqualTo(8 * 3600);
        });
        assertThat(log.notes()).singleElement().asString().contains("usage is missing");
    }

    @Test
    void namesABadRecordAndKeepsTheRest() {
        LogContents log = read(line('E', "7", PRO.replace("end=1773129600", "end=soon")) + line('E', "8", PRO));
        assertThat(log.rejections()).containsExactly("1: end \"soon\" is not a whole number");
        assertThat(log.attempts()).extracting(Attempt::id).containsExactly("8");
    }

    @Property(seed = "43")
    void everySpellingOfSlotsGivesTheirNumber(
            @ForAll @Size(min = 1, max = 6) List<@IntRange(min = 1, max = 40) Integer> slots) {
        List<IntFunction<String>> spellings = List.of(
                host -> "n" + host + "/0*" + slots.get(host),
                host -> "n" + host + "/0-" + (slots.get(host) - 1),
                host -> IntStream.range(0, slots.get(host))
                        .mapToObj(slot -> "n" + host + "/" + slot)
                        .collect(Collectors.joining("+")));
        for (IntFunction<String> spelling : spellings) {
            String hosts = IntStream.range(0, slots.size()).mapToObj(spelling).collect(Collectors.joining("+"));
            assertThat(torque("exec_host=" + hosts).allocated())
                    .isEqualTo(new Resources(slots.stream().mapToInt(it -> it).sum(), slots.size(), null, null));
        }
    }

    @Property(seed = "44")
    void aFileCutAnywhereGivesTheWholeRecordOrNamesIt(@ForAll @IntRange(min = 1, max = 450) int cut) {
        String line = line('E', "7", PRO);
        LogContents log = read(line + line.substring(0, Math.min(cut, line.length())));
        assertThat(log.attempts())
                .containsOnly(log.attempts().getFirst())
                .hasSize(2 - log.rejections().size());
    }

    private static Attempt torque(String attributes) {
        return read(line('E', "7", JOB + " end=1773129600 " + attributes))
                .attempts()
                .getFirst();
    }

    private static String line(char type, String id, String attributes) {
        return "03/10/2026 08:00:00;" + type + ";" + id + ".server.example.org;" + attributes + "\n";
    }

    @TestFactory
    @EnabledIfEnvironmentVariable(named = "BATCHDECK_SHARED_DATA", matches = ".+")
    Stream<DynamicTest> publicLogsGiveTheirExpectedTotals() throws IOException {
        Path data = Path.of(System.getenv("BATCHDECK_SHARED_DATA"));
        return Files.readAllLines(data.resolve("expected.tsv")).stream()
                .map(line -> line.split("\t"))
                .filter(row -> row[1].equals("pbs"))
                .map(row -> DynamicTest.dynamicTest(row[0], () -> {
                    LogContents log = read(Files.readString(data.resolve(row[0]), StandardCharsets.ISO_8859_1));
                    assertThat(log.rejections()).isEmpty();
                    assertThat(log.totals()).map(String::valueOf).containsExactly(row[2], row[3], row[4], row[5]);
                }));
    }

    private static LogContents read(String text) {
        assertThat(new PbsFormat().recognizes(text, LogFormat.Options.NONE)).isTrue();
        return LogContents.of(new PbsFormat(), text);
    }
}
