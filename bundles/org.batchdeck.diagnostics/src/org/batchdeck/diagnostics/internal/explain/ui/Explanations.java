package org.batchdeck.diagnostics.internal.explain.ui;

import java.time.Instant;
import java.util.List;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.text.Words;
import org.batchdeck.diagnostics.internal.explain.Explainer;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.EditorPage;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Strokes;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** A page of the job editor, and an offer on a job's row. */
public final class Explanations {
    private Explanations() {}

    @Component(service = EditorPage.class)
    public static final class Page implements EditorPage {
        private final Explainer explainer;

        @Activate
        public Page(@Reference Explainer explainer) {
            this.explainer = explainer;
        }

        @Override
        public String dataset() {
            return "job";
        }

        @Override
        public String title() {
            return "Explanation";
        }

        @Override
        public int order() {
            return 1;
        }

        @Override
        public void create(Composite parent, Desk desk, Subject subject) {
            String ended = subject.settings().getOrDefault("ended", "");
            new ExplanationPanel(
                    parent,
                    desk,
                    explainer,
                    subject.settings().getOrDefault("id", ""),
                    ended.isEmpty() ? null : Instant.parse(ended));
        }
    }

    abstract static class Offering implements RowActions {
        private static final int WIDTH_IN_LINES = 44;
        private static final int HEIGHT_IN_LINES = 32;

        private final Explainer explainer;
        private final String dataset;

        Offering(Explainer explainer, String dataset) {
            this.explainer = explainer;
            this.dataset = dataset;
        }

        @Override
        public String dataset() {
            return dataset;
        }

        @Override
        public List<Offer> on(Table rows, Desk desk) {
            return rows.size() != 1
                    ? List.of()
                    : List.of(new Offer(
                            "Explain",
                            null,
                            shell -> open(
                                    shell,
                                    desk,
                                    String.valueOf(rows.value(0, "id")),
                                    rows.value(0, "state") instanceof JobState state && state.ended()
                                            ? (Instant) rows.value(0, "end")
                                            : null)));
        }

        private void open(Shell parent, Desk desk, String job, @Nullable Instant ended) {
            Shell shell = Look.on(Ink.SURFACE, new Shell(parent, SWT.DIALOG_TRIM | SWT.RESIZE));
            shell.setText("Explanation of Job " + Words.oneLine(job));
            FillLayout layout = new FillLayout();
            layout.marginWidth = 12;
            layout.marginHeight = 12;
            shell.setLayout(layout);
            new ExplanationPanel(shell, desk, explainer, job, ended);
            // An id means nothing in another cluster.
            desk.on(Desk.Change.CLUSTER, shell, () -> desk.later(shell, shell::close));
            Rectangle around = parent.getBounds();
            int width = Math.min(around.width, WIDTH_IN_LINES * Strokes.lineHeight(shell));
            int height = Math.min(around.height, HEIGHT_IN_LINES * Strokes.lineHeight(shell));
            shell.setBounds(
                    around.x + (around.width - width) / 2, around.y + (around.height - height) / 3, width, height);
            shell.open();
        }
    }

    @Component(service = RowActions.class)
    public static final class Queued extends Offering {
        @Activate
        public Queued(@Reference Explainer explainer) {
            super(explainer, "jobs");
        }
    }

    @Component(service = RowActions.class)
    public static final class Finished extends Offering {
        @Activate
        public Finished(@Reference Explainer explainer) {
            super(explainer, "finished-jobs");
        }
    }
}
