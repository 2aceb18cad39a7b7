package org.batchdeck.ui;

import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Look;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;

/** Someone's text, such as a script or a log, to read and copy. */
public final class TextPane {
    private final StyledText text;
    private final boolean following;

    /** @param following whether it shows the end as the text grows, unless the reader has scrolled away from there */
    public TextPane(Composite parent, Look look, boolean following) {
        this.following = following;
        text = new StyledText(parent, SWT.MULTI | SWT.READ_ONLY | SWT.H_SCROLL | SWT.V_SCROLL);
        text.setFont(look.font(Face.FIXED));
        text.setMargins(10, 8, 10, 8);
        text.setAlwaysShowScrollBars(false);
        text.addListener(SWT.KeyDown, event -> {
            if (event.stateMask == SWT.MOD1 && event.keyCode == 'a') {
                text.selectAll();
            }
        });
    }

    public void show(String content) {
        String visible = Words.lines(content);
        if (!visible.equals(text.getText())) {
            boolean atEnd = text.getLineIndex(text.getClientArea().height) >= text.getLineCount() - 2;
            int top = text.getTopPixel();
            Point selection = text.getSelection();
            text.setText(visible);
            text.setSelection(selection);
            if (following && atEnd) {
                text.setTopIndex(text.getLineCount());
            } else {
                text.setTopPixel(top);
            }
        }
    }
}
