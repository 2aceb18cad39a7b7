package org.batchdeck.connector.command;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.Stack;
import java.util.stream.Stream;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import picocli.CommandLine;

/**
 * An option for each of some settings. A command calls {@link #addTo} from a setter marked {@code @Spec}.
 *
 * @param <K> the settings' type
 */
public final class SettingOptions<K extends Setting> {
    private final Map<K, CommandLine.Model.OptionSpec> options = new LinkedHashMap<>();

    public void addTo(CommandLine.Model.CommandSpec command, Collection<K> settings) {
        addTo(command, settings, Set.of());
    }

    /** @param taken ids that other options have; a setting with one of them gets {@code --set-} before it */
    void addTo(CommandLine.Model.CommandSpec command, Collection<K> settings, Set<String> taken) {
        for (K setting : settings) {
            Setting.Description it = setting.description();
            String choices = it.choices().isEmpty() ? "" : " (" + String.join(", ", it.choices()) + ")";
            CommandLine.Model.OptionSpec.Builder option = CommandLine.Model.OptionSpec.builder(
                            (taken.contains(setting.id()) ? "--set-" : "--") + setting.id())
                    .type(String.class)
                    .paramLabel(it.form().placeholder())
                    .description((it.help() + choices).replace("%", "%%"));
            if (it.form() == ValueForm.FLAG) {
                option.arity("0..1").preprocessor(SettingOptions::answerFlag);
            }
            CommandLine.Model.OptionSpec built = option.build();
            options.put(setting, built);
            command.addOption(built);
        }
    }

    /** The options that were given, as typed. */
    public Map<K, String> typed() {
        Map<K, String> typed = new LinkedHashMap<>();
        options.forEach((setting, option) -> {
            if (option.getValue() instanceof String value) {
                typed.put(setting, value);
            }
        });
        return typed;
    }

    /** A flag takes the next word only if that is yes or no, so that it can stand before a script's name. */
    private static boolean answerFlag(
            Stack<String> words,
            CommandLine.Model.CommandSpec command,
            CommandLine.Model.ArgSpec option,
            Map<String, Object> info) {
        boolean answered = "=".equals(info.get("separator"))
                || (!words.isEmpty()
                        && Stream.of(ValueForm.YES, ValueForm.NO).anyMatch(words.peek()::equalsIgnoreCase));
        if (!answered) {
            words.push(ValueForm.YES);
        }
        return false;
    }
}
