package org.batchdeck.connector.gridengine.internal.credential;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.batchdeck.connector.gridengine.internal.schema.Attribute;
import org.batchdeck.connector.text.Words;

/** Edits a resource quota set: one of the site's, or the one that holds a user's or a project's limits. */
record QuotaEdit(Edit edit) {
    void apply() {
        String name = edit.name();
        if (edit.deletes()) {
            edit.draft().put(Type.QUOTA, name, Map.of());
            return;
        }
        QuotaSet present = QuotaSet.of(edit.now().get(Type.QUOTA, name));
        List<Rule> rules =
                edit.value(CredentialSchemas.RULES).map(QuotaSet::rules).orElse(present.rules());
        if (rules.isEmpty()) {
            throw CredentialSchemas.RULES.refusal("A quota set needs at least one.");
        }
        for (Rule rule : rules) {
            for (String resource : rule.amounts().keySet()) {
                if (!edit.now().config.complexes().isDefined(resource)) {
                    throw CredentialSchemas.RULES.refusal(
                            "There is no resource with the full name " + Words.quote(resource) + ".");
                }
            }
        }
        Optional<String> description = edit.value(CredentialSchemas.DESCRIPTION)
                .map(new Attribute(CredentialSchemas.DESCRIPTION, "description", "")::written);
        boolean taken = edit.creates() && edit.now().has(Type.QUOTA, name);
        edit.draft()
                .put(
                        Type.QUOTA,
                        name,
                        new QuotaSet(
                                        description.orElse(present.description()),
                                        !edit.flag(CredentialSchemas.DISABLED)
                                                .orElse(!edit.creates() && !present.enabled()),
                                        rules)
                                .object());
        if (taken || edit.now().holder(name).isPresent()) {
            throw new Edit.Refused("A set of this name holds the limits of a user or a project; edit those there.");
        }
    }

    void limit(Type type) {
        Directory now = edit.now();
        Map<String, String> present = now.limits(type, edit.name());
        Map<String, String> amounts = new TreeMap<>(present);
        now.counted()
                .forEach((resource, setting) -> edit.amount(setting).ifPresent(amount -> {
                    if (!amount.isEmpty() && !now.config.complexes().consumed(resource)) {
                        throw setting.refusal("This cluster does not count it; make " + resource
                                + " a consumable with qconf -mc first.");
                    }
                    amounts.put(resource, amount);
                }));
        amounts.values().removeIf(String::isEmpty);
        if (amounts.equals(present)) {
            return;
        }
        String set = Directory.own(type, edit.name());
        if (present.isEmpty() && now.has(Type.QUOTA, set)) {
            throw new Edit.Refused("The quota set " + set + " has been reshaped; edit or delete that.");
        }
        if (!set.matches("[\\w.+-]+")) {
            throw new Edit.Refused("Its name cannot be part of a quota set's; add a rule for it to a set instead.");
        }
        Rule rule = new Rule("", Map.of(type == Type.USER ? Rule.USERS : Rule.PROJECTS, edit.name()), amounts);
        edit.draft()
                .put(
                        Type.QUOTA,
                        set,
                        amounts.isEmpty() ? Map.of() : new QuotaSet("Kept by Batchdeck", true, List.of(rule)).object());
    }
}
