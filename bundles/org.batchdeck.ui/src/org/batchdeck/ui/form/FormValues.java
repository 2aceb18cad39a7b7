package org.batchdeck.ui.form;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.setting.Setting;

/** What was entered in a form, trimmed, by the fields' ids. */
public record FormValues(Map<String, String> byId) {

    public String text(String id) {
        return byId.getOrDefault(id, "");
    }

    public Optional<String> optional(String id) {
        return Optional.of(text(id)).filter(text -> !text.isEmpty());
    }

    /** A file's name as people type it, where a leading tilde is their home folder. */
    public Path path(String id) {
        return Path.of(withHome(text(id)));
    }

    /** Those of these settings that have a field, as typed. */
    public <K extends Enum<K> & Setting> Map<K, String> typed(Class<K> settings) {
        return Stream.of(settings.getEnumConstants())
                .filter(setting -> byId.containsKey(setting.id()))
                .collect(Collectors.toMap(setting -> setting, setting -> text(setting.id())));
    }

    static String withHome(String path) {
        return path.startsWith("~/") ? System.getProperty("user.home") + path.substring(1) : path;
    }
}
