package org.batchdeck.connector;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Optional;
import org.batchdeck.connector.text.Words;

/**
 * A record kept as a JSON object with a {@code format} number. A newer format is refused and left untouched. The
 * record may hold text, numbers, times, enums, lists, maps and other such records.
 */
public record JsonFile<T>(Path file, Class<T> type, int format) {
    private static final String FORMAT = "format";
    private static final ObjectMapper JSON = mapper();

    /** Empty when there is no such file. */
    public Optional<T> read() {
        try {
            JsonNode tree = JSON.readTree(Files.readAllBytes(file));
            if (!(tree instanceof ObjectNode object) || !tree.path(FORMAT).isInt()) {
                throw Fault.failed(file + " is damaged: it has no format number.");
            }
            int found = object.remove(FORMAT).intValue();
            if (found > format) {
                throw Fault.failed(file + " has format " + found + ", from a newer Batchdeck; this one reads up to "
                        + format + ".");
            }
            return Optional.of(JSON.treeToValue(object, type));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (JsonProcessingException e) {
            throw Fault.failed(file + " is damaged", e);
        } catch (IOException e) {
            throw Fault.failed(file + " cannot be read", e);
        }
    }

    public void write(T value) {
        ObjectNode object = JSON.createObjectNode().put(FORMAT, format);
        object.setAll(JSON.<ObjectNode>valueToTree(value));
        WholeFile.write(file, out -> JSON.writerWithDefaultPrettyPrinter().writeValue(out, object));
    }

    /** A part of this file that was read as a tree. */
    public <V> V valueOf(JsonNode tree, Class<V> partType) {
        try {
            return JSON.treeToValue(tree, partType);
        } catch (JsonProcessingException e) {
            throw Fault.failed(file + " is damaged", e);
        }
    }

    public static JsonNode treeOf(Object value) {
        return JSON.valueToTree(value);
    }

    /** A record on one line, the same for equal records. */
    public static String textOf(Record value) {
        try {
            return JSON.writer(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS).writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(e);
        }
    }

    public static <V extends Record> V fromText(String text, Class<V> type) {
        try {
            return JSON.readValue(text, type);
        } catch (JsonProcessingException e) {
            throw Fault.failed("A recorded " + Words.id(type.getSimpleName()) + " is damaged", e);
        }
    }

    private static ObjectMapper mapper() {
        ObjectMapper mapper = new ObjectMapper();
        mapper.getFactory()
                .setStreamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(Limits.NESTING)
                        .build());
        // As a JSON number, a decimal would come back through a double.
        mapper.registerModule(new SimpleModule()
                .addSerializer(BigDecimal.class, ToStringSerializer.instance)
                .addSerializer(Instant.class, ToStringSerializer.instance)
                .addDeserializer(Instant.class, new JsonDeserializer<>() {
                    @Override
                    public Instant deserialize(JsonParser parser, DeserializationContext context) throws IOException {
                        try {
                            return Instant.parse(parser.getText());
                        } catch (DateTimeException e) {
                            throw context.weirdStringException(parser.getText(), Instant.class, "not a time");
                        }
                    }
                }));
        return mapper;
    }
}
