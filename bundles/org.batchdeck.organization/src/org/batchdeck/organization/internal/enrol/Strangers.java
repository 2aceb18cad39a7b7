package org.batchdeck.organization.internal.enrol;

import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Effects;
import org.batchdeck.connector.change.Witness;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Component;

/** Warns of new users who have no login. A scheduler takes any name, and a site may well register people ahead of their logins. */
@Component(service = Witness.class)
public final class Strangers implements Witness {
    @Override
    public List<String> warnings(Cluster cluster, Action action, Effects effects) {
        if (cluster.machine().isEmpty()
                || action.items().isEmpty()
                || !(action instanceof EditAction edit)
                || edit.verb() != EditAction.Verb.CREATE
                || !edit.schema().kind().id().equals(Credential.USER)) {
            return List.of();
        }
        try {
            List<String> unknown = cluster.session().unknownUsers(edit.items());
            return unknown.isEmpty()
                    ? List.of()
                    : List.of("Cluster " + cluster.name() + " has no login " + Words.some(unknown)
                            + "; without one, a user can submit nothing.");
        } catch (Fault fault) {
            return List.of("The logins are not checked. " + fault.sentence());
        }
    }

    @Override
    public void saw(Cluster cluster, List<Deed> deeds, Snapshot before, Snapshot after) {}
}
