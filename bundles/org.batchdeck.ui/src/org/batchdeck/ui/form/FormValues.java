package org.batchdeck.ui.form;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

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
        String text = text(id);
        return text.startsWith("~/") ? Path.of(System.getProperty("user.home"), text.substring(2)) : Path.of(text);
    }
}
