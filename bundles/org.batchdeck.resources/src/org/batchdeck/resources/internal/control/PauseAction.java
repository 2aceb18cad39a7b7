package org.batchdeck.resources.internal.control;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.KeptAction;
import org.batchdeck.connector.change.Result;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * Puts queues on the record of the {@link Pause}, or takes them off it. They go on before the first command and come off
 * only once they are seen to have changed, so a queue that was stopped is never off the record.
 *
 * @param adds false takes them off
 */
public record PauseAction(Cluster cluster, Document<Pause> document, boolean adds, Pause pause) implements KeptAction {
    private static final String KIND = "pause keep";

    record Saved(boolean adds, Pause pause) {}

    /** Lets it be undone from the audit log. */
    @Component
    public static final class Revival implements KeptAction.Reviver {
        private final Documents documents;

        @Activate
        public Revival(@Reference Documents documents) {
            this.documents = documents;
        }

        @Override
        public String kind() {
            return KIND;
        }

        @Override
        public KeptAction revive(Cluster cluster, String text) {
            Saved saved = JsonFile.fromText(text, Saved.class);
            return new PauseAction(cluster, Pause.document(documents, cluster), saved.adds(), saved.pause());
        }
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public Optional<String> saved() {
        return Optional.of(JsonFile.textOf(new Saved(adds, pause)));
    }

    @Override
    public String describe() {
        return (adds ? "Note the pause of " : "End the pause of ") + Words.some(items());
    }

    @Override
    public List<String> items() {
        return pause.names();
    }

    @Override
    public PauseAction only(List<String> some) {
        return new PauseAction(cluster, document, adds, pause.only(some));
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.QUEUES);
    }

    @Override
    public Map<String, Result> passedOver(Snapshot before) {
        return !adds
                ? Map.of()
                : pause.without(pause.unstopped(before)).names().stream()
                        .collect(Collectors.toMap(
                                name -> name,
                                name -> new Result(
                                        Result.Verdict.UNCHANGED,
                                        "Someone else has changed it, so it is no part of this pause.")));
    }

    @Override
    public List<String> warnings(Snapshot before) {
        List<String> changed = pause.without(pause.holding(before)).names();
        return adds || changed.isEmpty()
                ? List.of()
                : List.of("Changed since the pause, and so left as it is: " + Words.some(changed) + ".");
    }

    @Override
    public void keepAhead() {
        if (adds) {
            document.change(kept -> kept.with(pause));
        }
    }

    @Override
    public void withdraw() {
        if (adds) {
            document.change(kept -> kept.without(pause));
        }
    }

    @Override
    public void keep() {
        if (!adds) {
            Pause still = pause.holding(cluster.fresh(parts()));
            document.change(kept -> kept.without(pause.without(still)));
            if (!still.queues().isEmpty()) {
                throw Fault.failed("Still paused, and kept for the next resume: " + Words.some(still.names()) + ".");
            }
        }
    }

    @Override
    public List<Action> undoing(Snapshot before) {
        return List.of(new PauseAction(cluster, document, !adds, adds ? pause : pause.holding(before)));
    }
}
