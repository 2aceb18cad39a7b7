package org.batchdeck.connector.slurm.internal.credentials;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.batchdeck.connector.change.Effects;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.edit.CredentialKind;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** One action's plan in the making. */
final class Draft {
    static final String USAGE_LOST =
            "Undo brings the settings back, but not the usage that has accrued for fair share and limits.";

    final Accounting slurm;
    final Roster roster;
    final Lookups lookups;
    final Script script = new Script();
    /** What moves waiting jobs to another QoS. */
    final List<Plan.Step> moves = new ArrayList<>();

    private final List<Reversible.Back> backs = new ArrayList<>();
    private final Map<String, String> refused = new LinkedHashMap<>();
    /** The names that each warning ends with. */
    private final Map<String, Set<String>> warnings = new LinkedHashMap<>();

    Draft(Accounting slurm, Roster roster, Lookups lookups) {
        this.slurm = slurm;
        this.roster = roster;
        this.lookups = lookups;
    }

    void each(List<String> items, Consumer<String> planning) {
        for (String item : items) {
            try {
                Refusal.when(
                        !slurm.exists(), "This Slurm has no accounting database, and so no accounts, users or QoS.");
                planning.accept(item);
            } catch (Refusal refusal) {
                refused.put(item, String.valueOf(refusal.getMessage()));
            }
        }
    }

    /** The condition that keeps a command to this cluster. */
    String here() {
        return Script.naming("Cluster", slurm.cluster());
    }

    void warn(String sentence) {
        warnings.putIfAbsent(sentence, Set.of());
    }

    void warnOf(String opening, String name) {
        warnings.computeIfAbsent(opening, key -> new TreeSet<>()).add(name);
    }

    /** For deleting an account, or something in it. */
    void warnOfUsage(String account) {
        if (!warnings.containsKey(USAGE_LOST) && !lookups.isUnused(account)) {
            warn(USAGE_LOST);
        }
    }

    /** For what the database holds once for all its clusters. */
    void warnIfShared() {
        if (lookups.shared()) {
            warn("Other clusters share this database, and with it the QoS, levels, coordinators and descriptions.");
        }
    }

    void warnIfUnwritable(String name, Map<String, String> lost) {
        if (Reversible.writable(lost).size() < lost.size()) {
            warnOf("Undo cannot bring back a text with capitals, quotes or line breaks", name);
        }
    }

    void back(
            String item,
            Reversible.Stage stage,
            Schema schema,
            EditAction.Verb verb,
            String name,
            Map<String, String> values) {
        int depth = schema.kind().equals(CredentialKind.ACCOUNT) && stage == Reversible.Stage.HOLDERS
                ? roster.lineage(name).size()
                : 0;
        backs.add(new Reversible.Back(item, stage, depth, schema, verb, name, values));
    }

    /** @param edit what is really done; null for another action */
    Plan plan(@Nullable EditAction edit) {
        return new Plan(
                script.steps(slurm, moves),
                warnings.entrySet().stream()
                        .map(one -> one.getValue().isEmpty()
                                ? one.getKey()
                                : one.getKey() + ": " + Words.some(List.copyOf(one.getValue())) + ".")
                        .toList(),
                refused,
                new Effects(
                        List.of(),
                        false,
                        Map.of(),
                        Effects.Reload.NONE,
                        edit == null ? null : new Reversible(edit, List.copyOf(backs), roster),
                        List.of()));
    }
}
