package org.batchdeck.organization.internal.enrol;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.edit.Editing;
import org.batchdeck.connector.edit.Editors;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Words;

/** The settings that a scheduler holds for a user within each account, as Slurm does in associations. */
final class Places {
    private final Schema schema;
    private final Enrolment users;
    private final Enrolment enrolment;
    private final Map<String, Claim> claims = new LinkedHashMap<>();

    private record Claim(String user, String account, Map<String, String> values) {}

    Places(Editing editing, Enrolment users, Snapshot snapshot) {
        this.users = users;
        schema = editing.schema();
        enrolment = new Enrolment(editing, snapshot);
    }

    /** Empty where a user has all settings directly. */
    static Optional<Editing> editing(Editors editors, Cluster cluster) {
        return cluster.driver().stream()
                .flatMap(driver -> driver.schemas().stream())
                .map(Schema::kind)
                .filter(kind -> kind.placeOf("", "").isPresent())
                .findFirst()
                .map(kind -> editors.of(cluster, kind, List.of()));
    }

    boolean holds(String column) {
        return schema.setting(column).isPresent();
    }

    /**
     * Takes one line whole or not at all.
     *
     * @param named the accounts that the line names
     * @param accounts all that the user has after the lines so far
     * @throws Fault as bad input
     */
    void take(String user, List<String> named, Set<String> accounts, Map<String, String> values) {
        if (named.isEmpty() && accounts.size() != 1) {
            throw Fault.badInput("Name the account in which " + user + " gets "
                    + Words.some(values.keySet().stream().sorted().toList()) + ".");
        }
        Map<String, Claim> next = new LinkedHashMap<>();
        for (String account : named.isEmpty() ? accounts : named) {
            String name = schema.kind().placeOf(user, account).orElseThrow();
            if (!enrolment.exists(name) && users.accountsOf(user).contains(account)) {
                // To make it would open the other queues to the user.
                throw Fault.badInput(
                        "There is no " + schema.noun() + " " + name + ", only some for single queues; edit those.");
            }
            Map<String, String> all =
                    new HashMap<>(claims.get(name) instanceof Claim earlier ? earlier.values() : Map.of());
            values.forEach((id, value) -> {
                Setting setting = schema.setting(id).orElseThrow();
                if (all.put(id, value) instanceof String earlier && !setting.same(earlier, value)) {
                    throw setting.refusal("An earlier line gives " + name + " another value.");
                }
            });
            next.put(name, new Claim(user, account, all));
        }
        claims.putAll(next);
    }

    /** Ends the taking. A place counts only if its user is going to have that account. */
    void settle(BiPredicate<String, String> isMember) {
        claims.forEach((name, claim) -> {
            if (isMember.test(claim.user(), claim.account())
                    && (enrolment.exists(name)
                            || claim.values().values().stream().anyMatch(value -> !value.isEmpty()))) {
                enrolment.want(name, claim.values(), List.of());
            }
        });
    }

    /** Each under the name of its place. */
    List<Enrolment.Difference> differences() {
        return enrolment.differences();
    }

    /** Any other name is a user's own. */
    String userOf(String name) {
        return claims.get(name) instanceof Claim claim ? claim.user() : name;
    }

    /** They follow the users' own, which make the new places. */
    List<Action> actions() {
        return enrolment.actions();
    }
}
