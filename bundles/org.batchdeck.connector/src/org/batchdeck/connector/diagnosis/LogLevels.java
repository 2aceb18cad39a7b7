package org.batchdeck.connector.diagnosis;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.text.Words;

/**
 * The levels of a home's log.
 *
 * @param level Batchdeck's own. Libraries follow it only up to warnings.
 * @param packages each holds for the packages and classes below it too
 */
public record LogLevels(LogLevel level, Map<String, LogLevel> packages) {
    public static final LogLevels USUAL = new LogLevels(LogLevel.WARNING, Map.of());

    static final String OURS = "org.batchdeck";

    /** Beyond info, it prints packets and keys. */
    private static final String SSH = "org.apache.sshd";

    public LogLevels {
        Objects.requireNonNull(level);
        packages = Collections.unmodifiableMap(new TreeMap<>(Map.copyOf(packages)));
    }

    public static LogLevels of(Home home) {
        return file(home).read().orElse(USUAL);
    }

    public void save(Home home) {
        file(home).write(this);
    }

    /** @param settings each is a level, {@code PACKAGE=LEVEL}, or {@code PACKAGE=} to take that back */
    public LogLevels with(List<String> settings) {
        LogLevel general = level;
        Map<String, LogLevel> own = new HashMap<>(packages);
        for (String setting : settings) {
            String[] sides = setting.split("=", 2);
            String name = sides[0].strip();
            if (sides.length == 1) {
                general = LogLevel.parse(name);
            } else if (!name.matches("[A-Za-z_][\\w$]*+(\\.[\\w$]++){0,30}")) {
                throw Fault.badInput(Words.quote(name) + " is not a package, such as org.batchdeck.connector.");
            } else if (sides[1].isBlank()) {
                own.remove(name);
            } else {
                own.put(name, LogLevel.parse(sides[1]));
            }
        }
        return new LogLevels(general, own);
    }

    /** The packages' levels, as {@link #with} takes them. */
    public List<String> settings() {
        return packages.entrySet().stream()
                .map(one -> one.getKey() + "=" + one.getValue().word())
                .toList();
    }

    LogLevel at(String logger) {
        LogLevel found = packages.keySet().stream()
                .filter(name -> isWithin(logger, name))
                .max(Comparator.comparingInt(String::length))
                .map(packages::get)
                .orElse(isWithin(logger, OURS) ? level : Collections.min(List.of(level, LogLevel.WARNING)));
        return isWithin(logger, SSH) ? Collections.min(List.of(found, LogLevel.INFO)) : found;
    }

    private static boolean isWithin(String logger, String name) {
        return (logger + ".").startsWith(name + ".");
    }

    private static JsonFile<LogLevels> file(Home home) {
        return new JsonFile<>(home.root().resolve("logging.json"), LogLevels.class, 1);
    }
}
