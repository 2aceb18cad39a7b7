package org.batchdeck.connector.slurm.internal.settings;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;

/** Changes the policy: cluster-wide settings that must also suit each other. */
record PolicyEdit(ControllerEdit plain) implements Edit {
    /** The half-life and its absence are one word of Slurm's, so an edit of either is read back and undone with the other. */
    static PolicyEdit of(Site site, EditAction asked, Snapshot before) {
        Map<String, String> values = new HashMap<>(asked.values());
        boolean never = asked.value(PriorityKeys.NEVER_DECAYS).equals(Optional.of(ValueForm.YES));
        if (never
                && !PriorityKeys.HALF_LIFE.same(
                        asked.value(PriorityKeys.HALF_LIFE).orElse(""), "")) {
            throw PriorityKeys.HALF_LIFE.refusal("Usage that never decays has none.");
        }
        if (never || asked.value(PriorityKeys.HALF_LIFE).isPresent()) {
            values.putIfAbsent((never ? PriorityKeys.HALF_LIFE : PriorityKeys.NEVER_DECAYS).id(), "");
        }
        return new PolicyEdit(new ControllerEdit(
                PolicyKeys.ALL,
                site,
                new EditAction(asked.schema(), asked.verb(), asked.items(), values, asked.expected()),
                before));
    }

    @Override
    public EditAction action() {
        return plain.action();
    }

    @Override
    public Set<Key.Route> routes() {
        return plain.routes();
    }

    @Override
    public List<Plan.Step> commands() {
        for (Key rest : List.of(PolicyKeys.OTHER_PARAMETERS, PriorityKeys.OTHER_RESOURCES)) {
            for (String item : Words.items(after(rest))) {
                for (Key key : Key.touched(PolicyKeys.ALL, action())) {
                    if (key.word().equals(rest.word())
                            && key.option() instanceof Option.Named named
                            && named.owns(item)
                            && !key.same(after(key), "")) {
                        throw key.refusal("Take " + item + " out of "
                                + Words.quote(rest.description().label()) + " to set it.");
                    }
                }
            }
        }
        return plain.commands();
    }

    @Override
    public Map<String, Set<String>> file(SlurmConf conf) {
        boolean decayed = decays(conf);
        Map<String, Set<String>> lacking = plain.file(conf);
        String reset = conf.global(PriorityKeys.RESET.word());
        // With no decay, Slurm starts only if the file says in so many words that usage is never reset.
        if (!decays(conf) && reset.isEmpty()) {
            conf.setGlobal(PriorityKeys.RESET.word(), "NONE");
        } else if (!decayed && decays(conf) && reset.equalsIgnoreCase("NONE")) {
            conf.setGlobal(PriorityKeys.RESET.word(), "");
        }
        return lacking;
    }

    @Override
    public Optional<String> hazard(SlurmConf conf) {
        return new PolicyHazards(plain.site(), conf).first();
    }

    @Override
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>(plain.warnings());
        if (routes().containsAll(Set.of(Key.Route.RESTART, Key.Route.RECONFIGURE))) {
            warnings.add("The other settings wait for that restart too.");
        }
        if (after(PriorityKeys.RESET).equals("now")) {
            warnings.add("With PriorityUsageResetPeriod=NOW, this sets all usage to 0, which no undo brings back.");
        }
        if (touches(List.of(PriorityKeys.HALF_LIFE, PriorityKeys.NEVER_DECAYS, PriorityKeys.RESET))) {
            warnings.add("The usage that counts against limits such as GrpTRESMins decays and is reset in the same way"
                    + (after(PriorityKeys.NEVER_DECAYS).equals(ValueForm.YES)
                                    && after(PriorityKeys.RESET).equals("none")
                            ? ": from now on, never."
                            : "."));
        }
        if (touches(PriorityKeys.ALL)
                && action().value(PriorityKeys.TYPE).isEmpty()
                && after(PriorityKeys.TYPE).equals("basic")) {
            warnings.add("This has no effect while the priority is basic.");
        }
        if (touches(List.of(PriorityKeys.AGE, PriorityKeys.FAIR_SHARE))
                && !plain.site().setting("AccountingStorageType").contains("slurmdbd")) {
            warnings.add("Without accounting, Slurm gives no points for age or fair share.");
        }
        if (touches(PriorityKeys.FACTORS)
                && PriorityKeys.FACTORS.stream().mapToLong(this::number).sum() > PolicySection.WORD) {
            warnings.add(
                    "The weights add up to more than a priority holds, so the highest priorities may come out equal.");
        }
        BackfillKeys.DEPTHS_WITHIN.stream()
                .filter(key -> touches(List.of(key, BackfillKeys.DEPTH)) && number(key) >= number(BackfillKeys.DEPTH))
                .forEach(key -> warnings.add(key.title() + " is not below bf_max_job_test, and so limits nothing."));
        return warnings;
    }

    private boolean touches(List<Key> keys) {
        return !Key.touched(keys, action()).isEmpty();
    }

    private long number(Key key) {
        return Long.parseLong(after(key));
    }

    private String after(Key key) {
        String value = action().value(key)
                .orElseGet(() -> plain.before().get(Part.POLICY).settings().getOrDefault(key.id(), ""));
        return value.isEmpty() ? key.usual() : value;
    }

    private static boolean decays(SlurmConf conf) {
        return PriorityKeys.NEVER_DECAYS
                .read(conf.global(PriorityKeys.NEVER_DECAYS.word()))
                .isEmpty();
    }
}
