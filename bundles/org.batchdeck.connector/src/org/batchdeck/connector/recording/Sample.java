package org.batchdeck.connector.recording;

import java.util.Map;

/**
 * The values of some gauges for one thing at one moment.
 *
 * @param values by the gauges' ids, which are lower case with dashes; what is unknown is left out
 */
public record Sample(Scope scope, String subject, Map<String, Double> values) {}
