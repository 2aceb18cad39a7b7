package org.batchdeck.connector.driver;

import java.util.Objects;
import java.util.regex.Pattern;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * How to reach one cluster.
 *
 * @param scheduler a driver's id; null for a cluster that has only imported history
 * @param bin the folder of the scheduler's commands; null for the PATH
 */
public record Profile(
        String name, @Nullable String scheduler, @Nullable String bin, Mode mode) {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");

    /** The name becomes a file name, hence its limits. */
    public Profile {
        // A profile file that names no mode gets the safe one.
        mode = Objects.requireNonNullElse(mode, Mode.CONFIRM);
        if (!NAME.matcher(name).matches()) {
            throw Fault.badInput(
                    Words.quote(name)
                            + " cannot name a cluster: use up to 64 letters, digits, dots, dashes and underscores, starting with a letter or digit.");
        }
    }

    public Profile(String name, @Nullable String scheduler, @Nullable String bin) {
        this(name, scheduler, bin, Mode.CONFIRM);
    }

    public Profile with(Mode other) {
        return new Profile(name, scheduler, bin, other);
    }
}
