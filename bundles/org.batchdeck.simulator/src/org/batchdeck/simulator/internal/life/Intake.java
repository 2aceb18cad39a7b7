package org.batchdeck.simulator.internal.life;

import static org.batchdeck.connector.model.JobSetting.QUEUE;
import static org.batchdeck.simulator.internal.life.Rules.require;

import java.util.BitSet;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Sizes;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.Amounts;
import org.batchdeck.simulator.internal.site.DemoQueue;
import org.batchdeck.simulator.internal.site.Habit;
import org.batchdeck.simulator.internal.site.Program;
import org.batchdeck.simulator.internal.site.Program.Form;
import org.batchdeck.simulator.internal.site.Qos;
import org.batchdeck.simulator.internal.site.Site;
import org.batchdeck.simulator.internal.site.User;

/** Makes a submission of a job's settings. It knows nothing of the moment, so a checkpoint need keep only the settings. */
final class Intake {
    private static final int MOST_TASKS = 1000;
    private static final long USUAL_LIMIT = 3600;
    private static final long MEMORY_PER_CORE = 2L << 30;

    private Intake() {}

    /**
     * @param settings with one queue
     * @throws Fault when the demo could never run it
     */
    static Submission of(Site site, Settings<JobSetting> settings, long firstId) {
        Rules.requireSupported(settings);
        String script = settings.text(JobSetting.SCRIPT).orElseThrow(() -> Fault.badInput("A job needs a script."));
        User user = user(site, settings);
        DemoQueue queue = Rules.queue(settings.text(QUEUE).orElseThrow());
        Qos qos = settings.text(JobSetting.QOS).map(Rules::qos).orElse(queue == DemoQueue.LONG ? Qos.LONG : Qos.NORMAL);
        long limit = settings.number(JobSetting.DURATION).orElse(USUAL_LIMIT);
        Rules.requireLimit("Queue " + queue.word(), queue.limitSeconds(), limit);
        Rules.requireLimit("QoS " + qos.word(), qos.limitSeconds(), limit);

        int nodes = nodes(site, settings, queue);
        long cores = settings.number(JobSetting.CORES).orElse((long) nodes);
        require(
                cores % nodes == 0,
                "The demo gives a job as many cores on each node, so they must be a multiple of " + nodes + ".");
        Amounts perNode = new Amounts(
                (int) (cores / nodes),
                settings.number(JobSetting.MEMORY).orElse(cores / nodes * MEMORY_PER_CORE),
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
        Request request = new Request(
                settings,
                unsuitable(site, settings),
                settings.text(JobSetting.RESERVATION).orElse(null),
                first,
                step);
        Habit habit = new Habit(-1, user, program, List.of(), 1, 0.9, 0.6);
        Submission submission = new Submission(firstId, habit, name, qos, nodes, limit, limit, jobs, width, request);
        require(
                site.machine().canRun(submission.spec(), request.unsuitable()),
                "Queue " + queue.word() + " does not have " + Words.count(nodes, "node") + " with "
                        + Words.count(perNode.cores(), "core") + ", " + Sizes.format(perNode.memoryBytes())
                        + (perNode.gpus() > 0 ? ", " + Words.count(perNode.gpus(), "GPU") : "")
                        + (request.unsuitable().isEmpty() ? "." : " among those that it asks for."));
        return submission;
    }

    private static User user(Site site, Settings<JobSetting> settings) {
        User user = settings.text(JobSetting.USER)
                .map(login -> Rules.user(site, login))
                .orElseGet(site::busiestUser);
        requireOnly(settings, JobSetting.GROUP, user.group(), user.login() + " is only in group ");
        requireOnly(settings, JobSetting.ACCOUNT, user.account(), user.login() + " may only use account ");
        return user;
    }

    /** By default those on its list, or else the fewest that its cores spread over evenly. */
    private static int nodes(Site site, Settings<JobSetting> settings, DemoQueue queue) {
        if (settings.has(JobSetting.NODES)) {
            return settings.number(JobSetting.NODES).orElseThrow().intValue();
        }
        if (settings.has(JobSetting.HOSTS)) {
            return site.nodes(settings.text(JobSetting.HOSTS).orElseThrow()).cardinality();
        }
        List<Integer> served = site.machine().queues().get(queue.ordinal());
        int cores = settings.number(JobSetting.CORES).orElse(1L).intValue();
        int each =
                Math.min(cores, site.hosts().get(served.getFirst()).installed().cores());
        while (cores % each != 0) {
            each--;
        }
        return cores / each;
    }

    private static BitSet unsuitable(Site site, Settings<JobSetting> settings) {
        requireOnly(settings, JobSetting.OS, "linux", "All of the demo's nodes run ");
        requireOnly(settings, JobSetting.ARCHITECTURE, "x86_64", "All of the demo's nodes are ");
        BitSet nodes = site.nodesWith(settings.list(JobSetting.FEATURES));
        settings.text(JobSetting.HOSTS).ifPresent(list -> nodes.and(site.nodes(list)));
        nodes.flip(0, site.hosts().size());
        return nodes;
    }

    private static void requireOnly(Settings<JobSetting> settings, JobSetting setting, String only, String words) {
        if (!settings.text(setting).orElse(only).equals(only)) {
            throw setting.refusal(words + only + ".");
        }
    }
}
