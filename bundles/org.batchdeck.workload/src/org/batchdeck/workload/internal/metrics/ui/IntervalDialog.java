package org.batchdeck.workload.internal.metrics.ui;

import java.util.List;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.usage.IntervalAction;
import org.batchdeck.ui.form.ChangeDialog;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.eclipse.swt.widgets.Shell;

/** Asks how often some jobs are to be sampled. */
public final class IntervalDialog {
    private IntervalDialog() {}

    public static void open(Shell shell, ChangeDialog dialog, Documents documents, List<String> ids) {

        FormField every = FormField.of(
                        FormField.Kind.TEXT,
                        JobSetting.SAMPLE_EVERY.id(),
                        "Sample every",
                        "Such as 1m30s, or default for 20s.")
                .offering(List.of("5s", "20s", "1m30s", "10m", IntervalAction.DEFAULT))
                .checkedBy(IntervalAction::seconds)
                .mandatory();
        FormDialog.open(
                shell,
                dialog.desk(),
                "Sample " + Words.named("job", ids),
                "On cluster " + dialog.cluster().name()
                        + ". A job with an interval of its own is sampled before the others.",
                List.of(every),
                "Continue",
                (values, progress) -> dialog.plan(
                        List.of(IntervalAction.of(
                                documents,
                                dialog.cluster(),
                                ids,
                                IntervalAction.seconds(
                                        values.optional(every.id()).orElse("")))),
                        progress));
    }
}
