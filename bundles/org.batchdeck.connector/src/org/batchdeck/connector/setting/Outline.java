package org.batchdeck.connector.setting;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Moments;
import org.batchdeck.connector.text.Words;

/**
 * A filled form, as JSON text that can be kept on any machine.
 *
 * @param typed as they were typed, so that {@code +2h} stays relative
 * @param <K> the settings' enum
 */
public record Outline<K extends Enum<K> & Setting>(String author, Instant saved, Map<K, String> typed) {
    /** In characters. It travels as one argument of a command. */
    public static final int LONGEST = 32_768;

    private static final int FORMAT = 1;

    public Outline {
        Map<K, String> given = new TreeMap<>(typed);
        given.values().removeIf(String::isEmpty);
        typed = Collections.unmodifiableMap(given);
    }

    /**
     * Anyone may have written the text, so each value is checked as if it had just been typed.
     *
     * @throws Fault saying what is wrong with it
     */
    public static <K extends Enum<K> & Setting> Outline<K> parse(String text, Class<K> settings, ZonedDateTime now) {
        JsonNode tree = tree(text);
        if (!tree.path("format").isInt()
                || (tree.path("format").intValue() <= FORMAT
                        && !tree.path("values").isObject())) {
            throw Fault.badInput("It lacks a format number or values.");
        }
        if (tree.path("format").intValue() > FORMAT) {
            throw Fault.badInput("It is from a newer Batchdeck.");
        }
        Map<K, String> typed = new EnumMap<>(settings);
        for (Map.Entry<String, JsonNode> value : tree.path("values").properties()) {
            K setting = Words.choose("setting", value.getKey(), settings);
            if (!value.getValue().isTextual() && !value.getValue().isIntegralNumber()) {
                throw setting.refusal("Its value must be text in quotes.");
            }
            typed.put(setting, value.getValue().asText());
        }
        Settings.typed(typed, now);
        return new Outline<>(
                Words.oneLine(tree.path("author").asText()),
                Moments.parse(tree.path("saved").asText(), now),
                typed);
    }

    /** In ASCII alone, so that no machine's locale can change it on its way. */
    public String text() {
        ObjectMapper json = new ObjectMapper();
        ObjectNode tree = json.createObjectNode()
                .put("format", FORMAT)
                .put("author", author)
                .put("saved", saved.toString());
        ObjectNode values = tree.putObject("values");
        typed.forEach((setting, value) -> values.put(setting.id(), value));
        try {
            return bounded(json.writerWithDefaultPrettyPrinter()
                            .with(JsonGenerator.Feature.ESCAPE_NON_ASCII)
                            .writeValueAsString(tree)
                    + "\n");
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }

    private static JsonNode tree(String text) {
        try {
            return new ObjectMapper()
                    .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
                    .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(bounded(text).replaceFirst("^\\x{FEFF}", ""));
        } catch (JsonProcessingException e) {
            throw Fault.badInput("It is not well-formed JSON"
                    + (e.getLocation() == null
                            ? "."
                            : ", at line " + e.getLocation().getLineNr() + "."));
        }
    }

    private static String bounded(String text) {
        if (text.length() > LONGEST) {
            throw Fault.badInput("An outline can have at most " + Words.count(LONGEST, "character") + ".");
        }
        return text;
    }
}
