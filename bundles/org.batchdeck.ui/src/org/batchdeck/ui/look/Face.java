package org.batchdeck.ui.look;

import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.graphics.FontData;
import org.eclipse.swt.widgets.Display;

/** The type faces, all derived from the system's font. */
public enum Face {
    PLAIN(1, SWT.NORMAL),
    STRONG(1, SWT.BOLD),
    /** For scripts and logs. */
    FIXED(0.95, SWT.NORMAL),
    SMALL(0.9, SWT.NORMAL),
    TITLE(1.2, SWT.BOLD),
    HUGE(1.9, SWT.BOLD);

    private final double scale;
    private final int style;

    Face(double scale, int style) {
        this.scale = scale;
        this.style = style;
    }

    Font create(Display display) {
        FontData system = display.getSystemFont().getFontData()[0];
        String name =
                this == FIXED ? JFaceResources.getTextFont().getFontData()[0].getName() : system.getName();
        return new Font(display, name, (int) Math.round(system.getHeight() * scale), style);
    }
}
