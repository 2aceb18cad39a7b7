package org.batchdeck.workload.internal;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.usage.IntervalAction;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The {@code job} commands. */
public final class JobCommands {
    private JobCommands() {}

    /** A command whose verb takes no argument. */
    abstract static class Plain extends JobCommand {
        private final JobVerb verb;

        Plain(Changes changes, JobVerb verb) {
            super(changes);
            this.verb = verb;
        }

        @Override
        Map<JobVerb, String> verbs() {
            return Map.of(verb, "");
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=job hold")
    @CommandLine.Command(description = "Keep pending jobs from starting.")
    public static final class Hold extends Plain {
        @Activate
        public Hold(@Reference Changes changes) {
            super(changes, JobVerb.HOLD);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=job release")
    @CommandLine.Command(description = "Let held jobs start.")
    public static final class Release extends Plain {
        @Activate
        public Release(@Reference Changes changes) {
            super(changes, JobVerb.RELEASE);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=job cancel")
    @CommandLine.Command(description = "End jobs, running or not.")
    public static final class Cancel extends Plain {
        @Activate
        public Cancel(@Reference Changes changes) {
            super(changes, JobVerb.CANCEL);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=job suspend")
    @CommandLine.Command(description = "Pause running jobs.")
    public static final class Suspend extends Plain {
        @Activate
        public Suspend(@Reference Changes changes) {
            super(changes, JobVerb.SUSPEND);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=job resume")
    @CommandLine.Command(description = "Continue suspended jobs.")
    public static final class Resume extends Plain {
        @Activate
        public Resume(@Reference Changes changes) {
            super(changes, JobVerb.RESUME);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=job requeue")
    @CommandLine.Command(description = "Stop running jobs, and queue them again.")
    public static final class Requeue extends Plain {
        @Activate
        public Requeue(@Reference Changes changes) {
            super(changes, JobVerb.REQUEUE);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=job run-next")
    @CommandLine.Command(description = "Move pending jobs to the front.")
    public static final class RunNext extends Plain {
        @Activate
        public RunNext(@Reference Changes changes) {
            super(changes, JobVerb.RUN_NEXT);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=job signal")
    @CommandLine.Command(
            description = "Send a signal to running jobs.",
            footer = "%nExample: batchdeck job signal 812 --signal USR1")
    public static final class Signal extends JobCommand {
        @Option(names = "--signal", required = true, paramLabel = "NAME", description = "Such as USR1.")
        private String signal = "";

        @Activate
        public Signal(@Reference Changes changes) {
            super(changes);
        }

        @Override
        Map<JobVerb, String> verbs() {
            return Map.of(JobVerb.SIGNAL, signal);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=job modify")
    @CommandLine.Command(
            description = "Change the settings of jobs.",
            footer = "%nExample: batchdeck job modify --filter 'user:u1 state:pending' --limit 2h")
    public static final class Modify extends JobCommand {
        private final Map<JobVerb, String> verbs = new EnumMap<>(JobVerb.class);

        private final Documents documents;

        @Activate
        public Modify(@Reference Changes changes, @Reference Documents documents) {
            super(changes);
            this.documents = documents;
        }

        @Option(
                names = "--sample-every",
                paramLabel = "TIME",
                description = "How often their use is sampled, such as 1m30s, or default.")
        private @Nullable String sampleEvery;

        @Override
        boolean keepsMore() {
            return sampleEvery != null;
        }

        @Override
        List<Action> kept(Cluster cluster, List<String> jobs) {
            return sampleEvery == null
                    ? List.of()
                    : List.of(IntervalAction.of(documents, cluster, jobs, IntervalAction.seconds(sampleEvery)));
        }

        @Option(names = "--priority", paramLabel = "NUMBER", description = "In the scheduler's own range.")
        void priority(String value) {
            verbs.put(JobVerb.SET_PRIORITY, value);
        }

        @Option(
                names = "--limit",
                paramLabel = "TIME",
                description = "Wall time, such as 90m, 1-12:00:00 or unlimited.")
        void limit(String value) {
            verbs.put(JobVerb.SET_LIMIT, value);
        }

        @Option(names = "--qos", paramLabel = "NAME", description = "Of pending jobs.")
        void qos(String value) {
            verbs.put(JobVerb.SET_QOS, value);
        }

        @Option(names = "--queue", paramLabel = "NAME", description = "Of pending jobs.")
        void queue(String value) {
            verbs.put(JobVerb.SET_QUEUE, value);
        }

        @Option(names = "--add-nodes", paramLabel = "N", description = "To a running job.")
        void addNodes(String value) {
            verbs.put(JobVerb.ADD_NODES, value);
        }

        @Option(names = "--release-nodes", paramLabel = "HOSTLIST", description = "Of a running job.")
        void releaseNodes(String value) {
            verbs.put(JobVerb.RELEASE_NODES, value);
        }

        @Option(names = "--comment", paramLabel = "TEXT", description = "An empty one removes it.")
        void comment(String value) {
            verbs.put(JobVerb.SET_COMMENT, value);
        }

        @Override
        Map<JobVerb, String> verbs() {
            return verbs;
        }
    }
}
