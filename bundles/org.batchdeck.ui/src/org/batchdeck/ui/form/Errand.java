package org.batchdeck.ui.form;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.Fault;

/** The work behind a form. It runs in the background, and a {@link Fault} sends the user back to the form. */
@FunctionalInterface
public interface Errand {

    Result run(FormValues values, Progress progress);

    /** An errand that writes a file, and first asks if that would replace one. */
    static Errand writing(Path file, Errand write) {
        return (values, progress) -> Files.exists(file)
                ? new Result(List.of(file + " exists already."), () -> {}, Map.of("Replace It", write))
                : write.run(values, progress);
    }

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
     * @param failed whether the form is offered again, although something was run
     */
    record Result(List<String> report, Runnable effect, Map<String, Errand> sequels, boolean failed) {
        public Result(List<String> report, Runnable effect, Map<String, Errand> sequels) {
            this(report, effect, sequels, false);
        }

        public static Result closing(Runnable effect) {
            return new Result(List.of(), effect, Map.of());
        }
    }
}
