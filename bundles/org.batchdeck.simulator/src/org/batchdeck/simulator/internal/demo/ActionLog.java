package org.batchdeck.simulator.internal.demo;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.simulator.internal.life.Order;

/** The orders that a home's demo has been given, one numbered file each, in the order of time. None ever changes. */
final class ActionLog {
    private static final int FORMAT = 1;
    private static final Pattern NAME = Pattern.compile("(\\d{1,9})\\.json");

    private final Path folder;
    private final JsonFile<Collected> collected;
    private final List<Order> known = new ArrayList<>();

    /** @param until the epoch second up to which history has been given out */
    record Collected(long until) {}

    ActionLog(Path demoFolder) {
        folder = new Home(demoFolder).folder("actions");
        collected = new JsonFile<>(folder.resolve("collected.json"), Collected.class, FORMAT);
    }

    /** All that any process has added so far. */
    synchronized List<Order> orders() {
        for (int last = lastNumber(); known.size() < last; ) {
            JsonFile<Order> next = file(known.size() + 1);
            known.add(next.read()
                    .orElseThrow(() -> Fault.failed(next.file() + " is missing, and the demo's state depends on it.")));
        }
        return List.copyOf(known);
    }

    /** While this runs, nobody else adds an order or settles the past. */
    <T> T locked(Supplier<T> work) {
        Path lock = folder.resolve("lock");
        // A file lock keeps other processes out, but not other threads.
        synchronized (lock.toAbsolutePath().normalize().toString().intern()) {
            try (FileChannel channel = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                channel.lock();
                return work.get();
            } catch (IOException e) {
                throw Fault.failed(lock + " cannot be locked", e);
            }
        }
    }

    /** Under the lock, and not before {@link #settledUntil}. */
    void add(Order order) {
        file(orders().size() + 1).write(order);
    }

    /** Under the lock: no order will be dated before this second. */
    void settle(long until) {
        if (until > settledUntil()) {
            collected.write(new Collected(until));
        }
    }

    /** An order dated before this second would contradict an earlier one, or history that is in a store. */
    long settledUntil() {
        List<Order> orders = orders();
        return Math.max(
                collected.read().map(Collected::until).orElse(Long.MIN_VALUE),
                orders.isEmpty() ? Long.MIN_VALUE : orders.getLast().time());
    }

    private int lastNumber() {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> NAME.matcher(String.valueOf(file.getFileName())))
                    .filter(Matcher::matches)
                    .mapToInt(name -> Integer.parseInt(name.group(1)))
                    .max()
                    .orElse(0);
        } catch (IOException e) {
            throw Fault.failed(folder + " cannot be read", e);
        }
    }

    private JsonFile<Order> file(int number) {
        return new JsonFile<>(folder.resolve(number + ".json"), Order.class, FORMAT);
    }
}
