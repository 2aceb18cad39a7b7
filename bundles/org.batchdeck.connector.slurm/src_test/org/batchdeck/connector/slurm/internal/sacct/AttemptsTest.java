package org.batchdeck.connector.slurm.internal.sacct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Resources;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AttemptsTest {
    private static final String TIMES = "JobID|State|Submit|Start|End|Elapsed|AllocCPUS|NodeList\n";
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    @Test
    void takesEveryFieldFromItsColumn() {
        Attempt attempt = ReadLog.of("""
                        JobID|JobName|User|Group|Account|Partition|QOS|State|ExitCode|Submit|Eligible|Start|End|Elapsed|\
                        Timelimit|TotalCPU|AllocTRES|ReqTRES|Flags|NodeList
                        7_2|fit|u|g|a|p|q|FAILED|1:0|100000000|100000010|100000020|100000080|00:01:00|\
                        02:00:00|01:30.500|cpu=4,gres/gpu=1,mem=2G,node=2|cpu=3|SchedBackfill,StartReceived|n[1-2]
                        """).only();

        assertThat(attempt)
                .isEqualTo(new Attempt(
                        "7_2",
                        "fit",
                        JobState.FAILED,
                        Attempt.Role.JOB,
                        new Credentials("u", "g", "a", "p", "q"),
                        new Resources(4, 2, 1, 2L << 30),
                        3,
                        new JobTimes(epoch(0), epoch(10), epoch(20), epoch(80), 60L, 7200L),
                        new Attempt.Outcome(90.5, null, "1:0", true),
                        "n[1-2]"));
    }

    @Test
    void aJobThatGotAnyQosItNamedGotWhatItRequested() {
        assertThat(ReadLog.of("JobID|State|QOS|QOSREQ\n1|FAILED|low|high\n2|FAILED|low|high,low\n3|FAILED|low|\n")
                        .attempts)
                .extracting(Attempt::requestedQos)
                .containsExactly("high", "low", null);
    }

    @Test
    void leavesUnknownWhatTheLogDoesNotSay() {
        Attempt attempt = ReadLog.of(
                        "JobID|State|TotalCPU|Timelimit|AllocTRES|ReqMem\n1|FAILED|00:00:00|UNLIMITED||0n\n")
                .only();

        assertThat(attempt.allocated()).isEqualTo(new Resources(null, null, null, null));
        assertThat(attempt.outcome()).isEqualTo(Attempt.Outcome.UNKNOWN);
        assertThat(attempt.times()).isEqualTo(new JobTimes(null, null, null, null, null, null));
    }

    @Test
    void marksWhatDoesNotStandForTheJob() {
        ReadLog log = ReadLog.of(
                "JobID|State\n1|REQUEUED\n1|RESIZING\n1|NODE_FAIL\n9+0|COMPLETED\n9+1|COMPLETED\n9+1.0|COMPLETED\n");

        assertThat(log.attempts)
                .extracting(attempt -> attempt.role().name())
                .containsExactly("REQUEUED", "REQUEUED", "JOB", "JOB", "COMPONENT");
    }

    @Test
    void skipsWhatHasNotEndedAndNamesStrangeStates() {
        ReadLog log = ReadLog.of("JobID|State\n1|RUNNING\n2_[1-9]|PENDING\n3|DREAMING\n");

        assertThat(log.notEnded).isEqualTo(3);
        assertThat(log.notes).singleElement().asString().contains("DREAMING");
    }

    @Test
    void expandsArrayRangesWithinTheLimit() {
        ReadLog log = ReadLog.of(
                "JobID|State\n7_[1-2,10-16:3%2]|CANCELLED\n8_[0-5000000]|CANCELLED\n9_[1,3,...]|CANCELLED\n");

        assertThat(log.ids()).containsExactly("7_1", "7_2", "7_10", "7_13", "7_16");
        assertThat(log.rejected)
                .containsExactly(
                        "3: JobID \"8_[0-5000000]\" has more than 5 million tasks",
                        "4: JobID \"9_[1,3,...]\" was cut short; run sacct with SLURM_BITSTR_LEN=0");
    }

    @ParameterizedTest
    @CsvSource({"4096Mc,16384", "4Gn,8192", "8G,8192", "2147484672Mn,4096", "0?,"})
    void givesRequestedMemoryForTheWholeJob(String requested, Long mebibytes) {
        Attempt attempt = ReadLog.of("JobID|State|NCPUS|NNodes|ReqMem\n1|FAILED|4|2|" + requested + "\n")
                .only();

        assertThat(attempt.allocated().memoryBytes()).isEqualTo(mebibytes == null ? null : mebibytes << 20);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "None|100000080|00:00:00|0|None assigned",
                "100000080|100000080|00:00:00|8|None assigned",
                "100000080|100000080|00:00:00|8|",
                "100009999|100000080|00:00:00|8|n1"
            })
    void givesNoStartToAJobThatNeverRan(String rest) {
        assertThat(ReadLog.of(TIMES + "1|CANCELLED by 7|100000000|" + rest + "\n")
                        .only()
                        .times())
                .isEqualTo(new JobTimes(epoch(0), null, null, epoch(80), 0L, null));
    }

    @Test
    void keepsTheStartOfAJobThatRanForUnderASecond() {
        assertThat(ReadLog.of(TIMES + "1|FAILED|100000000|100000080|100000080|00:00:00|8|n1\n")
                        .only()
                        .times()
                        .start())
                .isEqualTo(epoch(80));
    }

    @ParameterizedTest
    @CsvSource({"Start|Elapsed,100000020|00:01:00", "End|ElapsedRaw,100000080|60", "Start|End,100000020|100000080"})
    void derivesTheColumnThatIsMissing(String header, String values) {
        assertThat(ReadLog.of("JobID|State|" + header + "\n1|FAILED|" + values + "\n")
                        .only()
                        .times())
                .isEqualTo(new JobTimes(null, null, epoch(20), epoch(80), 60L, null));
    }

    @Test
    void inventsNoEndForAnUnknownOne() {
        assertThat(ReadLog.of(TIMES + "1|CANCELLED|100000000|100000020|Unknown|00:00:17|1|n1\n")
                        .only()
                        .times())
                .isEqualTo(new JobTimes(epoch(0), null, epoch(20), null, 17L, null));
    }

    @Property(seed = "3")
    void recoversTimesAcrossAChangeOfTheClocks(
            @ForAll boolean autumn,
            @ForAll @IntRange(min = 1, max = 9000) int before,
            @ForAll @IntRange(max = 9000) int after) {
        Instant change = Instant.parse(autumn ? "2026-10-25T01:00:00Z" : "2026-03-29T01:00:00Z");
        Instant start = change.minusSeconds(before);
        Instant end = change.plusSeconds(after);
        String row = "1|FAILED|" + local(start) + "|" + local(start) + "|" + local(end) + "|" + (before + after) + "\n";

        assertThat(ReadLog.of("JobID|State|Submit|Start|End|ElapsedRaw\n" + row + row, BERLIN).attempts)
                .hasSize(2)
                .extracting(Attempt::times)
                .containsOnly(new JobTimes(start, null, start, end, (long) before + after, null));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-03-25T14:05:00",
                "2026-03-25 14:05",
                "2026/03/25 14:05:00",
                "25.03.2026 14:05:00",
                "25/03/2026 14:05",
                "3/25/2026 2:05:00 PM",
                "25 Mar 2026 14:05:00",
                "March 25, 2026 14:05",
                "2026-03-25T13:05:00Z",
                "2026-03-25T15:05:00.000+02:00",
                "1774443900"
            })
    void readsTimesAsPeopleHaveThem(String time) {
        assertThat(ReadLog.of("JobID|End\n1|" + time + "\n", BERLIN)
                        .only()
                        .times()
                        .end())
                .isEqualTo("2026-03-25T13:05:00Z");
    }

    @Test
    void refusesDatesWhoseOrderNothingShows() {
        String log = "JobID|End\n1|10/03/2026 08:00\n";

        assertThatThrownBy(() -> ReadLog.of(log))
                .hasMessageContaining("\"10/03/2026 08:00\" may have its day or its month first");
        assertThat(ReadLog.of(log + "2|10/25/2026 08:00\n")
                        .attempts
                        .getFirst()
                        .times()
                        .end())
                .isEqualTo("2026-10-03T08:00:00Z");
    }

    @Test
    void rejectsImpossibleTimesByLineAndColumn() {
        ReadLog log =
                ReadLog.of("JobID|Start|End\n1|x|100000000\n2|2026-02-30T00:00:00|100000000\n3|100000001|100000000\n");

        assertThat(log.rejected)
                .containsExactly(
                        "2: Start \"x\" is not a time, such as 2026-03-10T08:00:00",
                        "3: Start \"2026-02-30T00:00:00\" is not a possible time",
                        "4: End \"100000000\" is before Start \"100000001\"");
    }

    @Test
    void knowsPeakMemoryOnlyWhenOneTaskWasAllThatRan() {
        ReadLog log = ReadLog.of("""
                JobID|State|NNodes|NTasks|MaxRSS
                1|COMPLETED|1||
                1.batch|COMPLETED|1|1|2048K
                1.extern|COMPLETED|1|1|100K
                2|COMPLETED|1||
                2.batch|COMPLETED|1|1|2048K
                2.0|COMPLETED|1|1|9000K
                3|COMPLETED|1||
                3.0|COMPLETED|1|4|9000K
                4|COMPLETED|2||
                4.batch|COMPLETED|1|1|2048K
                """);

        assertThat(log.attempts)
                .extracting(it -> it.outcome().peakMemoryBytes())
                .containsExactly(2L << 20, null, null, null);
    }

    @Test
    void takesAStepThatASpreadsheetRoundedForAStep() {
        ReadLog log = ReadLog.of("JobID;User;State\n7;u;COMPLETED\n7.batch;;COMPLETED\n7;;COMPLETED\n");

        assertThat(log.ids()).containsExactly("7");
        assertThat(log.steps).isEqualTo(2);
    }

    @Test
    void saysWhyIdsSavedAsDecimalsGiveNoJobs() {
        assertThat(ReadLog.of("JobID,State\n7.0,FAILED\n").notes)
                .singleElement()
                .asString()
                .contains("a step's id");
    }

    @Test
    void saysWhenClustersAreMixed() {
        assertThat(ReadLog.of("JobID|Cluster|State|End\n1|b|FAILED|\n1|a|FAILED|\n").notes)
                .singleElement()
                .asString()
                .contains("several Slurm clusters (a, b)");
    }

    @Test
    void aResizedJobHoldsItsNewSizeOnlyFromTheResize() {
        Attempt later = ReadLog.of(TIMES + "7|COMPLETED|100000031|100000000|100000140|00:02:20|1|n1\n")
                .only();

        assertThat(later.times().start()).isEqualTo(Instant.ofEpochSecond(100_000_031));
        assertThat(later.times().runSeconds()).isEqualTo(109);
    }

    private static Instant epoch(int seconds) {
        return Instant.ofEpochSecond(100_000_000 + seconds);
    }

    private static String local(Instant time) {
        return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time.atZone(BERLIN));
    }
}
