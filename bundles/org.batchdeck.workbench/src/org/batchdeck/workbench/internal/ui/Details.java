package org.batchdeck.workbench.internal.ui;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.overview.Figure;
import org.batchdeck.connector.overview.RowFigures;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Latest;
import org.batchdeck.ui.OfferBar;
import org.batchdeck.ui.Placeholder;
import org.batchdeck.ui.Selection;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Scroller;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;

/** Everything that is known of the selected row, with its links; of several rows, their totals. */
public final class Details {
    private final Composite frame;
    private final Placeholder placeholder;
    private final Scroller scroller;
    private final Chip title;
    private final OfferBar actions;
    private final FigureList list;

    @Inject
    public Details(Composite parent, Desk desk) {
        frame = Grids.grid(parent, 1, 0, 0);
        placeholder = new Placeholder(frame, desk.look());
        Grids.filling(placeholder.control());
        placeholder.say(Tone.NEUTRAL, "", "Select a job, node or queue to see all that is known of it.");
        scroller = new Scroller(frame, 10, 8);
        Grids.show(Grids.filling(scroller.frame()), false);
        title = Grids.wide(Chip.text(scroller.content(), desk.look(), "").face(Face.TITLE));
        actions = new OfferBar(scroller.content(), desk.look(), desk::offers);
        list = new FigureList(scroller.content(), desk, SWT.LEFT);
        Grids.wide(list.control());
        // Adding up a million selected rows takes a while.
        Latest<List<Figure>> describing = new Latest<>(desk, frame, this::show, fault -> show(List.of()));
        desk.on(Desk.Change.SELECTION, frame, () -> {
            Optional<Selection> selection = desk.selection();
            describing.run(() -> selection
                    .map(rows -> RowFigures.of(rows.rows(), desk.zone()))
                    .orElse(List.of()));
        });
    }

    @Focus
    public void focus() {
        frame.setFocus();
    }

    private void show(List<Figure> figures) {
        Grids.show(placeholder.control(), figures.isEmpty());
        Grids.show(scroller.frame(), !figures.isEmpty());
        if (!figures.isEmpty()) {
            title.text(figures.getFirst().section());
            boolean changed = actions.update();
            if (list.show(figures) || changed) {
                scroller.fit();
            }
        }
    }
}
