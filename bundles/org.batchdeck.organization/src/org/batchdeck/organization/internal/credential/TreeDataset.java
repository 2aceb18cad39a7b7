package org.batchdeck.organization.internal.credential;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.limit.JobIndex;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code credential-tree}. */
@Component(service = Dataset.class)
public final class TreeDataset extends LiveDataset<CredentialRow> {
    private final Documents documents;
    private final Balances balances;

    @Activate
    public TreeDataset(@Reference Documents documents, @Reference Balances balances) {
        this.balances = balances;
        this.documents = documents;
    }

    @Override
    public String id() {
        return "credential-tree";
    }

    @Override
    public String rowsOf() {
        return CredentialsDataset.ID;
    }

    @Override
    public String description() {
        return "The credentials, each under what it belongs to. Under an account, a user has only its use of that account.";
    }

    @Override
    public Set<Part<?>> parts() {
        return Directory.PARTS;
    }

    @Override
    public List<Preset> presets() {
        return CredentialFields.TREE_PRESETS;
    }

    @Override
    protected List<Field<CredentialRow>> fields() {
        return CredentialFields.all(CredentialFields.credential().folding());
    }

    @Override
    protected List<CredentialRow> rows(Snapshot snapshot, Request oneCluster) {
        return CredentialRow.withBalances(
                rows(Directory.of(snapshot, documents, oneCluster.onlyCluster())),
                balances.of(oneCluster.onlyCluster()));
    }

    static List<CredentialRow> rows(Directory directory) {
        Map<String, String> paths = new HashMap<>();
        UnaryOperator<String> pathOf = account -> paths.computeIfAbsent(
                account,
                key -> directory.lineage().upFrom(account).reversed().stream()
                        .map(name -> step(new Ref(Credential.ACCOUNT, name)))
                        .collect(Collectors.joining(Column.STEP)));
        List<CredentialRow> rows = new ArrayList<>();
        for (Credential one : directory.credentials()) {
            String step = step(one.ref());
            int before = rows.size();
            if (one.kind().equals(Credential.ACCOUNT)) {
                rows.add(directory.row(pathOf.apply(one.name()), one));
            } else if (one.kind().equals(Credential.USER)) {
                one.parents().stream()
                        .distinct()
                        .forEach(account -> rows.add(
                                directory.rowWithin(pathOf.apply(account) + Column.STEP + step, one, account)));
                one.reaches().stream()
                        .distinct()
                        .filter(ref -> directory
                                .find(ref)
                                .filter(TreeDataset::gathersUsers)
                                .isPresent())
                        .forEach(ref -> rows.add(directory.row(step(ref) + Column.STEP + step, one)));
            } else if (!one.parents().isEmpty()) {
                String user = directory
                        .userOf(one)
                        .map(ref -> Column.STEP + step(ref))
                        .orElse("");
                rows.add(directory.row(pathOf.apply(one.parents().getFirst()) + user + Column.STEP + step, one));
            }
            if (rows.size() == before) {
                rows.add(directory.row(step, one));
            }
        }
        Map<String, List<CredentialRow>> children =
                rows.stream().collect(Collectors.groupingBy(row -> Column.parentOf(row.label())));
        Set<String> present = rows.stream().map(CredentialRow::label).collect(Collectors.toSet());
        List<CredentialRow> ordered = new ArrayList<>(rows.size());
        rows.stream()
                .filter(row -> !present.contains(Column.parentOf(row.label())))
                .forEach(root -> descend(root, children, ordered));
        return ordered;
    }

    private static void descend(
            CredentialRow row, Map<String, List<CredentialRow>> children, List<CredentialRow> ordered) {
        ordered.add(row);
        children.getOrDefault(row.label(), List.of()).forEach(child -> descend(child, children, ordered));
    }

    /** A group or the like. One does not belong to a queue or a QoS, but may use it. */
    private static boolean gathersUsers(Credential one) {
        return one.parents().isEmpty() && (one.kind().equals(Credential.GROUP) || !JobIndex.tells(one.kind()));
    }

    private static String step(Ref ref) {
        return ref.words().replace(Column.STEP, Column.STEP.strip());
    }
}
