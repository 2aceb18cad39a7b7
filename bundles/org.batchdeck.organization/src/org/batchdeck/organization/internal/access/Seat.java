package org.batchdeck.organization.internal.access;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.jspecify.annotations.Nullable;

/**
 * One way to submit, such as a user in one of their accounts.
 *
 * @param has what its jobs have or may choose from, by kind; a kind that is missing is not settled by it
 * @param above the accounts above its own
 * @param qos how it comes by its QoS
 * @param queues the only ones that it may use; null when it has no such list
 * @param doubtful whether its jobs have no account, on a cluster that has accounts
 */
record Seat(
        Map<String, List<String>> has,
        List<String> above,
        Grant qos,
        @Nullable Grant queues,
        boolean doubtful) {
    /**
     * Some names, and where they are listed.
     *
     * @param giver the credential that the seat has them from
     */
    record Grant(List<String> names, Ref giver, String why) {}

    Optional<Ref> account() {
        return has.getOrDefault(Credential.ACCOUNT, List.of()).stream()
                .findFirst()
                .map(name -> new Ref(Credential.ACCOUNT, name));
    }
}
