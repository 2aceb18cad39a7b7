package org.batchdeck.ui;

import org.batchdeck.connector.dataset.Subject;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.widgets.Composite;

/** A page of the editor of one kind of {@link Subject}. Any bundle may register one as a service. */
public interface EditorPage {
    /** The subjects' dataset. */
    String dataset();

    String title();

    /** Pages stand in this order, after the details. */
    int order();

    /** Called when the page is first shown. The parent has a {@link FillLayout}. */
    void create(Composite parent, Desk desk, Subject subject);
}
