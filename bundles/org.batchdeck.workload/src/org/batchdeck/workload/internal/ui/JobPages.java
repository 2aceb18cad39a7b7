package org.batchdeck.workload.internal.ui;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.EditorPage;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.TextPane;
import org.batchdeck.ui.table.DataTable;
import org.batchdeck.workload.internal.DependenciesDataset;
import org.batchdeck.workload.internal.JobDataset;
import org.eclipse.swt.widgets.Composite;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The job editor's pages after its details. */
public final class JobPages {
    private JobPages() {}

    /** A page of text, which follows the queue's readings. */
    abstract static class OfText implements EditorPage {
        private final JobDataset jobs;
        private final JobDataset.Text text;
        private final String title;

        OfText(JobDataset jobs, JobDataset.Text text, String title) {
            this.jobs = jobs;
            this.text = text;
            this.title = title;
        }

        @Override
        public String dataset() {
            return JobDataset.ID;
        }

        @Override
        public String title() {
            return title;
        }

        @Override
        public int order() {
            return 10 + text.ordinal();
        }

        @Override
        public void create(Composite parent, Desk desk, Subject subject) {
            Pane pane = new Pane(parent, desk);
            TextPane shown = new TextPane(pane.content(), desk.look(), text != JobDataset.Text.SCRIPT);
            pane.feed(
                    jobs.parts(),
                    cluster ->
                            text.in(jobs.find(Request.of(cluster, desk.zone()).with(subject.settings()))
                                    .dossier()),
                    reading -> Stream.ofNullable(reading.partial())
                            .map(sentence -> new Notice(Notice.Kind.PARTIAL, sentence))
                            .toList(),
                    reading -> {
                        String value = reading.value();
                        if (value == null || value.isEmpty()) {
                            pane.instead()
                                    .say(
                                            Tone.NEUTRAL,
                                            "Nothing to show",
                                            Objects.requireNonNullElse(reading.failure(), "It is empty so far."));
                        } else {
                            shown.show(value);
                        }
                    });
        }
    }

    @Component(service = EditorPage.class)
    public static final class Script extends OfText {
        @Activate
        public Script(@Reference JobDataset jobs) {
            super(jobs, JobDataset.Text.SCRIPT, "Script");
        }
    }

    @Component(service = EditorPage.class)
    public static final class Output extends OfText {
        @Activate
        public Output(@Reference JobDataset jobs) {
            super(jobs, JobDataset.Text.OUTPUT, "Output");
        }
    }

    @Component(service = EditorPage.class)
    public static final class Errors extends OfText {
        @Activate
        public Errors(@Reference JobDataset jobs) {
            super(jobs, JobDataset.Text.ERRORS, "Errors");
        }
    }

    @Component(service = EditorPage.class)
    public static final class Dependencies implements EditorPage {
        private final Dataset ties;

        @Activate
        public Dependencies(@Reference DependenciesDataset ties) {
            this.ties = ties;
        }

        @Override
        public String dataset() {
            return JobDataset.ID;
        }

        @Override
        public String title() {
            return "Dependencies";
        }

        @Override
        public int order() {
            return 20;
        }

        @Override
        public void create(Composite parent, Desk desk, Subject subject) {
            Pane pane = new Pane(parent, desk);
            DataTable table = new DataTable(pane.content(), desk, ties.id(), ties.id(), List.of());
            pane.feed(
                    ties.parts(),
                    cluster -> ties.read(Request.of(cluster, desk.zone()).with(subject.settings())),
                    rows -> List.of(),
                    rows -> {
                        table.show(rows);
                        if (rows.size() == 0) {
                            pane.instead()
                                    .say(
                                            Tone.NEUTRAL,
                                            "No dependencies",
                                            "It waits for no other job, and none waits for it.");
                        }
                    });
        }
    }
}
