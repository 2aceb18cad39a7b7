package org.batchdeck.diagnostics.internal.alert;

import java.time.Instant;
import org.batchdeck.connector.rule.Finding.Severity;

/**
 * Someone has taken an alert on.
 *
 * @param severity the alert's at that time
 */
public record Acknowledgement(String by, Instant time, Severity severity, String note, String ticket) {}
