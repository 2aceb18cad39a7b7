package org.batchdeck.diagnostics.internal.alert;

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
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * Changes some of a team's {@link Decisions}.
 *
 * @param before those that it touches, as they were seen; it is refused if someone has changed them since
 * @param after what they become; one that is left out is removed
 */
public record Decide(Document<Decisions> document, String kind, String describe, Decisions before, Decisions after)
        implements KeptAction {
    static final String ALERTS = "alert handle";
    static final String RULES = "rule modify";

    record Saved(String describe, Decisions before, Decisions after) {}

    /** Lets it be undone from the audit log. */
    abstract static class Revival implements KeptAction.Reviver {
        private final Documents documents;

        Revival(Documents documents) {
            this.documents = documents;
        }

        @Override
        public KeptAction revive(Cluster cluster, String text) {
            Saved saved = JsonFile.fromText(text, Saved.class);
            return new Decide(Decisions.of(documents, cluster), kind(), saved.describe, saved.before, saved.after);
        }
    }

    @Component(service = KeptAction.Reviver.class)
    public static final class OfAlerts extends Revival {
        @Activate
        public OfAlerts(@Reference Documents documents) {
            super(documents);
        }

        @Override
        public String kind() {
            return ALERTS;
        }
    }

    @Component(service = KeptAction.Reviver.class)
    public static final class OfRules extends Revival {
        @Activate
        public OfRules(@Reference Documents documents) {
            super(documents);
        }

        @Override
        public String kind() {
            return RULES;
        }
    }

    @Override
    public Optional<String> saved() {
        return Optional.of(JsonFile.textOf(new Saved(describe, before, after)));
    }

    @Override
    public List<String> items() {
        return List.copyOf(before.with(after).keys());
    }

    @Override
    public Decide only(List<String> some) {
        return new Decide(document, kind, describe, before.only(some::contains), after.only(some::contains));
    }

    @Override
    public Map<String, Result> passedOver(Snapshot snapshot) {
        Decisions now = document.read();
        return items().stream()
                .filter(item -> now.only(item::equals).equals(after.only(item::equals)))
                .collect(Collectors.toMap(
                        item -> item, item -> new Result(Result.Verdict.UNCHANGED, "It is so already.")));
    }

    @Override
    public void keep() {
        Set<String> items = Set.copyOf(items());
        document.change(kept -> {
            if (!kept.only(items::contains).equals(before)) {
                throw Fault.failed("Someone has changed " + Words.some(items()) + " meanwhile; look again.");
            }
            return kept.only(key -> !items.contains(key)).with(after);
        });
    }

    @Override
    public List<Action> undoing(Snapshot snapshot) {
        return List.of(new Decide(document, kind, "Take back: " + describe, after, before));
    }
}
