package org.batchdeck.connector.change;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Shell;
import org.jspecify.annotations.Nullable;

/** The changes that wait for one cluster, in the order that they will run. They last as long as the process. */
public final class ChangeQueue {
    private final List<Waiting> waiting = new ArrayList<>();
    private long count;

    /**
     * One change. It is planned again before it runs.
     *
     * @param calls as they were planned when it was queued
     */
    public record Waiting(
            long number,
            String title,
            List<Action> actions,
            List<Call> calls,
            @Nullable String undoes) {
        /** Its commands to edit, a line each, without the privilege prefix. */
        public String text() {
            return calls.stream()
                    .map(call ->
                            call.title() == null ? Shell.quote(call.arguments()) : "# " + Words.oneLine(call.title()))
                    .collect(Collectors.joining("\n"));
        }

        public boolean privileged() {
            return calls.stream().anyMatch(Call::privileged);
        }

        public boolean typed() {
            return actions.stream().allMatch(TypedCommand.class::isInstance);
        }

        public Optional<String> whyNotEdited(Cluster cluster) {
            if (calls.stream().anyMatch(call -> call.title() != null)) {
                return Optional.of("This change edits a file, which has no command to edit.");
            }
            return actions.stream().anyMatch(KeptAction.class::isInstance)
                    ? Optional.of("A part of this change is kept by Batchdeck, and has no command to edit.")
                    : TypedCommand.whyNot(cluster);
        }
    }

    public synchronized List<Waiting> all() {
        return List.copyOf(waiting);
    }

    /** The preview itself can no longer be run. */
    public synchronized void add(Preview preview) {
        preview.spend();
        waiting.add(new Waiting(
                ++count,
                preview.describe(),
                preview.planned().stream().map(Preview.Planned::agreed).toList(),
                preview.calls(),
                preview.undoes()));
    }

    public synchronized void remove(Waiting one) {
        waiting.remove(one);
    }

    /** Puts commands in a change's place. Unless they are its own, it is then neither read back nor undone. */
    public synchronized void edit(Waiting one, String text, boolean privileged) {
        int index = indexOf(one);
        if (text.strip().equals(one.text()) && privileged == one.privileged()) {
            return;
        }
        List<TypedCommand> commands = TypedCommand.of(text, privileged).stream()
                .map(typed -> {
                    Optional<Call> same = one.calls().stream()
                            .filter(call -> call.program().equals(typed.call().program()))
                            .findFirst();
                    return typed.inPlaceOf(
                            same.orElse(one.calls().getFirst()),
                            privileged == one.privileged()
                                    ? same.map(Call::privileged).orElse(privileged)
                                    : privileged);
                })
                .toList();
        waiting.set(
                index,
                new Waiting(
                        ++count,
                        commands.size() == 1
                                ? commands.getFirst().describe()
                                : "Run " + Words.count(commands.size(), "command"),
                        List.copyOf(commands),
                        commands.stream().map(TypedCommand::call).toList(),
                        null));
    }

    /** A change leaves the queue before it runs, so that it never runs twice, and comes back only if nothing ran. */
    Outcome running(Waiting one, Supplier<Outcome> run) {
        int index;
        synchronized (this) {
            index = indexOf(one);
            waiting.remove(index);
        }
        try {
            return run.get();
        } catch (Fault fault) {
            synchronized (this) {
                waiting.add(Math.min(index, waiting.size()), one);
            }
            throw fault;
        }
    }

    private int indexOf(Waiting one) {
        int index = waiting.indexOf(one);
        if (index < 0) {
            throw Fault.failed("This queued change has been run, edited or removed in the meantime.");
        }
        return index;
    }
}
