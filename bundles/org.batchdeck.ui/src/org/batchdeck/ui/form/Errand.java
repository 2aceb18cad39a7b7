package org.batchdeck.ui.form;

import java.util.List;
import java.util.Map;
import org.batchdeck.connector.Fault;

/** The work behind a form. It runs in the background, and a {@link Fault} sends the user back to the form. */
@FunctionalInterface
public interface Errand {

    Result run(FormValues values, Progress progress);

    /** Tells how far the work has come. Both methods throw once the user has cancelled, which ends the work. */
    interface Progress {
        void at(String words);

        /** To be called before anything is changed. Until then, cancelling closes the dialog at once; after it, not at all. */
        void committing(String words);
    }

    /**
     * What came of it.
     *
     * @param report shown in place of the form; with no lines, the dialog just closes
     * @param effect runs on the UI thread
     * @param sequels further steps, offered as buttons by their labels
     */
    record Result(List<String> report, Runnable effect, Map<String, Errand> sequels) {
        public static Result closing(Runnable effect) {
            return new Result(List.of(), effect, Map.of());
        }
    }
}
