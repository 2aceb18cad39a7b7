package org.batchdeck.connector.gridengine.internal.credential;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.gridengine.internal.live.Commands;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;

/**
 * One type of object, fetched in as few calls as a command line allows. qconf has no way to show them all, and sends the
 * qmaster a request for each name.
 *
 * @param list the option that gives their names
 * @param show the option that gives the objects
 * @param joined whether that takes many names at once
 */
record Listing(Commands commands, String list, String show, boolean joined) {
    /** Keeps a command below the 128 KiB that it may have over SSH. */
    private static final int MOST_CHARACTERS = 80_000;

    /** qconf waits for each answer before it asks again, so a long list goes faster in parts at once. */
    private static final int AT_ONCE = 3;

    private static final int FEW = 1000;

    List<String> names() {
        return commands.names(list);
    }

    /** Without those deleted since they were listed, as Grid Engine does to automatic user records at any time. */
    List<Map<String, String>> objects(List<String> names) {
        int longest = names.stream().mapToInt(String::length).max().orElse(0) + (joined ? 1 : show.length() + 6);
        int each = Math.min(MOST_CHARACTERS / longest, Math.max(FEW, Math.ceilDiv(names.size(), AT_ONCE)));
        if (names.size() <= each) {
            return names.isEmpty() ? List.of() : some(names);
        }
        List<Callable<List<Map<String, String>>>> calls = new ArrayList<>();
        for (int from = 0; from < names.size(); from += each) {
            List<String> part = names.subList(from, Math.min(names.size(), from + each));
            calls.add(() -> some(part));
        }
        List<Map<String, String>> objects = new ArrayList<>();
        try (ExecutorService threads = Executors.newFixedThreadPool(
                AT_ONCE, Thread.ofPlatform().daemon().factory())) {
            for (Future<List<Map<String, String>>> answer : threads.invokeAll(calls)) {
                objects.addAll(answer.get());
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Fault.failed("The reading was stopped.");
        }
        return objects;
    }

    private List<Map<String, String>> some(List<String> names) {
        List<String> words = new ArrayList<>(List.of("qconf"));
        (joined ? List.of(String.join(",", names)) : names).forEach(operand -> words.addAll(List.of(show, operand)));
        StringWriter answer = new StringWriter();
        try {
            commands.transport().read(Commands.call(words), output -> output.transferTo(answer));
            return Stanzas.parse(answer.toString());
        } catch (Fault fault) {
            // qconf goes on after a name that it does not know.
            List<Map<String, String>> objects = Stanzas.parse(answer.toString());
            Set<String> missing = new HashSet<>(names);
            objects.forEach(object -> missing.remove(object.get("name")));
            if (missing.isEmpty()
                    || !fault.sentence().matches("(?s).*(is not known as a|does not exist).*")
                    || names().stream().anyMatch(missing::contains)) {
                throw fault;
            }
            return objects;
        }
    }
}
