package org.batchdeck.simulator.internal.life;

import static org.batchdeck.connector.model.JobSetting.QUEUE;
import static org.batchdeck.simulator.internal.life.Rules.require;

import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.QueueSetting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Sizes;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.Amounts;
import org.batchdeck.simulator.internal.site.DemoQueue;
import org.batchdeck.simulator.internal.site.Habit;
import org.batchdeck.simulator.internal.site.Program;
import org.batchdeck.simulator.internal.site.Program.Form;
import org.batchdeck.simulator.internal.site.Site;
import org.batchdeck.simulator.internal.site.Terms;
import org.batchdeck.simulator.internal.site.User;

/** Makes a submission of a job's settings, which are all that a checkpoint need keep of it. */
final class Intake {
    private static final int MOST_TASKS = 1000;

    private Intake() {}

    /**
     * @param given with one queue, and {@linkplain Owners#resolve an owner}
     * @throws Fault when the demo, as it is now, could never run it
     */
    static Submission admit(Site site, Settings<JobSetting> given, long firstId) {
        Rules.requireSupported(given);
        requireOnly(given, JobSetting.OS, "linux", "All of the demo's nodes run ");
        requireOnly(given, JobSetting.ARCHITECTURE, "x86_64", "All of the demo's nodes are ");
        Rules.requireFeatures(site, given.list(JobSetting.FEATURES));
        given.text(JobSetting.HOSTS).ifPresent(site.layout()::nodes);
        DemoQueue queue = Rules.queue(site, given.text(QUEUE).orElseThrow());
        Rules.requireAccepting(site, queue);
        Terms terms = site.layout().terms(queue);
        String qos = Owners.qos(site, given, queue);
        long longest = site.organization().wallTime(qos);
        long limit = given.number(JobSetting.DURATION)
                .orElse(Math.min(
                        terms.settings().number(QueueSetting.DEFAULT_LIMIT).orElse(longest), terms.limit()));
        String it = "Queue " + queue.word();
        Rules.requireLimit(it, terms.limit(), limit);
        Rules.requireLimit("QoS " + qos, longest, limit);
        int nodes = nodes(site, given, queue);
        require(
                nodes <= terms.mostNodes(),
                it + " allows a job " + Words.count(terms.mostNodes(), "node") + " at most.");
        Submission submission = of(
                site,
                given.with(JobSetting.QOS, qos)
                        .with(JobSetting.DURATION, Long.toString(limit))
                        .with(JobSetting.NODES, Integer.toString(nodes)),
                firstId);
        User user = submission.habit().user();
        require(
                terms.breach(user, qos, nodes, limit) == null
                        && site.organization().mayUse(site.organization().chain(user), queue),
                it + " is not open to " + user.login() + " with QoS " + qos + ".");
        Amounts perNode = submission.spec().perNode();
        require(
                site.layout().machine().canRun(submission.spec(), site.layout().unsuitable(given)),
                it + " does not have " + Words.count(nodes, "node") + " with " + Words.count(perNode.cores(), "core")
                        + ", " + Sizes.format(perNode.memoryBytes())
                        + (perNode.gpus() > 0 ? ", " + Words.count(perNode.gpus(), "GPU") : "")
                        + (given.has(JobSetting.HOSTS) || given.has(JobSetting.FEATURES)
                                ? " among those that it asks for."
                                : "."));
        return submission;
    }

    /** @param settings with its credentials, one queue, a duration and a number of nodes, so that later edits do not change it */
    static Submission of(Site site, Settings<JobSetting> settings, long firstId) {
        String script = settings.text(JobSetting.SCRIPT).orElseThrow(() -> Fault.badInput("A job needs a script."));
        User user = Owners.of(settings);
        DemoQueue queue =
                site.layout().everNamed(settings.text(QUEUE).orElseThrow()).orElseThrow();
        long limit = settings.number(JobSetting.DURATION).orElseThrow();
        int nodes = settings.number(JobSetting.NODES).orElseThrow().intValue();
        long cores = settings.number(JobSetting.CORES).orElse((long) nodes);
        require(
                cores % nodes == 0,
                "The demo gives a job as many cores on each node, so they must be a multiple of " + nodes + ".");
        Amounts perNode = new Amounts(
                (int) (cores / nodes),
                settings.number(JobSetting.MEMORY).orElse(cores / nodes * Request.DEFAULT_MEMORY_PER_CORE),
                settings.number(JobSetting.GPUS).orElse(0L).intValue());

        String[] range = settings.text(JobSetting.ARRAY).orElse("1-1").split("[-:]");
        int first = Integer.parseInt(range[0]);
        int step = range.length > 2 ? Integer.parseInt(range[2]) : 1;
        int jobs = (Integer.parseInt(range[1]) - first) / step + 1;
        boolean array = settings.has(JobSetting.ARRAY);
        require(jobs <= MOST_TASKS, "An array in the demo has " + Words.count(MOST_TASKS, "task") + " at most.");
        require(array || !settings.has(JobSetting.ARRAY_RUNNING), "Only an array has tasks at a time.");
        int width =
                settings.number(JobSetting.ARRAY_RUNNING).orElse((long) jobs).intValue();

        String name = settings.text(JobSetting.NAME).orElse(script.substring(script.lastIndexOf('/') + 1));
        Program program =
                new Program(queue, 0, nodes, perNode, 0, array ? Form.ARRAY : Form.SINGLE, jobs, List.of(), List.of());
        Request request =
                new Request(settings, settings.text(JobSetting.RESERVATION).orElse(null), first, step);

        Habit habit = new Habit(-1, user, program, List.of(), 1, 0.9, 0.6);
        return new Submission(
                firstId,
                habit,
                name,
                settings.text(JobSetting.QOS).orElseThrow(),
                nodes,
                limit,
                limit,
                jobs,
                width,
                request);
    }

    /** By default those on its list, or else the fewest that its cores spread over evenly. */
    private static int nodes(Site site, Settings<JobSetting> settings, DemoQueue queue) {
        if (settings.has(JobSetting.NODES)) {
            return settings.number(JobSetting.NODES).orElseThrow().intValue();
        }
        if (settings.has(JobSetting.HOSTS)) {
            return site.layout()
                    .nodes(settings.text(JobSetting.HOSTS).orElseThrow())
                    .cardinality();
        }
        List<Integer> served = site.layout().machine().queues().get(queue.index());
        require(!served.isEmpty(), "Queue " + queue.word() + " has no nodes.");
        int cores = settings.number(JobSetting.CORES).orElse(1L).intValue();
        int each = Math.min(
                cores, site.layout().hosts().get(served.getFirst()).installed().cores());
        while (cores % each != 0) {
            each--;
        }
        return cores / each;
    }

    private static void requireOnly(Settings<JobSetting> settings, JobSetting setting, String only, String words) {
        if (!settings.text(setting).orElse(only).equals(only)) {
            throw setting.refusal(words + only + ".");
        }
    }
}
