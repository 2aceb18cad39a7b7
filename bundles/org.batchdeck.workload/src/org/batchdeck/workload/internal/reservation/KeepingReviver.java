package org.batchdeck.workload.internal.reservation;

import java.util.List;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.change.KeptAction;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Documents;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Lets a change to notes or a series be undone from the audit log. */
@Component
public final class KeepingReviver implements KeptAction.Reviver {
    private final Documents documents;

    @Activate
    public KeepingReviver(@Reference Documents documents) {
        this.documents = documents;
    }

    @Override
    public String kind() {
        return Keeping.KIND;
    }

    @Override
    public KeptAction revive(Cluster cluster, String saved) {
        Keeping.Saved it = JsonFile.fromText(saved, Keeping.Saved.class);
        return new Keeping(
                Ledger.of(documents, cluster), cluster, it.name(), it.seen(), it.wanted(), it.expected(), List.of());
    }
}
