package org.batchdeck.ui.form;

import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * One field of a form. Its value is always text.
 *
 * @param help one line, which a complaint replaces while the value is wrong
 * @param page the tab that it stands on; empty in a form without tabs
 */
public record FormField(
        String id,
        String label,
        String help,
        Kind kind,
        String page,
        String initial,
        List<String> choices,
        Rules rules) {
    /** How the value is entered. */
    public enum Kind {
        /** Typed; with choices, these are suggestions. */
        TEXT,
        /** Typed names, joined by commas. A suggestion that is chosen joins them. */
        NAMES,
        /** Typed, on several lines. */
        LINES,
        /** One of the choices. */
        CHOICE,
        /** Any of the choices, joined by commas. */
        CHOICES,
        /** A tick box: {@link ValueForm#YES}, or empty. */
        FLAG,
        FILE_TO_READ,
        FILE_TO_WRITE,
        FOLDER
    }

    /**
     * @param check throws a {@link Fault} about a wrong value; it runs on each key stroke, so it only looks at the text
     * @param shown whether it applies, given the other fields; while it does not, it is hidden and empty
     * @param whyNot why it is disabled and empty, in place of its help; null when it is not
     */
    public record Rules(
            boolean required,
            Consumer<String> check,
            Predicate<FormValues> shown,
            @Nullable String whyNot) {}

    public static FormField of(Kind kind, String id, String label, String help) {
        return new FormField(
                id, label, help, kind, "", "", List.of(), new Rules(false, value -> {}, values -> true, null));
    }

    /** A setting of one kind of action, in the scheduler's own words; disabled where the scheduler has no such thing. */
    public static FormField of(Setting setting, String action, Cluster cluster, ZoneId zone) {
        return of(setting, cluster, zone)
                .disabled(cluster.driver()
                        .flatMap(known -> known.whyNot(Settings.kind(action, setting)))
                        .orElse(null));
    }

    /** A setting, in the scheduler's own words. */
    public static FormField of(Setting setting, Cluster cluster, ZoneId zone) {
        Setting.Description it = setting.description();
        String label =
                cluster.driver().map(known -> known.inOwnWords(it.label())).orElse(it.label());
        FormField field = switch (it.form()) {
            case FLAG -> of(Kind.FLAG, setting.id(), label, it.help());
            case CHOICES -> of(Kind.CHOICES, setting.id(), label, it.help()).offering(it.choices());
            case CHOICE -> of(Kind.CHOICE, setting.id(), label, it.help()).offeringOrNone(it.choices());
            default -> of(Kind.TEXT, setting.id(), label, it.help());
        };
        return field.on(it.section()).checkedBy(text -> setting.normal(text, ZonedDateTime.now(zone)));
    }

    /** Whether this is another value than the first. Tick boxes give theirs in their own order. */
    boolean isChangedBy(String value) {
        return kind == Kind.CHOICES
                ? !Set.copyOf(Words.items(value))
                        .equals(Words.items(initial).stream()
                                .filter(choices::contains)
                                .collect(Collectors.toSet()))
                : !value.strip().equals(initial.strip());
    }

    public FormField on(String otherPage) {
        return new FormField(id, label, help, kind, otherPage, initial, choices, rules);
    }

    public FormField entered(Kind otherKind) {
        return new FormField(id, label, help, otherKind, page, initial, choices, rules);
    }

    public FormField helping(String otherHelp) {
        return new FormField(id, label, otherHelp, kind, page, initial, choices, rules);
    }

    public FormField startingAs(String value) {
        return new FormField(id, label, help, kind, page, value, choices, rules);
    }

    public FormField offering(List<String> values) {
        String first = kind == Kind.CHOICE && initial.isEmpty() && !values.isEmpty() ? values.getFirst() : initial;
        return new FormField(id, label, help, kind, page, first, values, rules);
    }

    /** A choice that may be left empty. */
    public FormField offeringOrNone(List<String> values) {
        return offering(Stream.concat(Stream.of(""), values.stream()).toList());
    }

    public FormField mandatory() {
        return with(new Rules(true, rules.check, rules.shown, rules.whyNot));
    }

    /** The check is not asked about an empty value. */
    public FormField checkedBy(Consumer<String> check) {
        return with(new Rules(rules.required, check, rules.shown, rules.whyNot));
    }

    public FormField shownWhen(Predicate<FormValues> applies) {
        return with(new Rules(rules.required, rules.check, applies, rules.whyNot));
    }

    public FormField disabled(@Nullable String why) {
        return with(new Rules(rules.required, rules.check, rules.shown, why));
    }

    private FormField with(Rules other) {
        return new FormField(id, label, help, kind, page, initial, choices, other);
    }
}
