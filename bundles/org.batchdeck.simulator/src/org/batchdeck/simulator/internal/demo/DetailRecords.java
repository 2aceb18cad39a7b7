package org.batchdeck.simulator.internal.demo;

import java.util.ArrayList;
import java.util.List;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.simulator.Amounts;
import org.batchdeck.simulator.JobSpec;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.internal.life.DemoJob;
import org.batchdeck.simulator.internal.life.Stretch;
import org.batchdeck.simulator.internal.life.Submission;
import org.batchdeck.simulator.internal.life.World;
import org.batchdeck.simulator.internal.site.DemoQueue;
import org.batchdeck.simulator.internal.site.User;
import org.jspecify.annotations.Nullable;

/** Tells what a demo job asked for, what it would run, and what it has used. */
final class DetailRecords {
    private DetailRecords() {}

    static JobDetails of(DemoJob job, World world) {
        return new JobDetails(asked(job, world.bookings().of(job)), program(job.submission()), use(job, world.now()));
    }

    private static JobDetails.Asked asked(DemoJob job, @Nullable String reservation) {
        JobSpec spec = job.run().spec();
        Amounts node = spec.perNode();
        Settings<JobSetting> settings = job.submission().request().settings();
        int perNode = tasksPerNode(job.submission());
        int tasks = perNode * spec.nodes();
        return new JobDetails.Asked(
                new JobDetails.Range(spec.nodes(), spec.nodes()),
                new JobDetails.Range(tasks, tasks),
                new JobDetails.Share(node.cores() / perNode, node.gpus() / perNode, node.memoryBytes() / perNode),
                new JobDetails.Share(node.cores(), node.gpus(), node.memoryBytes()),
                settings.text(JobSetting.HOSTS).orElse(null),
                null,
                settings.text(JobSetting.FEATURES).orElse(null),
                reservation,
                JobRecords.instant(job.deadline()),
                dependencies(job));
    }

    /** A task for each GPU, or for each core on the nodes that are joined by a fast network; else one that has threads. */
    private static int tasksPerNode(Submission submission) {
        Amounts node = submission.habit().program().perNode();
        if (node.gpus() > 0) {
            return node.cores() % node.gpus() == 0 ? node.gpus() : 1;
        }
        return submission.queue() == DemoQueue.COMPUTE || submission.queue() == DemoQueue.LONG ? node.cores() : 1;
    }

    private static List<JobDetails.Dependency> dependencies(DemoJob job) {
        Submission submission = job.submission();
        if (!submission.request().isOrdered()) {
            return submission.isArray() || job.index() == 0
                    ? List.of()
                    : List.of(new JobDetails.Dependency(
                            Long.toString(submission.firstId() + job.index() - 1), "afterok"));
        }
        Settings<JobSetting> settings = submission.request().settings();
        List<JobDetails.Dependency> all = new ArrayList<>();
        settings.list(JobSetting.AFTER).forEach(id -> all.add(new JobDetails.Dependency(id, "afterany")));
        settings.list(JobSetting.AFTER_SUCCESS).forEach(id -> all.add(new JobDetails.Dependency(id, "afterok")));
        return List.copyOf(all);
    }

    private static JobDetails.Program program(Submission submission) {
        Settings<JobSetting> settings = submission.request().settings();
        User user = submission.habit().user();
        boolean ordered = submission.request().isOrdered();
        String folder = settings.text(JobSetting.FOLDER)
                .orElse(
                        ordered
                                ? "/home/" + user.login()
                                : String.join("/", "/scratch", user.group(), user.login(), submission.name()));
        String script = settings.text(JobSetting.SCRIPT).orElse(folder + "/job.sh");
        String output =
                settings.text(JobSetting.OUTPUT).orElse(folder + (submission.isArray() ? "/%A_%a.out" : "/%j.out"));
        return new JobDetails.Program(
                settings.has(JobSetting.ARGUMENTS)
                        ? String.join(
                                " ", script, settings.text(JobSetting.ARGUMENTS).orElseThrow())
                        : script,
                folder,
                settings.text(JobSetting.INPUT).orElse("/dev/null"),
                output,
                settings.text(JobSetting.ERRORS).orElse(folder + (submission.isArray() ? "/%A_%a.err" : "/%j.err")),
                submission.template());
    }

    static JobDetails.Use use(DemoJob job, long now) {
        SimulatedJob run = job.run();
        String ownId =
                job.submission().isArray() ? Long.toString(job.submission().firstId() + job.index()) : null;
        if (!run.started()) {
            return new JobDetails.Use(ownId, null, null, null, null, null);
        }
        Stretch used = job.usedBy(now);
        Amounts node = run.spec().perNode();
        return new JobDetails.Use(
                ownId,
                job.layout().hosts().get(used.master()).name(),
                now - run.start() - used.runSeconds(),
                job.cpuSeconds(used.nodeSeconds()),
                (long) (used.peakMemory() * node.memoryBytes()),
                Math.rint(used.memorySeconds() * node.memoryBytes()));
    }
}
