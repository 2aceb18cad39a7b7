package org.batchdeck.connector.gridengine.internal.credential;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.gridengine.internal.admin.Qconf;
import org.batchdeck.connector.gridengine.internal.admin.Steps;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.gridengine.internal.schema.Attribute;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;

/** One item's edit as it is drafted, with what all kinds of credential have in common. */
record Edit(EditAction action, String name, Draft draft, Steps steps) {
    static final String STILL_NAMED = "Grid Engine refuses to delete what is still named by %s.";

    /** Turns down one item, and leaves the others. */
    static final class Refused extends RuntimeException {
        private static final long serialVersionUID = 1;

        Refused(String why) {
            super(why);
        }
    }

    void apply() {
        if (creates()
                && Qconf.checked(name).startsWith(Directory.OWN)
                && !action.schema().kind().id().equals(CredentialSchemas.QUOTA)) {
            throw Fault.badInput("Names that start with " + Directory.OWN + " are Batchdeck's own.");
        }
        switch (action.schema().kind().id()) {
            case Credential.USER, Credential.GROUP -> new MemberEdit(this).apply();
            case Credential.ACCOUNT -> new ProjectEdit(this).apply();
            case CredentialSchemas.QUOTA -> new QuotaEdit(this).apply();
            default -> new ListEdit(this).apply();
        }
    }

    Directory now() {
        return draft.now;
    }

    boolean creates() {
        return action.verb() == EditAction.Verb.CREATE;
    }

    boolean deletes() {
        return action.verb() == EditAction.Verb.DELETE;
    }

    /** Deleting unsets everything. */
    Optional<String> value(Setting setting) {
        return deletes() ? Optional.of("") : action.value(setting);
    }

    Optional<Boolean> flag(Setting setting) {
        return value(setting).map(ValueForm.YES::equals);
    }

    /** @throws Fault when one would be read as no name */
    Optional<List<String>> names(Setting setting) {
        Optional<List<String>> names = value(setting).map(Words::items);
        names.stream()
                .flatMap(List::stream)
                .filter(one -> one.equalsIgnoreCase(Directory.NONE) || one.equals("@"))
                .findFirst()
                .ifPresent(one -> {
                    throw setting.refusal("Grid Engine does not take " + Words.quote(one) + " as a name.");
                });
        return names;
    }

    /** @throws Fault when one of the names is not of what the setting takes. qconf -au would create it. */
    Optional<List<String>> known(Setting setting, String noun, Predicate<String> exists) {
        Optional<List<String>> names = names(setting);
        List<String> unknown =
                names.stream().flatMap(List::stream).filter(exists.negate()).toList();
        if (!unknown.isEmpty()) {
            throw setting.refusal("There is no " + noun + " " + Words.some(unknown) + ".");
        }
        return names;
    }

    /** The lines for shares, tickets and the default project that it sets. */
    Map<String, String> attributes() {
        Map<String, String> lines = Attribute.lines(CredentialSchemas.ATTRIBUTES, action);
        List.of(CredentialSchemas.SHARE, CredentialSchemas.TICKETS).forEach(this::amount);
        if (!lines.getOrDefault("fshare", "0").equals("0")
                && Objects.equals(Amounts.number(now().global.get("weight_tickets_functional")), 0.0)) {
            steps.warn("Shares have no effect while the scheduler's %s is 0.", List.of("weight_tickets_functional"));
        }
        return lines;
    }

    Optional<String> amount(Setting setting) {
        return value(setting).map(value -> Attribute.within(setting, value));
    }

    /** Warns of the site's quota rules that name what is deleted. */
    void warnOfRules(String keyword, String entry) {
        steps.warn(
                "These quota sets name what is deleted, and stay as they are: %s.",
                now().all(Type.QUOTA).entrySet().stream()
                        .filter(set -> !set.getKey().startsWith(Directory.OWN)
                                && set.getValue().getOrDefault("limit", "").contains(entry)
                                && QuotaSet.of(set.getValue()).rules().stream()
                                        .flatMap(rule -> rule.entries(keyword).stream())
                                        .anyMatch(List.of(entry, "!" + entry)::contains))
                        .map(Map.Entry::getKey)
                        .toList());
    }

    /** The queues that name it in one of these attributes, for any host. */
    List<String> queuesNaming(String... keys) {
        return now().config.queues().entrySet().stream()
                .filter(queue -> Stream.of(keys)
                        .flatMap(key -> Stanzas.variants(queue.getValue().getOrDefault(key, "")).stream())
                        .anyMatch(list -> Stanzas.items(list).contains(name)))
                .map(queue -> "queue " + queue.getKey())
                .sorted()
                .toList();
    }

    void warnOfUse(Collection<String> users) {
        steps.warn(STILL_NAMED, users);
    }
}
