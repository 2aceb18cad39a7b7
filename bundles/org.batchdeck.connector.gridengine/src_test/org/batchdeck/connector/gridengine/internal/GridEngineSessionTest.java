package org.batchdeck.connector.gridengine.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.batchdeck.connector.gridengine.internal.Scripted.LIST;
import static org.batchdeck.connector.gridengine.internal.Scripted.request;
import static org.batchdeck.connector.gridengine.internal.Scripted.row;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GridEngineSessionTest {
    private static final String COMPLEXES = """
            #name shortcut type relop requestable consumable default urgency
            gpu gpu INT <= YES JOB 0 0
            h_vmem h_vmem MEMORY <= YES YES 2G 0
            mem_free mf MEMORY <= YES NO 0 0
            """;

    private final Scripted engine = new Scripted();

    @ParameterizedTest
    @CsvSource({
        "qw,PENDING,ELIGIBLE",
        "hqw,PENDING,HELD",
        "Eqw,PENDING,ERROR",
        "Rq,PENDING,ELIGIBLE",
        "hRq,PENDING,HELD",
        "r,RUNNING,",
        "t,RUNNING,",
        "Rr,RUNNING,",
        "hr,RUNNING,",
        "s,SUSPENDED,",
        "S,SUSPENDED,",
        "T,SUSPENDED,",
        "Rts,SUSPENDED,",
        "dr,COMPLETING,",
        "dS,COMPLETING,",
        "?,UNKNOWN,"
    })
    void statesAreMappedAndKept(String letters, JobState state, Eligibility eligibility) {
        Job job = engine.listing(LIST, row(1, letters, 1, "")).jobs().getFirst();
        assertThat(job)
                .extracting(Job::nativeState, Job::state, one -> one.standing().eligibility())
                .containsExactly(letters, state, eligibility);
    }

    @Test
    void requestsCountForEachSlotOrOnceAsTheSiteDefinesThem() {
        engine.answer("qconf -sc", COMPLEXES)
                .answer("qconf -sq", "")
                .listing(
                        LIST,
                        row(1, "qw", 4, request("h_vmem", "1G") + request("gpu", "2")),
                        row(2, "qw", 3, request("mem_free", "9G")));
        assertThat(engine.jobs())
                .extracting(Job::resources)
                .containsExactly(new Resources(4, null, 2, 4L << 30), new Resources(3, null, 0, 6L << 30));
    }

    @Test
    void whereQconfIsDeniedJobsAreListedAndWhatDependsOnItIsUnknown() {
        engine.listing(LIST, row(1, "qw", 4, request("h_vmem", "1G")), row(2, "qw", 1, request("h_vmem", "1G")));
        assertThat(engine.jobs())
                .extracting(Job::resources)
                .containsExactly(new Resources(4, null, null, null), new Resources(1, 1, null, 1L << 30));
        assertThat(engine.read(Part.JOBS).reading(Part.JOBS).orElseThrow().partial())
                .contains("memory and GPUs, are unknown. qconf failed: denied.");
    }

    @Test
    void theDetailsOfVeryManyJobsAreNotAskedFor() {
        engine.listing(
                LIST,
                IntStream.rangeClosed(1, 10_001)
                        .mapToObj(number -> row(number, "qw", 1, ""))
                        .toArray(String[]::new));
        assertThat(engine.read(Part.JOBS).reading(Part.JOBS).orElseThrow().partial())
                .contains("not read for over 10,000 jobs");
        assertThat(engine.calls).noneMatch(call -> call.contains("-j"));
        assertThat(plan(JobVerb.SET_COMMENT, "x", "1").refused().get("1")).contains("neither checked nor undone");
    }

    @Test
    void anAnswerThatIsNoListIsAFailureNotAnEmptyQueue() {
        assertThat(engine.answer(LIST, "<comunication_error/>").read(Part.JOBS).find(Part.JOBS))
                .isEmpty();
    }

    @Test
    void aHostsStateAndSlotsComeFromAllOfItsQueues() {
        engine.answer(
                "qhost",
                "<qhost>"
                        + host("shared", queue("a", 8, 2, "") + queue("b", 8, 0, "d"))
                        + host(
                                "limited",
                                "<resourcevalue name='slots' dominance='hc'>0.000000</resourcevalue>"
                                        + queue("a", 8, 6, "a"))
                        + host("draining", queue("a", 8, 1, "dD"))
                        + host("silent", queue("a", 8, 0, "auE"))
                        + host("broken", queue("a", 4, 0, "E"))
                        + host("spare", "") + "</qhost>");
        Snapshot snapshot = engine.read(Part.NODES, Part.QUEUES);
        assertThat(snapshot.get(Part.NODES).stream()
                        .map(node -> node.state() + " " + node.installed().cores() + " "
                                + node.readings().alarm()))
                .containsExactly(
                        "MIXED 8 false",
                        "ALLOCATED 6 true",
                        "DRAINING 8 false",
                        "DOWN 8 null",
                        "DOWN 4 false",
                        "DRAINED 8 false");
        assertThat(snapshot.get(Part.QUEUES))
                .extracting(Queue::state)
                .containsExactly(QueueState.OPEN, QueueState.STOPPED);
        assertThat(snapshot.get(Part.QUEUES).getFirst().slots())
                .isEqualTo(new Queue.SlotCounts(36, 9, 6, 16, 8, 0, 12));
        assertThat(engine.calls).filteredOn(call -> call.startsWith("qhost")).hasSize(1);
    }

    @Test
    void fiveThousandJobsAreHeldByThreePrivilegedCommands() {
        engine.listing(LIST, row(9, "qw", 1, "<tasks>1-5000:1</tasks>"));
        Plan plan = plan(JobVerb.HOLD, "", engine.jobs().stream().map(Job::id).toArray(String[]::new));
        assertThat(lines(plan))
                .containsExactly("qhold -h u 9.1-2000", "qhold -h u 9.2001-4000", "qhold -h u 9.4001-5000");
        assertThat(plan.steps()).allMatch(step -> step.call().privileged());
    }

    @Test
    void alteringOneTaskNamesTheOthersThatChangeWithIt() {
        engine.listing(LIST, row(9, "r", 1, "<tasks>1</tasks>"), row(9, "qw", 1, "<tasks>2-4:1</tasks>"));
        Plan plan = plan(JobVerb.SET_LIMIT, "60", "9.2");
        assertThat(lines(plan)).containsExactly("qalter -l h_rt=60 9");
        assertThat(plan.steps().getFirst().items()).containsExactly("9.2", "9.3", "9.4");
        assertThat(plan.warnings())
                .containsExactly(
                        "Grid Engine alters an array only as a whole, so this also changes 2 other tasks: 9.3, 9.4.",
                        "Tasks that have started keep their old limit, though Grid Engine will show the new one: 9.1.");
    }

    @Test
    void jobsThatAreLeftOutEachGetTheirReason() {
        engine.listing(LIST, row(1, "S", 1, ""), row(2, "s", 1, ""), row(3, "qw", 1, ""));
        Plan limit = plan(JobVerb.SET_LIMIT, "60", "1", "3");
        assertThat(lines(limit)).containsExactly("qalter -l h_rt=60 3");
        assertThat(limit.refused()).containsOnlyKeys("1");
        Plan resume = plan(JobVerb.RESUME, "", "1", "2");
        assertThat(lines(resume)).containsExactly("qmod -usj 2");
        assertThat(resume.refused()).containsOnlyKeys("1");
    }

    @Test
    void everySettingIsOfferedOrHasItsOwnReason() {
        GridEngineDriver driver = new GridEngineDriver();
        assertThat(Stream.concat(
                                Stream.of(JobSetting.values()).map(it -> Settings.kind("job submit", it)),
                                Stream.of(ReservationSetting.values())
                                        .map(it -> Settings.kind("reservation create", it)))
                        .flatMap(kind -> driver.whyNot(kind).stream()))
                .noneMatch(why -> why.contains("Batchdeck"))
                .contains("Grid Engine's reservations do not repeat.");
        assertThat(driver.whyNot("reservation modify duration"))
                .get()
                .asString()
                .contains("cannot modify");
    }

    @Test
    void valuesThatCannotArriveUnchangedAreRefusedByName() {
        engine.listing(LIST, row(1, "qw", 1, request("tag", "a b")));
        assertThat(plan(JobVerb.SET_LIMIT, "60", "1").refused().get("1")).contains("\"tag=a b\"");
        assertThatThrownBy(() -> plan(JobVerb.SET_PRIORITY, "1025", "1")).hasMessageStartingWith("1025 is not");
        assertThatThrownBy(() -> plan(JobVerb.SET_QUEUE, "-u", "1")).hasMessageStartingWith("\"-u\" is not");
        for (String comment : List.of("a,b", "a\nb", "%lt;")) {
            assertThatThrownBy(() -> plan(JobVerb.SET_COMMENT, comment, "1"))
                    .hasMessageContaining(Words.quote(comment) + " would not come back");
        }
    }

    @Test
    void onlyWhatGridEngineLacksIsDeclined() {
        assertThat(Stream.of(JobVerb.values())
                        .filter(verb ->
                                new GridEngineDriver().whyNot(verb.kind()).isPresent()))
                .containsExactly(
                        JobVerb.SIGNAL, JobVerb.RUN_NEXT, JobVerb.SET_QOS, JobVerb.ADD_NODES, JobVerb.RELEASE_NODES);
    }

    private Plan plan(JobVerb verb, String argument, String... ids) {
        return engine.session.plan(new JobAction(verb, List.of(ids), argument), engine.read(Part.JOBS));
    }

    private static List<String> lines(Plan plan) {
        return plan.steps().stream()
                .map(step -> String.join(" ", step.call().arguments()))
                .toList();
    }

    private static String host(String name, String more) {
        return "<host name='%s'><hostvalue name='num_proc'>8</hostvalue><hostvalue name='mem_used'>1G</hostvalue>%s</host>"
                .formatted(name, more);
    }

    private static String queue(String name, int slots, int used, String state) {
        return """
                <queue name='%s'><queuevalue name='slots'>%s</queuevalue><queuevalue name='slots_used'>%s</queuevalue>
                <queuevalue name='state_string'>%s</queuevalue></queue>""".formatted(name, slots, used, state);
    }
}
