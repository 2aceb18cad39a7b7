package org.batchdeck.connector.snapshot;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.edit.Mentions;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.connector.model.QosSetting;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Words;

/**
 * What is harmless of credentials and limits: their structure, their numbers, and the common settings that are no text.
 *
 * @param alias of a kind and a name
 */
record CredentialAliases(BinaryOperator<String> alias) {
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");
    private static final Map<String, Setting> COMMON = Stream.<Setting>concat(
                    Stream.of(CredentialSetting.values()), Stream.of(QosSetting.values()))
            .collect(Collectors.toUnmodifiableMap(Setting::id, setting -> setting));

    Credential credential(Credential one) {
        Map<String, String> settings = new TreeMap<>();
        new TreeMap<>(one.settings())
                .forEach((id, value) -> harmless(id, value).ifPresent(kept -> settings.put(id, kept)));
        Map<String, Entity.Inherited> inherited = new TreeMap<>();
        new TreeMap<>(one.inherited())
                .forEach((id, it) -> harmless(id, it.value())
                        .ifPresent(kept -> inherited.put(id, new Entity.Inherited(kept, origin(it.from())))));
        return new Credential(
                one.kind(),
                ref(one.ref()).name(),
                one.parents().stream()
                        .map(name -> alias.apply(Credential.ACCOUNT, name))
                        .toList(),
                one.reaches().stream().map(this::ref).toList(),
                settings,
                inherited);
    }

    Limit limit(Limit one) {
        return new Limit(
                ref(one.holder()),
                one.setting(),
                one.measure(),
                one.resource().isEmpty() ? "" : alias.apply("resource", one.resource()),
                one.scope(),
                one.covers().stream().map(this::ref).toList(),
                one.soft(),
                one.hard(),
                one.used());
    }

    private Credential.Ref ref(Credential.Ref ref) {
        return new Credential.Ref(ref.kind(), alias.apply(ref.kind(), ref.name()));
    }

    private String origin(String from) {
        String[] words = from.split(" ");
        return words.length == 2
                        && List.of(Credential.ACCOUNT, Credential.USER, Credential.GROUP, Credential.QOS)
                                .contains(words[0])
                ? ref(new Credential.Ref(words[0], words[1])).words()
                : "elsewhere";
    }

    private Optional<String> harmless(String id, String value) {
        Setting setting = COMMON.get(id);
        if (setting == null) {
            return Optional.of(value).filter(NUMBER.asMatchPredicate());
        }
        return switch (setting.description().form()) {
            case WHOLE, INTEGER, DECIMAL, DURATION, FLAG, CHOICE, CHOICES -> Optional.of(value);
            default ->
                Mentions.kindOf(setting, List.of())
                        .map(kind -> Words.items(value).stream()
                                .map(name -> alias.apply(kind, name))
                                .collect(Collectors.joining(",")));
        };
    }
}
