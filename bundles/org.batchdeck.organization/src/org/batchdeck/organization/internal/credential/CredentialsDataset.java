package org.batchdeck.organization.internal.credential;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code credentials}. */
@Component(service = Dataset.class)
public final class CredentialsDataset extends LiveDataset<CredentialRow> {
    public static final String ID = "credentials";

    private final Documents documents;
    private final Balances balances;

    @Activate
    public CredentialsDataset(@Reference Documents documents, @Reference Balances balances) {
        this.balances = balances;
        this.documents = documents;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "The users, groups, accounts, queues, QoS and the scheduler's own kinds, with their settings and use.";
    }

    @Override
    public Set<Part<?>> parts() {
        return Directory.PARTS;
    }

    @Override
    public List<Preset> presets() {
        return CredentialFields.PRESETS;
    }

    @Override
    public Optional<Subject> subjectOf(Table row) {
        return Optional.of(new Credential.Ref(
                        String.valueOf(row.value(0, CredentialFields.KIND)),
                        String.valueOf(row.value(0, CredentialFields.NAME))))
                .filter(ref -> !ref.equals(Siblings.OTHERS))
                .map(CredentialDataset::subject);
    }

    @Override
    protected List<Field<CredentialRow>> fields() {
        return CredentialFields.all(CredentialFields.credential());
    }

    @Override
    protected List<CredentialRow> rows(Snapshot snapshot, Request oneCluster) {
        Directory directory = Directory.of(snapshot, documents, oneCluster.onlyCluster());
        return CredentialRow.withBalances(
                directory.credentials().stream().map(directory::row).toList(), balances.of(oneCluster.onlyCluster()));
    }
}
