package org.batchdeck.connector.slurm.internal.settings;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.policy.PolicyKind;
import org.batchdeck.connector.policy.PolicySections;
import org.batchdeck.connector.setting.Property;

/** The settings of slurm.conf that decide what runs. */
public final class PolicyKeys {
    private static final List<Key> SINGLE = Stream.of(PriorityKeys.ALL, BackfillKeys.ALL, RunningKeys.ALL)
            .flatMap(List::stream)
            .toList();

    static final Key OTHER_PARAMETERS = new PolicySection(PolicySections.BACKFILL, "Main pass")
            .rest(
                    PolicySection.SCHEDULING,
                    "Other parameters",
                    SINGLE,
                    "Those that have no setting here, such as bf_hetjob_immediate.");

    static final List<Key> ALL = Stream.concat(SINGLE.stream(), Stream.of(OTHER_PARAMETERS))
            .sorted(Comparator.comparing(key -> PolicySections.ALL.indexOf(PolicySections.editorOf(key))))
            .map(PolicyKeys::explained)
            .toList();

    public static final Schema SCHEMA = new Schema(
            PolicyKind.POLICY,
            "policy",
            List.copyOf(ALL),
            Set.of(),
            PolicyGaps.reasons(),
            Map.of(
                    EditAction.Verb.CREATE,
                    "A cluster has one policy.",
                    EditAction.Verb.DELETE,
                    "A cluster has one policy."));

    private PolicyKeys() {}

    /** @param words the text of each of Slurm's words; empty for one that is not given */
    static Map<String, String> values(UnaryOperator<String> words) {
        return Key.values(ALL, ALL.stream().map(Key::word).distinct().collect(Collectors.toMap(word -> word, words)));
    }

    /** With Slurm's name for it, its range, and how it is applied, in its help. */
    private static Key explained(Key key) {
        Property.Range range = key.property().range();
        String bounds = range == null || range.most() >= Integer.MAX_VALUE
                ? ""
                : (range.least() > 1 ? ", from " + key.typed(range.least()) + " to " : ", up to ")
                        + key.typed(range.most());
        return key.as(key.property()
                .helping(key.description().help() + " " + key.title() + bounds + "; needs a "
                        + (key.route() == Key.Route.RESTART ? "restart." : "reconfigure.")));
    }
}
