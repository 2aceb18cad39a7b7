package org.batchdeck.connector.slurm.internal.settings;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.policy.PolicySections;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;

/** Makes the keys of one section of the policy. Each has its id from Slurm's name for it, and a reconfigure applies it. */
record PolicySection(String title) {
    static final String SCHEDULING = "SchedulerParameters";
    /** The most that a setting of 32 bits holds. */
    static final long WORD = 4_294_967_293L;

    PolicySection(String editor, String group) {
        this(PolicySections.group(editor, group));
    }

    /** @param word with a dot, an option in a list */
    Key value(String word, String label, ValueForm form, Notation notation, String usual, String help) {
        Property property = Property.of(nameOf(word), title, label, form, help).usually(usual);
        boolean minutes =
                Set.of(Notation.LIMIT, Notation.LIMIT_IF_ANY, Notation.MINUTES).contains(notation);
        return Key.of(minutes ? property.roundedUpTo(60) : property, word, notation, "0")
                .by(Key.Route.RECONFIGURE);
    }

    Key number(String word, String label, long usual, long least, long most, String help) {
        return value(
                        word,
                        label,
                        least > 0 ? ValueForm.COUNT : ValueForm.WHOLE,
                        Notation.NUMBER,
                        Long.toString(usual),
                        help)
                .between(least, most);
    }

    /** @param word a list, a dot, and what stands in it for yes */
    Key flag(String word, String label, String help) {
        String[] parts = word.split("\\.");
        return Key.of(
                Property.of(nameOf(word), title, label, ValueForm.FLAG, help),
                parts[0],
                new Option.Spelled(List.of(ValueForm.YES + "=" + parts[1]), false));
    }

    /** @param word with a dot and a name of ours, where the list holds other settings too */
    Key choice(String word, String label, String usual, String help, String... spellings) {
        return spelled(word, label, ValueForm.CHOICE, usual, help, spellings);
    }

    Key choices(String word, String label, String help, String... spellings) {
        return spelled(word, label, ValueForm.CHOICES, "", help, spellings);
    }

    Key rest(String list, String label, List<Key> keys, String help) {
        return Key.of(
                Property.of("OTHER_" + nameOf(list), title, label, ValueForm.LINE, help),
                list,
                new Option.Rest(
                        keys.stream().filter(key -> key.word().equals(list)).toList()));
    }

    /** One that is among the scheduler's settings too. */
    Key shared(String id) {
        Key key = ControllerKeys.withId(id);
        Setting.Description it = key.description();
        return key.as(Property.of(
                                key.name(),
                                title,
                                it.label(),
                                it.form(),
                                it.help().replace(" It needs a restart.", ""))
                        .usually(key.usual()))
                .upTo(Objects.requireNonNull(key.property().range()).most());
    }

    private Key spelled(String word, String label, ValueForm form, String usual, String help, String... spellings) {
        String[] choices = Stream.of(spellings).map(Option.Spelled::choiceOf).toArray(String[]::new);
        return Key.of(
                Property.of(nameOf(word), title, label, form, help, choices).usually(usual),
                word.split("\\.")[0],
                new Option.Spelled(List.of(spellings), form == ValueForm.CHOICES));
    }

    private static String nameOf(String word) {
        return word.replace("TRES.GRES/", "TRES.")
                .replace("TRES.", "_TRES_")
                .replaceFirst(".*\\.", "")
                .replaceAll("(?<=[a-z])(?=[A-Z])|(?<=V)(?=Size)", "_")
                .toUpperCase(Locale.ROOT);
    }
}
