package org.batchdeck.organization.internal.credential;

import java.util.List;
import java.util.Set;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.osgi.service.component.annotations.Component;

/** The dataset {@code credentials}. */
@Component(service = Dataset.class)
public final class CredentialsDataset extends LiveDataset<Credential> {
    public static final String ID = "credentials";

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "The users, groups, accounts and QoS.";
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.CREDENTIALS);
    }

    @Override
    protected List<Field<Credential>> fields() {
        return List.of(
                Field.of("credential", "Credential", Unit.TEXT, one -> one.ref().words()),
                Field.of("kind", "Kind", Unit.TEXT, Credential::kind),
                Field.of("name", "Name", Unit.TEXT, Credential::name),
                Field.of("parents", "Accounts", Unit.LIST, Credential::parents),
                Field.extra(Credential::settings));
    }

    @Override
    protected List<Credential> rows(Snapshot snapshot, Request oneCluster) {
        return snapshot.get(Part.CREDENTIALS);
    }
}
