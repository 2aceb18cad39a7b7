package org.batchdeck.simulator;

import java.util.List;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;

/** Reads the settings of a model. A value that makes no sense is a {@link Fault}. */
record Reading(PolicyModel model) {
    <E extends Enum<E>> E choice(Property setting, Class<E> choices) {
        return Words.choose(
                setting.id(),
                model.text(setting),
                List.of(choices.getEnumConstants()),
                choice -> Words.id(choice.name()));
    }

    long whole(Property setting, long unset) {
        String text = model.text(setting);
        if (text.isEmpty()) {
            return unset;
        }
        boolean positive = setting.description().form() == ValueForm.COUNT;
        if (!text.matches("\\d{1,15}") || (positive && Long.parseLong(text) == 0)) {
            throw Fault.badInput(setting.id() + " is " + Words.quote(text) + ", not a whole number from "
                    + (positive ? 1 : 0) + " up.");
        }
        return Long.parseLong(text);
    }

    /** As good as endless when it is not set. */
    int most(Property setting) {
        return (int) Math.min(Integer.MAX_VALUE, whole(setting, Integer.MAX_VALUE));
    }

    boolean flag(Property setting) {
        return model.text(setting).equals(ValueForm.YES);
    }

    Set<String> names(Property setting) {
        return Set.copyOf(Words.items(model.text(setting)));
    }
}
