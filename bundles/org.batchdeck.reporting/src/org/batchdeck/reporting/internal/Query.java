package org.batchdeck.reporting.internal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Words;

/** What a design's data set asks for: a dataset and its settings. */
public record Query(String dataset, Map<String, String> settings) {
    private static final Pattern PARAMETER = Pattern.compile("\\$\\{([^}]*)}");

    /**
     * From {@code usage by=user}. A value may hold {@code ${name}} for a parameter of the report, which is put in after
     * the text is split, so that it can never add a setting.
     */
    public static Query parse(String text, Map<String, String> parameters) {
        List<String> words = List.of(text.strip().split("\\s+"));
        Map<String, String> settings = new LinkedHashMap<>();
        for (String word : words.subList(1, words.size())) {
            String[] pair = word.split("=", 2);
            if (pair.length < 2) {
                throw Fault.badInput(
                        "In the query " + Words.quote(text) + ", " + Words.quote(word) + " is not KEY=VALUE.");
            }
            settings.put(pair[0], PARAMETER.matcher(pair[1]).replaceAll(match -> {
                String name = Words.choose("report parameter", match.group(1), parameters.keySet(), id -> id);
                return Matcher.quoteReplacement(parameters.get(name));
            }));
        }
        return new Query(words.getFirst(), settings);
    }
}
