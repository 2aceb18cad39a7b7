package org.batchdeck.connector.dataset;

/** How things stand, for a monitoring system. Each one's ordinal is its exit status, as Nagios and its kin read them. */
public enum Health {
    OK,
    WARNING,
    CRITICAL,
    UNKNOWN
}
