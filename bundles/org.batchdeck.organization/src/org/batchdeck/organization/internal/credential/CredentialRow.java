package org.batchdeck.organization.internal.credential;

import java.util.List;
import java.util.Map;
import org.batchdeck.connector.limit.LimitUse;
import org.batchdeck.connector.model.Credential;
import org.jspecify.annotations.Nullable;

/**
 * A credential with all that is counted of it, since a table's getters run on the UI thread.
 *
 * @param label what tells it from the other rows
 * @param listed whether the scheduler lists it, rather than only jobs mentioning it
 * @param kept Batchdeck's notes
 * @param values what holds for it, wherever that is from
 * @param users how many belong to it, or to an account below it; null for a kind that has none
 */
record CredentialRow(
        String label,
        Credential credential,
        boolean listed,
        Map<String, String> kept,
        Map<String, String> values,
        @Nullable Integer users,
        Use use,
        @Nullable LimitUse nearest,
        Balances.@Nullable Left balance) {
    static List<CredentialRow> withBalances(List<CredentialRow> rows, Map<Credential.Ref, Balances.Left> balances) {
        return balances.isEmpty()
                ? rows
                : rows.stream()
                        .map(row -> new CredentialRow(
                                row.label,
                                row.credential,
                                row.listed,
                                row.kept,
                                row.values,
                                row.users,
                                row.use,
                                row.nearest,
                                balances.get(row.credential.ref())))
                        .toList();
    }
}
