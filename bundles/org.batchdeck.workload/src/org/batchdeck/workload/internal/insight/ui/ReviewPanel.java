package org.batchdeck.workload.internal.insight.ui;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.OfferBar;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Scroller;
import org.batchdeck.workload.internal.insight.Review;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.jspecify.annotations.Nullable;

/** A card for the next request, and one for each finding. */
final class ReviewPanel {
    private static final int GAP = 8;

    private final Desk desk;
    private final Scroller scroller;
    private final Composite sizes;
    private final Label options;
    private final OfferBar offers;
    private final Composite findings;
    private @Nullable Review review;

    ReviewPanel(Composite parent, Desk desk, Function<Review, List<RowActions.Offer>> offered) {
        this.desk = desk;
        scroller = new Scroller(parent, GAP, GAP);
        findings = Grids.wide(Grids.grid(scroller.content(), 1, 0, GAP));
        Composite card = card(scroller.content());
        Chip.text(card, desk.look(), "The request to use next time").face(Face.STRONG);
        sizes = Grids.wide(new Composite(card, SWT.NONE));
        options = Grids.wide(desk.look().paragraph(card, Ink.TEXT, ""));
        options.setFont(desk.look().font(Face.FIXED));
        offers = new OfferBar(card, desk.look(), () -> review == null ? List.of() : offered.apply(review));
    }

    void show(Review next) {
        Look look = desk.look();
        if (review == null || !review.findings().equals(next.findings())) {
            Grids.empty(findings);
            next.findings().forEach(this::add);
            if (next.findings().isEmpty()) {
                Chip.text(card(findings), look, "Nothing that was measured speaks against its size.")
                        .tone(Tone.GOOD);
            }
        }
        review = next;
        Table table = next.sizes();
        Grids.empty(sizes);
        GridLayoutFactory.fillDefaults()
                .numColumns(table.columns().size())
                .spacing(3 * GAP, 2)
                .applyTo(sizes);
        table.columns().forEach(column -> cell(column, column.label()).ink(Ink.MUTED));
        for (int row = 0; row < table.size(); row++) {
            for (Column column : table.columns()) {
                boolean changed = column.id().equals("next")
                        && !Objects.equals(table.value(row, "next"), table.value(row, "had"));
                cell(column, column.unit().format(table.value(row, column.id()), desk.zone()))
                        .face(changed ? Face.STRONG : Face.PLAIN);
            }
        }
        options.setText(Look.literal(next.options()));
        offers.update();
        scroller.fit();
    }

    private void add(Finding finding) {
        Composite card = card(findings);
        Chip.text(card, desk.look(), finding.summary())
                .face(Face.STRONG)
                .tone(
                        switch (finding.severity()) {
                            case NOTICE -> Tone.NEUTRAL;
                            case WARNING -> Tone.WARNING;
                            case SERIOUS, CRITICAL -> Tone.BAD;
                        });
        Grids.wide(desk.look().paragraph(card, Ink.TEXT, finding.evidence() + " " + finding.advice()));
    }

    private Chip cell(Column column, String text) {
        Chip cell = Chip.text(sizes, desk.look(), text).aligned(column.unit() == Unit.MIXED ? SWT.RIGHT : SWT.LEFT);
        GridDataFactory.fillDefaults().applyTo(cell);
        return cell;
    }

    private static Composite card(Composite parent) {
        return Grids.wide(Look.on(Ink.RAISED, Grids.grid(parent, 1, GAP, 4)));
    }
}
