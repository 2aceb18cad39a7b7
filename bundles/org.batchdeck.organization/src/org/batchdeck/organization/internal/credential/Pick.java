package org.batchdeck.organization.internal.credential;

import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Snapshot;

/**
 * The credential that a request's parameters name.
 *
 * @param notices what must be said of the snapshot that it is from
 */
record Pick(Directory directory, Credential credential, List<Notice> notices) {
    static final Parameter KIND = new Parameter(
            CredentialFields.KIND, "The credential's kind, such as user or account.", Credential.USER, List.of());
    static final Parameter NAME = new Parameter(CredentialFields.NAME, "Its name.", "", List.of());
    static final List<Parameter> PARAMETERS = List.of(KIND, NAME);

    /** @throws Fault when there is none */
    static Pick of(Request request, Documents documents) {
        Cluster cluster = request.onlyCluster();
        if (NAME.in(request).isBlank()) {
            throw Fault.badInput("Name the credential with --set kind=KIND --set name=NAME.");
        }
        Snapshot snapshot = cluster.snapshot(Directory.PARTS);
        Directory directory = Directory.of(snapshot, documents, cluster);
        return new Pick(
                directory,
                directory.get(new Credential.Ref(KIND.in(request), NAME.in(request))),
                cluster.notices(snapshot, Directory.PARTS, request.zone()));
    }
}
