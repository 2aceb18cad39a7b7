package org.batchdeck.ui;

import org.batchdeck.connector.dataset.Link;

/** A view that a {@link Link} can lead to. Its part names the dataset in the property {@link #DATASET}. */
public interface RowView {
    String DATASET = "dataset";

    void showRows(String filter);
}
