package org.batchdeck.connector.snapshot;

import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.policy.JobPriority;
import org.batchdeck.connector.policy.Policy;
import org.batchdeck.connector.policy.Share;

/**
 * What is harmless of a policy: the settings that can hold no name, the fair-share tree, and the priorities.
 *
 * @param alias of a kind and a name
 */
record PolicyAliases(BinaryOperator<String> alias) {
    private static final Pattern AMOUNT = Pattern.compile("unlimited|(\\d+(\\.\\d+)?[dhms]? ?)++");

    SavedPolicy applyTo(SavedPolicy saved) {
        Reading<Policy> policy = Aliases.map(saved.policy(), it -> {
            Map<String, String> kept = new TreeMap<>(it.settings());
            kept.entrySet()
                    .removeIf(one -> !saved.plain().contains(one.getKey())
                            && !AMOUNT.matcher(one.getValue()).matches());
            return new Policy(kept, Map.of());
        });
        return new SavedPolicy(
                saved.driver(),
                saved.plain(),
                Objects.equals(policy.value(), saved.policy().value())
                        ? policy
                        : policy.partly("An anonymized snapshot leaves out what may hold names."),
                Aliases.map(saved.shares(), all -> all.stream().map(this::share).toList()),
                Aliases.map(
                        saved.priorities(),
                        all -> all.stream().map(this::ranked).toList()),
                saved.terms().stream().map(this::term).toList());
    }

    private Share share(Share one) {
        return new Share(
                new Credential.Ref(
                        one.holder().kind(),
                        alias.apply(one.holder().kind(), one.holder().name())),
                one.account() == null ? null : alias.apply(Credential.ACCOUNT, one.account()),
                one.shares(),
                one.target(),
                one.usage(),
                one.coreSeconds(),
                one.factor(),
                one.level(),
                one.windows());
    }

    private SavedPolicy.Ranked ranked(SavedPolicy.Ranked one) {
        return new SavedPolicy.Ranked(
                one.job(),
                one.queue() == null ? null : alias.apply(Credential.QUEUE, one.queue()),
                one.total(),
                one.terms());
    }

    /** One word that no setting weighs may be the name of a resource, such as a licence. */
    private JobPriority.Term term(JobPriority.Term one) {
        boolean ours = one.own().weight() != null
                || one.name().contains(" ")
                || one.name().equals(one.component());
        return ours
                ? one
                : new JobPriority.Term(
                        one.component(),
                        alias.apply("term", one.name()),
                        one.value(),
                        one.points(),
                        one.own(),
                        one.ofComponent());
    }
}
