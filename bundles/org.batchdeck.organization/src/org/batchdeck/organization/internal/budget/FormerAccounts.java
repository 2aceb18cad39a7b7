package org.batchdeck.organization.internal.budget;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Effects;
import org.batchdeck.connector.change.Witness;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import org.batchdeck.organization.internal.credential.Lineage;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Remembers where deleted accounts stood, so that what they spent does not flow back into the budgets above them. */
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
                .toList();
        return naming.isEmpty()
                ? List.of()
                : List.of("These budgets stay, and still name it as their account or fallback: " + Words.some(naming)
                        + ".");
    }

    @Override
    public void saw(Cluster cluster, List<Deed> deeds, Snapshot before, Snapshot after) {
        if (after.find(Part.CREDENTIALS).isEmpty()) {
            return;
        }
        Set<String> left =
                accounts(after.get(Part.CREDENTIALS)).map(Credential::name).collect(Collectors.toSet());
        Map<String, Map<String, String>> gone = accounts(
                        before.find(Part.CREDENTIALS).orElse(List.of()))
                .filter(one -> !left.contains(one.name()) && !one.parents().isEmpty())
                .collect(Collectors.toMap(
                        Credential::name, one -> Map.of(PARENT, one.parents().getFirst())));
        if (!gone.isEmpty()) {
            Notes.document(documents, cluster, KIND).change(notes -> notes.with(gone));
        }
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
