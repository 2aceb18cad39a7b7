package org.batchdeck.connector.dataset;

import java.util.List;
import org.batchdeck.connector.text.Words;

/**
 * A setting that a dataset takes.
 *
 * @param choices the values allowed; empty when the dataset checks the value itself
 */
public record Parameter(String id, String help, String fallback, List<String> choices) {

    /** Its value in a request. */
    public String in(Request request) {
        String value = request.settings().getOrDefault(id, fallback);
        return choices.isEmpty() ? value : Words.choose("value of " + id + " called", value, choices, choice -> choice);
    }
}
