package org.batchdeck.connector.dataset;

/** Leads to the rows of a dataset that a {@link Filter} picks, in whichever view shows that dataset. */
public record Link(String dataset, String filter) {}
