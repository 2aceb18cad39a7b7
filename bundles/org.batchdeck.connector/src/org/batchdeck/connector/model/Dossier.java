package org.batchdeck.connector.model;

import java.util.Map;

/**
 * What is learnt by asking about one job alone, which would cost too much for a whole queue. Each part may fail by itself.
 *
 * @param details at least as full as in the list of jobs
 * @param facts everything else that the scheduler says of it, by its own names and in its own order
 * @param output the end of its standard output, as {@code errors} is of its standard error
 */
public record Dossier(
        JobDetails details,
        Map<String, String> facts,
        Reading<String> script,
        Reading<String> output,
        Reading<String> errors) {}
