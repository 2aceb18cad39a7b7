package org.batchdeck.connector.model;

/**
 * A trigger that the scheduler itself holds, in its own words.
 *
 * @param on such as {@code node}
 * @param subject which of those; empty for any
 * @param permanent whether it stays after it has fired
 */
public record OwnTrigger(
        String id,
        String on,
        String subject,
        String event,
        long offsetSeconds,
        String user,
        boolean permanent,
        String program) {}
