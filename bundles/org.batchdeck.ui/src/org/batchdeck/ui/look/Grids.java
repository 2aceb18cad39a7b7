package org.batchdeck.ui.look;

import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** The few grid layouts that every screen is made of. */
public final class Grids {
    private Grids() {}

    /** A composite with this many columns, this margin around them, and this gap between them. */
    public static Composite grid(Composite parent, int columns, int margin, int gap) {
        Composite grid = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults()
                .numColumns(columns)
                .margins(margin, margin)
                .spacing(gap, gap)
                .applyTo(grid);
        return grid;
    }

    /** Lets a control take the spare width, and shrink when there is too little. */
    public static <C extends Control> C wide(C control) {
        GridDataFactory.fillDefaults()
                .align(SWT.FILL, SWT.CENTER)
                .grab(true, false)
                .hint(1, SWT.DEFAULT)
                .applyTo(control);
        return control;
    }

    /** Lets a control take all spare room. */
    public static <C extends Control> C filling(C control) {
        GridDataFactory.fillDefaults().grab(true, true).applyTo(control);
        return control;
    }

    /** Shows or hides a control of a grid, which closes the gap. */
    public static void show(Control control, boolean shown) {
        if (control.getVisible() != shown) {
            ((GridData) control.getLayoutData()).exclude = !shown;
            control.setVisible(shown);
            control.requestLayout();
        }
    }

    public static void empty(Composite composite) {
        Stream.of(composite.getChildren()).forEach(Control::dispose);
    }
}
