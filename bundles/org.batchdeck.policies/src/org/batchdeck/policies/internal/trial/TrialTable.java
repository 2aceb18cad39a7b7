package org.batchdeck.policies.internal.trial;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.setting.Setting;

/** The tables of an experiment. Each is a dataset, and a choice of {@code simulate --show}. */
public enum TrialTable {
    METRICS("simulation", "One row of metrics from a replay of past jobs under a policy.", ""),
    COMPARISON(
            "what-if",
            "The metrics of a replay under the current and the edited policy, side by side.",
            "label current edited difference change verdict"),
    WINNERS(
            "what-if-winners",
            "Who waits less under the edited policy and who more, by account, user and job size.",
            "verdict edited-jobs current-wait-mean edited-wait-mean wait-change current-bounded-slowdown-mean edited-bounded-slowdown-mean"),
    FIDELITY(
            "what-if-fidelity",
            "How far the replay of the current policy is from what really happened.",
            "label real replay difference change"),
    UNMODELLED("what-if-unmodelled", "The settings, limits and reservations that a replay passes over.", ""),
    SERIES(
            "what-if-series",
            "The queue and the nodes' utilization over time, under the current and the edited policy.",
            "current-waiting edited-waiting current-utilization edited-utilization current-cpu-used-standard-deviation edited-cpu-used-standard-deviation"),
    SWEEP(
            "what-if-sweep",
            "A replay for each combination of some settings' values, with the best trade-offs marked.",
            "settings best " + Yardstick.MAIN + " " + Yardstick.UNSERVED),
    EDITS("what-if-edits", "The settings of a replay, without and with the edit.", ""),
    SETTINGS("what-if-settings", "What can be set in a replay.", "");

    private final String dataset;
    private final String description;
    private final String summary;

    TrialTable(String dataset, String description, String summary) {
        this.dataset = dataset;
        this.description = description;
        this.summary = summary;
    }

    /** The id of its dataset. */
    public String dataset() {
        return dataset;
    }

    String description() {
        return description;
    }

    public List<Preset> presets() {
        return summary.isEmpty() ? List.of() : List.of(Preset.of("Summary", summary));
    }

    /** It may take minutes. */
    public Table of(Experiment experiment) {
        if ((this == COMPARISON || this == WINNERS) && !experiment.isEdited()) {
            throw Fault.badInput(
                    "Nothing is edited, so there is nothing to compare; use --set backfill=none with simulate, or --set edit=backfill=none with a dataset.");
        }
        Table table = switch (this) {
            case METRICS -> metrics(experiment);
            case COMPARISON -> Comparisons.ofEdit(experiment);
            case WINNERS -> Winners.table(experiment);
            case FIDELITY -> Comparisons.ofReality(experiment);
            case UNMODELLED -> unmodelled(experiment);
            case SERIES -> Course.table(experiment);
            case SWEEP -> Sweep.table(experiment);
            case EDITS -> experiment.editsTable();
            case SETTINGS -> settings(experiment);
        };
        return this == SETTINGS ? table : table.noting(experiment.notices());
    }

    private static Table metrics(Experiment experiment) {
        List<Scores> scores = experiment.score(List.of(experiment.edited()), true);
        return Table.of(Scores.<Scores>fields(row -> row), scores)
                .noting(scores.getFirst().notices());
    }

    private static Table unmodelled(Experiment experiment) {
        Map<String, String> why = new LinkedHashMap<>();
        experiment
                .withoutEffect()
                .forEach(key -> why.put(key, "Its edit changes nothing that the simulator models under this policy."));
        experiment
                .unmodelled(false)
                .forEach(it -> why.put(it, "It is in force, and the simulator has nothing for it."));
        experiment
                .unmodelled(true)
                .forEach(it -> why.putIfAbsent(it, "It is edited, and the simulator has nothing for it."));
        experiment.current().plant().unmodelled().forEach(it -> why.put(it, "The replay does not enforce it."));
        return Table.of(
                List.<Field<Map.Entry<String, String>>>of(
                        Field.of("setting", "Setting", Unit.TEXT, Map.Entry::getKey),
                        Field.of("why", "Why", Unit.TEXT, Map.Entry::getValue)),
                List.copyOf(why.entrySet()));
    }

    private static Table settings(Experiment experiment) {
        return Table.of(
                List.<Field<Setting>>of(
                        Field.of("key", "Key", Unit.TEXT, Setting::id),
                        Field.of(
                                "section",
                                "Section",
                                Unit.TEXT,
                                it -> it.description().section()),
                        Field.of(
                                "value",
                                "Value",
                                Unit.TEXT,
                                it -> it.description().choices().isEmpty()
                                        ? it.description().form().placeholder()
                                        : String.join("|", it.description().choices())),
                        Field.of(
                                "help",
                                "Help",
                                Unit.TEXT,
                                it -> it.description().label() + ": "
                                        + it.description().help())),
                experiment.keys().all());
    }
}
