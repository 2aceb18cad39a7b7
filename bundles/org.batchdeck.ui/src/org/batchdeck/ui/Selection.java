package org.batchdeck.ui;

import org.batchdeck.connector.dataset.Table;

/**
 * The rows that are selected.
 *
 * @param rows with all of their dataset's columns, shown or not
 * @param owner the table that they were selected in
 */
public record Selection(String dataset, Table rows, Object owner) {}
