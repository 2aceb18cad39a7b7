package org.batchdeck.diagnostics.internal.trigger;

import java.util.List;
import java.util.Optional;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.setting.ValueForm;

/** What triggers may do with nobody watching. Both are off until someone turns them on. */
public enum Unattended implements Setting {
    ACTIONS("Perform actions", "Triggers may change the cluster, with no preview."),
    PROGRAMS("Run programs", "Triggers may run programs under the agent's account.");

    private final Description description;

    Unattended(String label, String help) {
        description = new Description("", label, ValueForm.FLAG, help, List.of());
    }

    @Override
    public Description description() {
        return description;
    }

    /** Why the switches keep a trigger from doing its work; empty if they do not. */
    static Optional<String> whyNot(Trigger trigger, Settings<Unattended> switches) {
        Unattended needed = switch (trigger.does()) {
            case ACTION -> ACTIONS;
            case PROGRAM -> PROGRAMS;
            case MAIL, WEBHOOK -> null;
        };
        return Optional.ofNullable(needed)
                .filter(one -> !switches.is(one))
                .map(one -> "Unattended " + one.id() + " are off; \"batchdeck trigger unattended --" + one.id()
                        + "\" turns them on.");
    }
}
