package org.batchdeck.diagnostics.internal.trigger;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.edit.NoteAction;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.text.Words;

/**
 * The triggers that this home lets act or run a program, each exactly as it was then. Many can write the team's folder, so
 * nothing in it counts as consent.
 */
record Consent(Documents documents, Cluster cluster) {
    static final String KIND = "trigger-consent";
    private static final String TERMS = "terms";

    private record Terms(Map<String, String> settings) {}

    Document<Notes> document() {
        return documents.own(cluster.name(), KIND, Notes.class, 1, new Notes(Map.of()));
    }

    Action giving(Trigger trigger) {
        if (!trigger.needsConsent()) {
            throw Fault.badInput(
                    "Trigger " + trigger.name() + " neither acts nor runs a program, so it needs no consent.");
        }
        return change(
                "Allow trigger " + trigger.name() + ": " + trigger.inFull() + ", at most " + trigger.perHour()
                        + " times"
                        + (trigger.does() == Trigger.Does.ACTION ? " and on " + trigger.touch() + " jobs or nodes" : "")
                        + " an hour",
                List.of("This holds for an agent that runs with this home, until the trigger is changed."),
                trigger.name(),
                termsOf(trigger));
    }

    /** The trigger may have been deleted since. */
    Action withdrawing(String name) {
        String known = Words.choose(
                "allowed trigger", name, List.copyOf(document().read().byName().keySet()), one -> one);
        return change("Withdraw the consent to trigger " + known, List.of(), known, "");
    }

    /** Why a trigger may not do its work from this home; empty if it may. */
    Optional<String> whyNot(Trigger trigger) {
        return whyNot(trigger, document().read());
    }

    /** For a table only: a team's follower also believes what the agent has published. */
    Optional<String> whyNotAsShown(Trigger trigger) {
        return whyNot(trigger)
                .flatMap(why -> cluster.upstream().follows()
                        ? whyNot(trigger, published().read())
                        : Optional.of(why));
    }

    void publish() {
        Notes given = document().read();
        if (!published().read().equals(given)) {
            published().change(old -> given);
        }
    }

    private Document<Notes> published() {
        return Notes.document(documents, cluster, "trigger-allowed");
    }

    private static Optional<String> whyNot(Trigger trigger, Notes given) {
        String terms = given.of(trigger.name()).get(TERMS);
        return !trigger.needsConsent() || termsOf(trigger).equals(terms)
                ? Optional.empty()
                : Optional.of((terms == null ? "It is not allowed yet" : "It has changed since it was allowed")
                        + "; run \"batchdeck trigger allow " + trigger.name()
                        + "\" with the agent's account and home.");
    }

    private Action change(String words, List<String> cautions, String name, String terms) {
        Map<String, Map<String, String>> wanted = Map.of(name, Map.of(TERMS, terms));
        return new TriggerChange(
                words,
                cautions,
                new NoteAction(
                        document(),
                        new NoteAction.Change(KIND, document().read().touchedBy(wanted), wanted)));
    }

    private static String termsOf(Trigger trigger) {
        Terms terms = new Terms(Notes.valuesOf(trigger.settings()
                .only(setting -> setting != TriggerSetting.COMMENT && setting != TriggerSetting.DISABLED)));
        return Document.fingerprint(JsonFile.textOf(terms).getBytes(StandardCharsets.UTF_8));
    }
}
