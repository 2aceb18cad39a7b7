package org.batchdeck.connector.slurm.internal.json;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.batchdeck.connector.driver.LogFormat;
import org.batchdeck.connector.log.LogContents;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.slurm.internal.sacct.ReadLog;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFormatTest {
    /** With ' for the quotation mark, and #5 for a number that newer releases wrap in an object. */
    private static final String JOB = """
            {'account':'p1','allocation_nodes':1,'array':{'job_id':7,'task':null,'task_id':#3},'job_id':9,'name':'align',
             'time':{'elapsed':3500,'submission':1773125000,'eligible':1773125500,'start':1773126000,'end':1773129600,
                     'suspended':100,'limit':#120,'total':{'seconds':90,'microseconds':250000}},
             'exit_code':{'return_code':#2},'flags':['STARTED_ON_BACKFILL'],'het':{'job_id':0,'job_offset':null},
             'user':'u1','group':'g1','partition':'gpu','qos':'normal','nodes':'n1','required':{'CPUs':3},
             'state':{'current':'FAILED'},
             'steps':[{'step':{'id':'9.batch'},'tasks':{'count':1},'tres':{'requested':{'max':[{'type':'mem','count':4096}]}}}],
             'tres':{'allocated':[{'type':'cpu','name':null,'count':4},{'type':'mem','count':2048},{'type':'energy','count':-2},
                                  {'type':'fs','count':null},{'type':'node','count':1},{'type':'gres','name':'gpu:a100','count':2}]}}""";

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void meansTheSameAsTheTextInOldAndNewReleases(boolean wrapped) {
        String job = wrapped
                ? JOB.replaceAll("#(\\d+)", "{'set':true,'infinite':false,'number':$1}")
                        .replace("'FAILED'", "['FAILED']")
                : JOB;
        ReadLog text = ReadLog.of("""
                JobID|JobName|User|Group|Account|Partition|QOS|State|ExitCode|Flags|Submit|Eligible|Start|End|Elapsed|Timelimit|\
                TotalCPU|ReqCPUS|AllocTRES|NodeList|MaxRSS
                7_3|align|u1|g1|p1|gpu|normal|FAILED|2:0|SchedBackfill|1773125000|1773125500|1773126000|1773129600|00:58:20|02:00:00|\
                01:30.250|3|cpu=4,gres/gpu:a100=2,mem=2G,node=1|n1|
                7_3.batch|batch||||||FAILED||||||||||||n1|4K
                """);
        assertThat(text.only().outcome().peakMemoryBytes()).isEqualTo(4096);
        assertThat(read(answer(job)).attempts()).containsExactly(text.only());
    }

    @Test
    void numbersWithAPointAndATrailingCommaChangeNothing() {
        assertThat(read(answer(JOB.replaceAll("(:#?\\d+)(?=[,}])", "$1.0") + ","))
                        .attempts())
                .hasSize(1)
                .isEqualTo(read(answer(JOB)).attempts());
    }

    @Test
    void aFailedJobsExitCodeOfZeroIsUnknown() {
        assertThat(read(answer(JOB.replace("#2", "0")))
                        .attempts()
                        .getFirst()
                        .outcome()
                        .exitCode())
                .isNull();
    }

    @Test
    void knowsRequeuesComponentsAndWaitingTasks() {
        LogContents log = read(answer(
                JOB.replace("'FAILED'", "['PENDING','REQUEUED']"),
                JOB.replace("'job_id':7", "'job_id':0")
                        .replace("'job_id':0,'job_offset':null", "'job_id':8,'job_offset':1"),
                JOB.replace("null,'task_id':#3", "'0x105','task_id':null"),
                JOB.replace("FAILED", "RUNNING")));
        assertThat(log.attempts())
                .extracting(it -> it.id() + " " + it.role())
                .containsExactly("7_3 REQUEUED", "8+1 COMPONENT", "7_0 JOB", "7_2 JOB", "7_8 JOB");
        assertThat(log.skips()).containsOnlyOnce(LogFormat.Skip.NOT_ENDED);
    }

    @Test
    void readsJoinedAnswersAndWhatJqLeavesAfterAWarning() {
        LogContents log = read("sacct: warning [x]\n" + answer(JOB) + answer(JOB) + "[" + JOB + "]\n" + JOB);
        assertThat(log.attempts()).hasSize(4);
        assertThat(log.rejections()).isEmpty();
        assertThat(log.notes()).containsExactly("Line 1 comes before the JSON, and was left out.");
    }

    @Test
    void namesABadJobByItsLineAndPassesOnSlurmsErrors() {
        LogContents log =
                read(answer(JOB, JOB.replace("3500", "'long'"), "null") + "{'errors':[{'error':'Access denied'}]}");
        assertThat(log.attempts()).hasSize(1);
        assertThat(log.rejections()).hasSize(2).first().isEqualTo("10: ElapsedRaw \"long\" is not a whole number");
        assertThat(log.notes()).singleElement().asString().contains("Access denied");
    }

    @Property(seed = "48")
    void aFileCutAnywhereKeepsTheJobsBeforeAndSaysSo(@ForAll @IntRange(max = 700) int cut) {
        LogContents log = read("{'jobs':[" + JOB + "," + JOB.substring(0, cut));
        assertThat(log.attempts()).hasSize(1);
        assertThat(log.rejections()).singleElement().asString().contains("breaks off");
    }

    @Property(seed = "49")
    void aNameStaysAsItIs(@ForAll @Chars({'|', ',', 'a', '{', 'ü'}) @StringLength(min = 1, max = 9) String name) {
        assertThat(read(answer(JOB.replace("align", name))).attempts())
                .extracting(Attempt::name)
                .containsExactly(name);
    }

    private static String answer(String... jobs) {
        return "{'meta':{},'jobs':[" + String.join(",\n", jobs) + "],'errors':[]}\n";
    }

    @TestFactory
    @EnabledIfEnvironmentVariable(named = "BATCHDECK_SHARED_DATA", matches = ".+")
    Stream<DynamicTest> publicLogsGiveTheirExpectedTotals() throws IOException {
        Path data = Path.of(System.getenv("BATCHDECK_SHARED_DATA"));
        return Files.readAllLines(data.resolve("expected.tsv")).stream()
                .map(line -> line.split("\t"))
                .filter(row -> row[1].equals("slurm-json"))
                .map(row -> DynamicTest.dynamicTest(row[0], () -> {
                    LogContents log = LogContents.of(
                            new JsonFormat(), Files.readString(data.resolve(row[0]), StandardCharsets.ISO_8859_1));
                    assertThat(log.rejections()).isEmpty();
                    assertThat(log.totals()).map(String::valueOf).containsExactly(row[2], row[3], row[4], row[5]);
                }));
    }

    private static LogContents read(String text) {
        String json = text.replace('\'', '"').replace("#", "");
        assertThat(new JsonFormat().recognizes(json, LogFormat.Options.NONE)).isTrue();
        return LogContents.of(new JsonFormat(), json);
    }
}
