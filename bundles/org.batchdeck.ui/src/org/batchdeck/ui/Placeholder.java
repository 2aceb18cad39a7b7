package org.batchdeck.ui;

import org.batchdeck.connector.model.Tone;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.jspecify.annotations.Nullable;

/** Stands where content is missing, and says why and what to do next. */
public final class Placeholder {
    private final Composite frame;
    private final Chip title;
    private final Label advice;
    private final Chip button;

    public Placeholder(Composite parent, Look look) {
        frame = Grids.grid(parent, 1, 24, 10);
        title = Chip.text(frame, look, "").face(Face.TITLE);
        GridDataFactory.swtDefaults()
                .align(SWT.CENTER, SWT.END)
                .grab(true, true)
                .applyTo(title);
        advice = Grids.wide(look.paragraph(frame, Ink.MUTED, ""));
        advice.setAlignment(SWT.CENTER);
        button = Chip.text(frame, look, "");
        GridDataFactory.swtDefaults()
                .align(SWT.CENTER, SWT.BEGINNING)
                .grab(true, true)
                .applyTo(button);
    }

    public Control control() {
        return frame;
    }

    /** Shows a heading and a sentence, with no link. */
    public Placeholder say(Tone tone, String heading, String sentence) {
        title.text(heading).tone(tone == Tone.NEUTRAL ? null : tone);
        advice.setText(Look.literal(sentence));
        return offer("", null);
    }

    public Placeholder offer(String text, @Nullable Runnable action) {
        button.text(text).action(action).setVisible(action != null);
        frame.layout(true);
        return this;
    }
}
