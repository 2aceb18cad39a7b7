package org.batchdeck.connector.model;

import java.util.List;
import java.util.Map;

/**
 * A user, group, account or QoS that the scheduler has been told of.
 *
 * @param kind {@code user}, {@code group}, {@code account} or {@code qos}
 * @param parents the accounts that it belongs to
 * @param settings its shares, limits and the like, by the scheduler's own names; nothing that changes with use
 */
public record Credential(String kind, String name, List<String> parents, Map<String, String> settings) {}
