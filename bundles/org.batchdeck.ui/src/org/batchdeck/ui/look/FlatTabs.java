package org.batchdeck.ui.look;

import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.CTabFolderRenderer;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;

/** Draws a tab folder flat: no frames, and a line under the chosen tab. */
final class FlatTabs extends CTabFolderRenderer {
    private static final int PADDING = 12;
    private static final int GAP = 6;

    private final Look look;

    private FlatTabs(CTabFolder folder, Look look) {
        super(folder);
        this.look = look;
    }

    static void install(CTabFolder folder, Look look) {
        if (!(folder.getRenderer() instanceof FlatTabs)) {
            folder.setRenderer(new FlatTabs(folder, look));
            folder.setBorderVisible(false);
            folder.setTabHeight(Strokes.lineHeight(folder) + 14);
        }
    }

    @Override
    protected Point computeSize(int part, int state, GC gc, int wHint, int hHint) {
        if (part < 0) {
            return super.computeSize(part, state, gc, wHint, hHint);
        }
        CTabItem item = parent.getItem(part);
        gc.setFont(look.font(Face.PLAIN));
        int icon = item.getImage() == null ? 0 : item.getImage().getBounds().width + GAP;
        int close = item.getShowClose() ? super.computeSize(PART_CLOSE_BUTTON, state, gc, wHint, hHint).x - GAP : 0;
        return new Point(
                gc.stringExtent(item.getText()).x + icon + close + 2 * PADDING,
                gc.getFontMetrics().getHeight());
    }

    @Override
    protected Rectangle computeTrim(int part, int state, int x, int y, int width, int height) {
        if (part == PART_BODY) {
            int header = parent.getTabHeight() + 1;
            return new Rectangle(x, y - header, width, height + header);
        }
        return part >= 0 || part == PART_BORDER || part == PART_HEADER
                ? new Rectangle(x, y, width, height)
                : super.computeTrim(part, state, x, y, width, height);
    }

    @Override
    protected void draw(int part, int state, Rectangle bounds, GC gc) {
        if (part >= 0) {
            drawTab(parent.getItem(part), (state & SWT.SELECTED) != 0, bounds, gc);
        } else if (part == PART_HEADER) {
            gc.setBackground(look.color(Ink.SURFACE));
            gc.fillRectangle(0, 0, parent.getSize().x, parent.getTabHeight());
            gc.setBackground(look.color(Ink.LINE));
            gc.fillRectangle(0, parent.getTabHeight(), parent.getSize().x, 1);
        } else if (part != PART_BODY && part != PART_BORDER) {
            super.draw(part, state, bounds, gc);
        }
    }

    private void drawTab(CTabItem item, boolean chosen, Rectangle bounds, GC gc) {
        if (!item.isShowing()) {
            return;
        }
        int x = bounds.x + PADDING;
        Image icon = item.getImage();
        if (icon != null) {
            gc.drawImage(icon, x, bounds.y + (bounds.height - icon.getBounds().height) / 2);
            x += icon.getBounds().width + GAP;
        }
        gc.setFont(look.font(Face.PLAIN));
        gc.setForeground(look.color(chosen ? Ink.TEXT : Ink.MUTED));
        Strokes.text(
                gc, item.getText(), new Rectangle(x, bounds.y, bounds.x + bounds.width - x, bounds.height), SWT.LEFT);
        if (chosen && item.getShowClose()) {
            // The folder takes clicks in a square at the tab's right edge.
            int side = super.computeSize(PART_CLOSE_BUTTON, SWT.NONE, gc, SWT.DEFAULT, SWT.DEFAULT).x;
            gc.setForeground(look.color(Ink.MUTED));
            Strokes.text(
                    gc,
                    "×",
                    new Rectangle(bounds.x + bounds.width - side + 2, bounds.y, side, bounds.height),
                    SWT.LEFT);
        }
        if (chosen && parent.getItemCount() > 1) {
            gc.setBackground(look.color(Ink.LINK));
            gc.fillRectangle(bounds.x, parent.getTabHeight() - 2, bounds.width, 3);
        }
        if (chosen && parent.isFocusControl()) {
            gc.drawFocus(bounds.x + 3, bounds.y + 3, bounds.width - 6, bounds.height - 8);
        }
    }
}
