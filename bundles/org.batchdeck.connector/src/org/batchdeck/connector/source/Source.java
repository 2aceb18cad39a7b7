package org.batchdeck.connector.source;

import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Control;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Words;

/**
 * One thing that a connection reads beside its scheduler.
 *
 * @param kind the id of a {@link SourceKind}
 * @param settings by the ids of its kind's settings, each in its form
 */
public record Source(String name, String kind, Map<String, String> settings) {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");

    public Source {
        checkedName(name);
        Objects.requireNonNull(kind);
        settings = Collections.unmodifiableMap(new TreeMap<>(settings));
    }

    /** @throws Fault as bad input */
    public static String checkedName(String name) {
        if (!NAME.matcher(name).matches()) {
            throw Fault.badInput(
                    Words.quote(name)
                            + " cannot name a source: use up to 64 letters, digits, dots, dashes and underscores, starting with a letter or digit.");
        }
        if (Stream.of(Control.SCHEDULER, "accounting").anyMatch(name::equalsIgnoreCase)) {
            throw Fault.badInput(Words.quote(name) + " names a part of the scheduler, so a source needs another name.");
        }
        return name;
    }

    /** Empty when it is not set. */
    public String value(Setting setting) {
        return settings.getOrDefault(setting.id(), "");
    }

    /** What its requests are counted under in the {@link Journal}. */
    public String service() {
        return "source " + name;
    }
}
