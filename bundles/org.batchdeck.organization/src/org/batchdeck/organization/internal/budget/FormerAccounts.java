package org.batchdeck.organization.internal.budget;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Effects;
import org.batchdeck.connector.change.Witness;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.limit.Lineage;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import org.batchdeck.organization.internal.charge.StandIns;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Remembers where each account stands, so that what a deleted one spent does not flow back into the budgets above them. */
@Component(service = Witness.class)
public final class FormerAccounts implements Witness {
    private static final String KIND = "former-account";
    private static final String PARENT = CredentialSetting.PARENT.id();
    private final Documents documents;

    @Activate
    public FormerAccounts(@Reference Documents documents) {
        this.documents = documents;
    }

    /** The present accounts, each with the deleted ones that were below it. */
    static Lineage lineage(Documents documents, Cluster cluster, List<Credential> present) {
        Map<String, Credential> all = new LinkedHashMap<>();
        accounts(present).forEach(one -> all.put(one.name(), one));
        Notes.document(documents, cluster, KIND)
                .read()
                .byName()
                .forEach((name, notes) -> all.putIfAbsent(
                        name,
                        new Credential(
                                Credential.ACCOUNT, name, Words.items(notes.getOrDefault(PARENT, "")), Map.of())));
        return new Lineage(List.copyOf(all.values()));
    }

    @Override
    public List<String> warnings(Cluster cluster, Action action, Effects effects) {
        return warnings(cluster, action, effects, List.of(action));
    }

    @Override
    public List<String> warnings(Cluster cluster, Action action, Effects effects, List<? extends Action> change) {
        boolean moves = edit(action, EditAction.Verb.MODIFY)
                .filter(edit -> edit.values().containsKey(PARENT))
                .isPresent();
        if (action.items().isEmpty()
                || (!moves && edit(action, EditAction.Verb.DELETE).isEmpty())) {
            return List.of();
        }
        List<Budget> budgets = new BudgetBook(documents, cluster)
                .all().stream()
                        .filter(budget -> budget.holder().kind().equals(Credential.ACCOUNT))
                        .toList();
        if (moves) {
            return budgets.isEmpty()
                    ? List.of()
                    : List.of(
                            "An account's past usage moves with it, from the budgets of the accounts above it to those of the new ones.");
        }
        List<String> naming = budgets.stream()
                .filter(budget -> !budget.isCredits()
                        && Stream.concat(Stream.of(budget.holder().name()), budget.fallback().stream())
                                .anyMatch(action.items()::contains))
                .map(Budget::name)
                .filter(name -> change.stream().noneMatch(other -> BudgetBook.deletes(other, name)))
                .toList();
        return naming.isEmpty()
                ? List.of()
                : List.of("These budgets stay, and still name it as their account or fallback: " + Words.some(naming)
                        + ".");
    }

    @Override
    public void saw(Cluster cluster, List<Deed> deeds, Snapshot before, Snapshot after) {
        remember(documents, cluster, before);
        remember(documents, cluster, after);
    }

    /** Keeps what charging needs of the credentials after they are gone, whoever deletes them. It writes only what is new. */
    static void remember(Documents documents, Cluster cluster, Snapshot snapshot) {
        Reading<List<Credential>> reading = snapshot.reading(Part.CREDENTIALS).orElse(null);
        if (reading == null || reading.failure() != null) {
            return;
        }
        List<Credential> present = snapshot.get(Part.CREDENTIALS);
        Document<Notes> document = Notes.document(documents, cluster, KIND);
        Notes known = document.read();
        Map<String, Map<String, String>> placed = new HashMap<>();
        accounts(present).forEach(one -> {
            String parent = one.parents().stream().findFirst().orElse("");
            if (!parent.equals(known.of(one.name()).getOrDefault(PARENT, ""))) {
                placed.put(one.name(), Map.of(PARENT, parent));
            }
        });
        if (!placed.isEmpty()) {
            document.change(notes -> notes.with(placed));
        }
        StandIns.remember(documents, cluster, present, reading.time());
    }

    private static Stream<Credential> accounts(List<Credential> all) {
        return all.stream().filter(one -> one.kind().equals(Credential.ACCOUNT));
    }

    private static Optional<EditAction> edit(Action action, EditAction.Verb verb) {
        return action instanceof EditAction edit
                        && edit.verb() == verb
                        && edit.schema().kind().id().equals(Credential.ACCOUNT)
                ? Optional.of(edit)
                : Optional.empty();
    }
}
