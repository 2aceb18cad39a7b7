package org.batchdeck.organization.internal.access;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.model.Credential;

/**
 * Who may use a queue or a QoS. Those for whom it depends are counted apart.
 *
 * @param rule the queue's lists; empty for a QoS
 */
record Audience(Credential.Ref target, String rule, List<String> accounts, int users, int perhaps) {
    static List<Audience> of(Rights rights) {
        return Stream.concat(rights.of(Credential.QUEUE).stream(), rights.of(Credential.QOS).stream())
                .map(one -> of(rights, one.ref()))
                .toList();
    }

    private static Audience of(Rights rights, Credential.Ref target) {
        List<Reach.Step> steps = Reach.of(rights, target, Set.of(Reach.Side.REACHED_BY));
        Map<String, Verdict> users = steps.stream()
                .filter(step -> step.from().kind().equals(Credential.USER))
                .collect(Collectors.toMap(step -> step.from().name(), Reach.Step::verdict, Verdict::orBetter));
        int sure = (int) users.values().stream()
                .filter(verdict -> verdict.state() == Verdict.State.ALLOWED)
                .count();
        return new Audience(
                target,
                target.kind().equals(Credential.QUEUE) ? Reach.summary(rights, target) : "",
                steps.stream()
                        .map(Reach.Step::from)
                        .filter(ref -> ref.kind().equals(Credential.ACCOUNT))
                        .map(Credential.Ref::name)
                        .toList(),
                sure,
                users.size() - sure);
    }
}
