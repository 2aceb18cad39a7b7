package org.batchdeck.ui;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** What the workbench remembers between runs. Only changed keys are written, so two workbenches keep each other's. */
public final class Memory implements AutoCloseable {
    private static final int FORMAT = 1;

    private final JsonFile<Saved> file;
    private final Map<String, String> values = new HashMap<>();
    private final Map<String, String> unsaved = new ConcurrentHashMap<>();
    private final ExecutorService writer = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().daemon().name("memory").factory());
    private @Nullable String trouble;

    record Saved(Map<String, String> values) {}

    public Memory(Home home) {
        file = new JsonFile<>(home.root().resolve("workbench.json"), Saved.class, FORMAT);
        try {
            values.putAll(stored());
        } catch (Fault fault) {
            trouble = fault.sentence();
        }
    }

    /** Why nothing is remembered, when the file is damaged or newer; it is then left as it is. */
    public Optional<String> trouble() {
        return Optional.ofNullable(trouble);
    }

    public String get(String key, String fallback) {
        return values.getOrDefault(key, fallback);
    }

    /** A remembered list of numbers; empty if there is none. */
    public int[] numbers(String key) {
        return Words.items(get(key, "")).stream()
                .filter(item -> item.matches("-?\\d{1,9}"))
                .mapToInt(Integer::parseInt)
                .toArray();
    }

    public void put(String key, String value) {
        if (!value.equals(values.put(key, value)) && trouble == null && !writer.isShutdown()) {
            unsaved.put(key, value);
            writer.execute(this::save);
        }
    }

    public void put(String key, int... numbers) {
        put(key, IntStream.of(numbers).mapToObj(Integer::toString).collect(Collectors.joining(",")));
    }

    /** Returns once everything is written. */
    @Override
    public void close() {
        writer.close();
    }

    private void save() {
        Map<String, String> changes = Map.copyOf(unsaved);
        if (!changes.isEmpty()) {
            try {
                Map<String, String> all = new TreeMap<>(stored());
                all.putAll(changes);
                file.write(new Saved(all));
                changes.forEach(unsaved::remove);
            } catch (Fault fault) {
                System.getLogger(Memory.class.getName()).log(System.Logger.Level.WARNING, fault.sentence());
            }
        }
    }

    private Map<String, String> stored() {
        return file.read().map(Saved::values).orElse(Map.of());
    }
}
