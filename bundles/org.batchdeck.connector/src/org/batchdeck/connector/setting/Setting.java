package org.batchdeck.connector.setting;

import java.time.ZonedDateTime;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Words;

/** One thing that can be set, as a constant of an enum or a {@link Property}. Its field in a form and its option are made from this. */
public interface Setting {
    /**
     * @param section the page of the form that it stands on
     * @param choices all that a {@link ValueForm#CHOICE} may be
     */
    record Description(String section, String label, ValueForm form, String help, List<String> choices) {}

    /** The constant's name, as enums give it. */
    String name();

    Description description();

    /** Names its option and its field, such as {@code working-folder}. */
    default String id() {
        return Words.id(name());
    }

    /**
     * The value in the one form that drivers get, from what someone typed.
     *
     * @param now the present, in the zone of times that name none
     * @throws Fault as bad input that names this setting
     */
    default String normal(String typed, ZonedDateTime now) {
        Description it = description();
        try {
            return typed.isEmpty() ? "" : it.form().normal(typed, it.choices(), now);
        } catch (Fault fault) {
            throw Fault.badInput(it.label() + ": " + fault.sentence());
        }
    }

    /** Whether two values in that form mean the same. Empty is not set. */
    default boolean same(String one, String other) {
        return description().form().same(one, other);
    }

    /** What it is while not set; empty if that is nothing. */
    default String usual() {
        return "";
    }

    /** Whether the scheduler goes on showing its old value until it is restarted. */
    default boolean needsRestart() {
        return false;
    }

    /** For a driver that cannot pass a value on unchanged. */
    default Fault refusal(String why) {
        return Fault.badInput(description().label() + ": " + why);
    }
}
