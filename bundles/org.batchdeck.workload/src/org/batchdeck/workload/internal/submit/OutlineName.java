package org.batchdeck.workload.internal.submit;

import java.util.Optional;
import java.util.regex.Pattern;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Words;

/** Names an outline, and so its file. */
public record OutlineName(Place place, String name) {
    private static final String SUFFIX = ".json";
    private static final Pattern ALLOWED = Pattern.compile("[A-Za-z0-9](?:[A-Za-z0-9 ._-]{0,62}[A-Za-z0-9._-])?");

    public OutlineName {
        if (!ALLOWED.matcher(name).matches()) {
            throw Fault.badInput(
                    Words.quote(name)
                            + " cannot name an outline: use up to 64 of A to Z, digits, spaces and ._-, starting with a letter or digit.");
        }
    }

    /** Such as {@code shared/nightly}; a bare name is a local one. */
    public static OutlineName parse(String written) {
        String[] parts = written.split("/", 2);
        return parts.length == 1
                ? new OutlineName(Place.LOCAL, written)
                : new OutlineName(Words.choose("place for outlines called", parts[0], Place.class), parts[1]);
    }

    /** Empty for a file that is no outline. */
    static Optional<OutlineName> ofFile(Place place, String file) {
        String stem = file.endsWith(SUFFIX) ? file.substring(0, file.length() - SUFFIX.length()) : "";
        return ALLOWED.matcher(stem).matches() ? Optional.of(new OutlineName(place, stem)) : Optional.empty();
    }

    String file() {
        return name + SUFFIX;
    }

    @Override
    public String toString() {
        return place.id() + "/" + name;
    }
}
