package org.batchdeck.connector.dataset;

import java.util.Map;

/**
 * What an editor shows: the one row of a dataset with these settings.
 *
 * @param title such as "Job 41"
 * @param actions the dataset whose rows' actions apply to it
 */
public record Subject(String title, String dataset, Map<String, String> settings, String actions) {}
