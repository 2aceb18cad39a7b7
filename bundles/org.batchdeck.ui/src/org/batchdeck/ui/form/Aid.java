package org.batchdeck.ui.form;

import java.util.List;
import java.util.Map;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Table;
import org.jspecify.annotations.Nullable;

/** Help in filling in a form, behind a button of its own. It runs in the background, and the form stays. */
@FunctionalInterface
public interface Aid {
    /** @param values perhaps incomplete or wrong; a {@link Fault} is shown under the form */
    Advice give(FormValues values);

    /**
     * What it found.
     *
     * @param sentences shown beside the form, as is the table, which has a few rows
     * @param choices for drop-downs, by their fields' ids
     * @param values for fields, by their ids
     */
    record Advice(
            List<String> sentences,
            @Nullable Table table,
            Map<String, List<String>> choices,
            Map<String, String> values) {
        public static Advice saying(List<String> sentences, @Nullable Table table) {
            return new Advice(sentences, table, Map.of(), Map.of());
        }
    }
}
