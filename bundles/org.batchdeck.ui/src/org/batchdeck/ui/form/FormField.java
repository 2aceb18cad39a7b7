package org.batchdeck.ui.form;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.batchdeck.connector.Fault;

/**
 * One field of a form. Its value is always text.
 *
 * @param help one line, which a complaint replaces while the value is wrong
 * @param check throws a {@link Fault} about a wrong value; it runs on each key stroke, so it only looks at the text
 * @param shown whether it applies, given the other fields; while it does not, it is hidden and empty
 */
public record FormField(
        String id,
        String label,
        String help,
        Kind kind,
        String initial,
        List<String> choices,
        boolean required,
        Consumer<String> check,
        Predicate<FormValues> shown) {

    /** How the value is entered. */
    public enum Kind {
        /** Typed; with choices, these are suggestions. */
        TEXT,
        /** One of the choices. */
        CHOICE,
        FILE_TO_READ,
        FILE_TO_WRITE,
        FOLDER
    }

    public static FormField of(Kind kind, String id, String label, String help) {
        return new FormField(id, label, help, kind, "", List.of(), false, value -> {}, values -> true);
    }

    public FormField startingAs(String value) {
        return new FormField(id, label, help, kind, value, choices, required, check, shown);
    }

    public FormField offering(List<String> values) {
        return new FormField(
                id,
                label,
                help,
                kind,
                kind == Kind.CHOICE && initial.isEmpty() && !values.isEmpty() ? values.getFirst() : initial,
                values,
                required,
                check,
                shown);
    }

    public FormField mandatory() {
        return new FormField(id, label, help, kind, initial, choices, true, check, shown);
    }

    /** The check is not asked about an empty value. */
    public FormField checkedBy(Consumer<String> other) {
        return new FormField(id, label, help, kind, initial, choices, required, other, shown);
    }

    public FormField shownWhen(Predicate<FormValues> applies) {
        return new FormField(id, label, help, kind, initial, choices, required, check, applies);
    }
}
