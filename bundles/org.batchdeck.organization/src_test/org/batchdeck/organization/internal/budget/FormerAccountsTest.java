package org.batchdeck.organization.internal.budget;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.transport.LocalTransport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FormerAccountsTest {
    @Test
    void aDeletedAccountStaysBelowItsParentUntilItsNameIsTakenAgain(@TempDir Path home) {
        Documents documents = new Documents(new Home(home));
        Cluster cluster = new Cluster(new Profile("alpha", null, null), null, new LocalTransport(null));
        Credential lab = account("lab", "science");
        Snapshot before = Snapshot.EMPTY.with(
                Part.CREDENTIALS,
                Reading.of(List.of(lab, account("course", "lab"), account("thesis", "course")), Instant.EPOCH));
        Snapshot after = Snapshot.EMPTY.with(Part.CREDENTIALS, Reading.of(List.of(lab), Instant.EPOCH));

        // Nobody sees the deletion itself.
        FormerAccounts.remember(documents, cluster, before);
        FormerAccounts.remember(documents, cluster, after);

        assertThat(FormerAccounts.lineage(documents, cluster, List.of(lab)).upFrom("thesis"))
                .containsExactly("thesis", "course", "lab", "science");
        assertThat(FormerAccounts.lineage(documents, cluster, List.of(lab, account("thesis", "arts")))
                        .upFrom("thesis"))
                .containsExactly("thesis", "arts");
    }

    private static Credential account(String name, String parent) {
        return new Credential(Credential.ACCOUNT, name, List.of(parent), Map.of());
    }
}
