package org.batchdeck.ui.look;

import java.util.List;
import java.util.function.Consumer;
import org.batchdeck.connector.model.Tone;
import org.eclipse.swt.SWT;
import org.eclipse.swt.accessibility.AccessibleListener;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** One line of text that may carry a tone's symbol, and may be pressed, by mouse or keyboard, as a link or a button. */
public final class Chip extends Canvas {
    private static final int ARROW = 14;

    /** How it is dressed. */
    public enum Style {
        /** Plain text, which is a link if it has an action. */
        TEXT,
        /** A flat button. */
        BUTTON,
        /** A flat button that opens a menu. */
        MENU
    }

    private final Look look;
    private final Style style;
    private String text = "";
    private Face face = Face.PLAIN;
    private int alignment = SWT.LEFT;
    private @Nullable Ink ink;
    private @Nullable Tone tone;
    private @Nullable Runnable action;
    private @Nullable Image icon;
    private boolean wraps;
    private boolean chosen;
    private boolean hovered;
    private boolean cut;

    public Chip(Composite parent, Look look, Style style) {
        super(parent, SWT.DOUBLE_BUFFERED);
        this.look = look;
        this.style = style;
        addListener(SWT.Paint, event -> paint(event.gc));
        for (int type : new int[] {SWT.MouseEnter, SWT.MouseExit, SWT.FocusIn, SWT.FocusOut}) {
            addListener(type, event -> {
                hovered = type == SWT.MouseEnter || (hovered && type != SWT.MouseExit);
                redraw();
            });
        }
        addListener(SWT.MouseUp, event -> {
            if (event.button == 1 && getClientArea().contains(event.x, event.y)) {
                press();
            }
        });
        addListener(SWT.MouseEnter, event -> setToolTipText(cut ? Look.literal(text) : null));
        getAccessible().addAccessibleListener(AccessibleListener.getNameAdapter(event -> event.result = text));
    }

    public static Chip text(Composite parent, Look look, String text) {
        return new Chip(parent, look, Style.TEXT).text(text);
    }

    public static Chip button(Composite parent, Look look, String text, Runnable action) {
        return new Chip(parent, look, Style.BUTTON).text(text).action(action);
    }

    /** A button whose menu is filled anew each time that it opens. */
    public static Chip menu(Composite parent, Look look, String text, Consumer<Menus> fill) {
        Chip chip = new Chip(parent, look, Style.MENU).text(text);
        return chip.action(() -> Menus.show(chip, chip.toDisplay(0, chip.getSize().y), fill));
    }

    public String text() {
        return text;
    }

    public Chip text(String shown) {
        if (!text.equals(shown)) {
            // Most changes are one digit for another, which needs no layout.
            boolean sameShape = text.replaceAll("\\d", "0").equals(shown.replaceAll("\\d", "0"));
            text = shown;
            if (getSize().x > 0 && !sameShape) {
                requestLayout();
            }
            redraw();
        }
        return this;
    }

    public Chip face(Face wanted) {
        face = wanted;
        return this;
    }

    public Chip aligned(int side) {
        alignment = side;
        return this;
    }

    public Chip icon(@Nullable Image wanted) {
        icon = wanted;
        return this;
    }

    /** Lets text that is too wide continue on a few more lines. */
    public Chip wrapping() {
        wraps = true;
        return this;
    }

    /** Null for the usual colour of text, or of a link. */
    public Chip ink(@Nullable Ink wanted) {
        ink = wanted;
        redraw();
        return this;
    }

    public Chip tone(@Nullable Tone wanted) {
        if (tone != wanted) {
            tone = wanted;
            requestLayout();
            redraw();
        }
        return this;
    }

    /** Marks it as the current one of a row of buttons. */
    public void setChosen(boolean wanted) {
        chosen = wanted;
        redraw();
    }

    public Chip action(@Nullable Runnable wanted) {
        // A canvas takes the focus only once it listens to keys, so plain text stays out of the tab order.
        if (wanted != null && !isListening(SWT.KeyDown)) {
            addListener(SWT.KeyDown, event -> {
                if (event.character == SWT.CR || event.character == SWT.SPACE) {
                    press();
                }
            });
            addListener(SWT.Traverse, event -> event.doit = event.detail != SWT.TRAVERSE_RETURN);
        }
        action = wanted;
        setCursor(wanted == null || style != Style.TEXT ? null : getDisplay().getSystemCursor(SWT.CURSOR_HAND));
        return this;
    }

    public void press() {
        if (action != null) {
            action.run();
        }
    }

    @Override
    public Point computeSize(int wHint, int hHint, boolean changed) {
        Point extent = Strokes.measure(this, look.font(face), text.isEmpty() ? " " : text);
        int around = 2 * padding() + lead() + trail();
        int lines = wraps && wHint > around && extent.x > wHint - around
                ? lines(wHint - around).size()
                : 1;
        return new Point(
                wHint == SWT.DEFAULT ? extent.x + around : wHint,
                hHint == SWT.DEFAULT ? lines * extent.y + (style == Style.TEXT ? 2 : 10) : hHint);
    }

    private int padding() {
        return style == Style.TEXT ? 1 : 9;
    }

    private int lead() {
        return icon != null ? icon.getBounds().width + 7 : tone != null ? Strokes.SYMBOL : 0;
    }

    private int trail() {
        return style == Style.MENU ? ARROW : 0;
    }

    private List<String> lines(int width) {
        return wraps ? Strokes.wrap(getDisplay(), look.font(face), text, width) : List.of(text);
    }

    private void paint(GC gc) {
        Rectangle area = getClientArea();
        if (style != Style.TEXT && (chosen || hovered)) {
            gc.setAntialias(SWT.ON);
            gc.setBackground(look.color(chosen ? Ink.SELECTED : Ink.LINE));
            gc.fillRoundRectangle(0, 0, area.width, area.height, 8, 8);
        }
        boolean link = style == Style.TEXT && action != null;
        int width = area.width - 2 * padding() - lead() - trail();
        gc.setFont(look.font(face));
        gc.setForeground(look.color(ink != null ? ink : link ? Ink.LINK : Ink.TEXT));
        cut = Strokes.measure(this, look.font(face), text).x > width;
        List<String> lines = cut ? lines(width) : List.of(text);
        int height = area.height / lines.size();
        int left = 0;
        for (int line = lines.size() - 1; line >= 0; line--) {
            Rectangle drawn = Strokes.text(
                    gc, lines.get(line), new Rectangle(padding() + lead(), line * height, width, height), alignment);
            left = drawn.x - lead();
            if (link && hovered) {
                Strokes.underline(gc, drawn);
            }
        }
        if (style == Style.MENU) {
            Strokes.arrow(gc, SWT.DOWN, area.width - padding() - 8, area.height / 2);
        }
        if (icon != null) {
            gc.drawImage(icon, left, (height - icon.getBounds().height) / 2);
        } else if (tone != null) {
            Strokes.symbol(gc, look, tone, left, height / 2);
        }
        if (isFocusControl()) {
            gc.drawFocus(0, 0, area.width, area.height);
        }
    }
}
