package org.batchdeck.resources.internal.maintenance;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.OneRowDataset;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.resources.internal.node.NodesDataset;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The maintenance windows, with their nodes and the jobs that they affect. */
public final class MaintenanceDatasets {
    private static final Parameter NAME = new Parameter(OneRowDataset.NAME, "The window's name.", "", List.of());

    private MaintenanceDatasets() {}

    abstract static class OfWindows<T> extends LiveDataset<T> {
        private final Documents documents;

        OfWindows(Documents documents) {
            this.documents = documents;
        }

        @Override
        public Set<Part<?>> parts() {
            return Progress.PARTS;
        }

        Maintenance maintenance(Request request) {
            return new Maintenance(documents, request.onlyCluster());
        }

        Progress named(Snapshot snapshot, Request request) {
            if (NAME.in(request).isBlank()) {
                throw Fault.badInput("Name the window with --set name=NAME.");
            }
            return maintenance(request).one(NAME.in(request), snapshot);
        }
    }

    /** The dataset {@code maintenance}. */
    @Component(service = {Dataset.class, Windows.class})
    public static final class Windows extends OfWindows<Progress> {
        public static final String ID = "maintenance";

        @Activate
        public Windows(@Reference Documents documents) {
            super(documents);
        }

        @Override
        public String id() {
            return ID;
        }

        @Override
        public String description() {
            return "The maintenance windows that are not finished, each with its next step.";
        }

        @Override
        public List<Preset> presets() {
            return List.of(
                    Preset.of("Summary", "name next start end nodes drained rebooted jobs"),
                    Preset.of("Nodes", "name hosts reserved out-already batch rebooting"),
                    Preset.of("Users", "name purpose jobs users"));
        }

        @Override
        public Optional<Subject> subjectOf(Table row) {
            return OneRowDataset.subject(One.ID, this, row);
        }

        @Override
        protected List<Field<Progress>> fields() {
            return List.of(
                    Field.of(
                            "name",
                            "Maintenance",
                            Unit.TEXT,
                            one -> one.window().name()),
                    Field.of("next", "Next step", Unit.TEXT, Progress::next),
                    Field.of("start", "Start", Unit.TIME, one -> one.window().start()),
                    Field.of("end", "End", Unit.TIME, one -> one.window().end()),
                    Field.of(
                            "purpose",
                            "Purpose",
                            Unit.TEXT,
                            one -> one.window()
                                    .settings()
                                    .text(WindowSetting.PURPOSE)
                                    .orElse(null)),
                    Field.<Progress>of(
                                    "hosts",
                                    "Node list",
                                    Unit.HOSTS,
                                    one -> one.window().hostList())
                            .leadingTo(NodesDataset.ID, "name"),
                    Field.of(
                            "reserved",
                            "Reserved",
                            Unit.FLAG,
                            one -> !one.reservations().isEmpty()),
                    Field.of("nodes", "Nodes", Unit.COUNT, one -> one.members().size()),
                    Field.of(
                            "drained",
                            "Drained by it",
                            Unit.COUNT,
                            one -> one.own().size()),
                    Field.of(
                            "out-already",
                            "Out already",
                            Unit.COUNT,
                            one -> one.in(Progress.Stage.OUT_ALREADY).size()),
                    Field.of(
                            "batch",
                            "Reboot at once",
                            Unit.COUNT,
                            one -> one.window().batch()),
                    Field.of(
                            "rebooting",
                            "Rebooting",
                            Unit.COUNT,
                            one -> one.in(Progress.Stage.REBOOTING).size()),
                    Field.of(
                            "rebooted",
                            "Rebooted",
                            Unit.COUNT,
                            one -> one.in(Progress.Stage.REBOOTED).size()),
                    Field.of(
                            "jobs",
                            "Jobs affected",
                            Unit.COUNT,
                            one -> one.jobs().size()),
                    Field.of("users", "Users affected", Unit.LIST, Progress::users));
        }

        @Override
        protected List<Progress> rows(Snapshot snapshot, Request oneCluster) {
            return maintenance(oneCluster).all(snapshot);
        }
    }

    /** The dataset {@code maintenance-window}. */
    @Component(service = Dataset.class)
    public static final class One extends OneRowDataset {
        public static final String ID = "maintenance-window";

        @Activate
        public One(@Reference Windows windows) {
            super(ID, windows);
        }
    }

    /** The dataset {@code maintenance-nodes}. */
    @Component(service = Dataset.class)
    public static final class Nodes extends OfWindows<Progress.Member> {
        public static final String ID = "maintenance-nodes";

        @Activate
        public Nodes(@Reference Documents documents) {
            super(documents);
        }

        @Override
        public String id() {
            return ID;
        }

        @Override
        public String description() {
            return "Where each node of one maintenance window stands.";
        }

        @Override
        public List<Parameter> parameters() {
            return List.of(NAME);
        }

        @Override
        protected List<Field<Progress.Member>> fields() {
            return List.of(
                    Field.<Progress.Member>of("name", "Node", Unit.HOSTS, Progress.Member::name)
                            .leadingTo(NodesDataset.ID, "name"),
                    Field.of("stage", "Stage", Unit.STATE, Progress.Member::stage),
                    Field.of(
                            "state",
                            "State",
                            Unit.STATE,
                            one -> one.row().node().state()),
                    Field.of(
                            "booted",
                            "Booted",
                            Unit.TIME,
                            one -> one.row().node().details().times().booted()),
                    Field.of("reason", "Reason", Unit.TEXT, one -> one.row().reason()));
        }

        @Override
        protected List<Progress.Member> rows(Snapshot snapshot, Request oneCluster) {
            return named(snapshot, oneCluster).members();
        }
    }

    /** The dataset {@code maintenance-jobs}. */
    @Component(service = Dataset.class)
    public static final class Jobs extends OfWindows<Job> {
        public static final String ID = "maintenance-jobs";

        @Activate
        public Jobs(@Reference Documents documents) {
            super(documents);
        }

        @Override
        public String id() {
            return ID;
        }

        @Override
        public String description() {
            return "The jobs that may run into one maintenance window, or that ask for its nodes.";
        }

        @Override
        public List<Parameter> parameters() {
            return List.of(NAME);
        }

        @Override
        protected List<Field<Job>> fields() {
            return List.of(
                    Field.<Job>of("id", "Job", Unit.TEXT, Job::id).leadingTo("jobs", "id"),
                    Field.of("name", "Name", Unit.TEXT, Job::name),
                    Field.of("state", "State", Unit.STATE, Job::state),
                    Field.of("user", "User", Unit.TEXT, job -> job.credentials().user()),
                    Field.of(
                            "account",
                            "Account",
                            Unit.TEXT,
                            job -> job.credentials().account()),
                    Field.of(
                            "latest-end",
                            "Ends by",
                            Unit.TIME,
                            job -> job.latestEnd().orElse(null)),
                    Field.of("hosts", "Nodes", Unit.HOSTS, Job::hosts));
        }

        @Override
        protected List<Job> rows(Snapshot snapshot, Request oneCluster) {
            return named(snapshot, oneCluster).jobs();
        }
    }
}
