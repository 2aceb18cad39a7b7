package org.batchdeck.connector.transport;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batchdeck.connector.Fault;
import org.jspecify.annotations.Nullable;

/**
 * Where SSH logs in. What is null comes from {@code ~/.ssh/config}.
 *
 * @param host a name, an address, or an alias of that file
 */
public record Destination(
        @Nullable String user, String host, @Nullable Integer port) {
    /** Neither part can start with a dash, or hold anything that a {@code ProxyCommand}'s shell would act on. */
    private static final Pattern FORM = Pattern.compile(
            "(?:(\\w[\\w.@+-]*)@)?(?:(\\w[\\w.+-]*)|\\[([\\p{XDigit}:.]+(?:%\\w+)?)])(?::([1-9]\\d{0,4}))?");

    private static final int LAST_PORT = 65_535;

    /** Reads {@code [USER@]HOST[:PORT]}, with an IPv6 address in brackets. */
    public static Destination parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches() || (parts.group(4) != null && Integer.parseInt(parts.group(4)) > LAST_PORT)) {
            // The text is not repeated, since USER:PASSWORD@HOST is among the likely slips.
            throw Fault.badInput("An SSH destination is written HOST, USER@HOST or USER@HOST:PORT.");
        }
        return new Destination(
                parts.group(1),
                parts.group(2) != null ? parts.group(2) : parts.group(3),
                parts.group(4) == null ? null : Integer.valueOf(parts.group(4)));
    }
}
