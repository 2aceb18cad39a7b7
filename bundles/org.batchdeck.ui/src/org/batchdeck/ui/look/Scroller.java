package org.batchdeck.ui.look;

import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** A column of content that fills the width, and scrolls when it is too high. */
public final class Scroller {
    private final ScrolledComposite frame;
    private final Composite content;

    public Scroller(Composite parent, int margin, int gap) {
        frame = new ScrolledComposite(parent, SWT.V_SCROLL);
        content = Grids.grid(frame, 1, margin, gap);
        frame.setContent(content);
        frame.setExpandHorizontal(true);
        frame.setExpandVertical(true);
        frame.setShowFocusedControl(true);
        frame.addListener(SWT.Resize, event -> fit());
    }

    public Control frame() {
        return frame;
    }

    public Composite content() {
        return content;
    }

    /** The height that needs no scrolling, if the frame is this wide. */
    public int heightAt(int width) {
        return content.computeSize(width - frame.getVerticalBar().getSize().x, SWT.DEFAULT, true).y;
    }

    /** To be called when the content has changed. */
    public void fit() {
        frame.setMinHeight(content.computeSize(frame.getClientArea().width, SWT.DEFAULT).y);
        content.layout(true, true);
    }
}
