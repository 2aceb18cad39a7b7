package org.batchdeck.ui;

import java.util.List;
import java.util.function.Supplier;
import org.batchdeck.connector.Fault;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.eclipse.jface.layout.RowLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;

/** A button for each thing that can be done to some rows. */
public final class OfferBar {
    private final Composite row;
    private final Look look;
    private final Supplier<List<RowActions.Offer>> offers;
    private List<String> offered = List.of();

    public OfferBar(Composite parent, Look look, Supplier<List<RowActions.Offer>> offers) {
        this.look = look;
        this.offers = offers;
        row = Grids.wide(new Composite(parent, SWT.NONE));
        RowLayoutFactory.fillDefaults().spacing(4).applyTo(row);
    }

    /**
     * The buttons stay while the same things are offered, and act on the rows as they are when pressed.
     *
     * @return whether they have changed
     */
    public boolean update() {
        List<RowActions.Offer> now = offers.get();
        List<String> wanted =
                now.stream().map(offer -> offer.label() + offer.whyNot()).toList();
        if (wanted.equals(offered)) {
            return false;
        }
        offered = wanted;
        Grids.empty(row);
        for (RowActions.Offer offer : now) {
            Chip button = Chip.button(row, look, offer.label(), () -> take(offer.label()));
            button.setToolTipText(offer.whyNot() == null ? null : Look.literal(offer.whyNot()));
            Look.on(Ink.WINDOW, button).ink(offer.whyNot() == null ? null : Ink.MUTED);
        }
        // A row that keeps its size is not laid out by its parent.
        row.layout();
        return true;
    }

    private void take(String label) {
        offers.get().stream()
                .filter(offer -> offer.label().equals(label))
                .findFirst()
                .ifPresent(offer -> {
                    if (offer.whyNot() != null) {
                        throw Fault.failed(offer.whyNot());
                    }
                    offer.action().accept(row.getShell());
                });
    }
}
