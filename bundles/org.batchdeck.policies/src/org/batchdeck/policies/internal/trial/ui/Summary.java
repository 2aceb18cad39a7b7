package org.batchdeck.policies.internal.trial.ui;

import org.batchdeck.connector.model.Tone;
import org.batchdeck.policies.internal.trial.Contrast;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.chart.Chart;
import org.batchdeck.ui.chart.TimeChart;
import org.batchdeck.ui.chart.Zoom;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Scroller;
import org.batchdeck.ui.look.Strokes;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Composite;

/** A comparison at a glance: the verdict, a card for each main figure, how far to trust them, and the queue over time. */
final class Summary {
    private static final int CARD_LINES = 15;
    private final Look look;
    private final Scroller scroller;
    private final Chip verdict;
    private final Composite cards;
    private final Chip trust;
    private final Chart queue;

    Summary(Composite parent, Desk desk, Zoom zoom) {
        look = desk.look();
        scroller = new Scroller(parent, 6, 6);
        Grids.filling(scroller.frame());
        Composite content = scroller.content();
        verdict = Grids.wide(Chip.text(content, look, "").face(Face.TITLE).wrapping());
        cards = Grids.wide(Grids.grid(content, 1, 0, 6));
        ((GridLayout) cards.getLayout()).makeColumnsEqualWidth = true;
        trust = Grids.wide(Chip.text(content, look, "").ink(Ink.MUTED).wrapping());
        queue = TimeChart.compact(content, desk, zoom);
        Grids.filling(queue.control());
        scroller.frame().addListener(SWT.Resize, event -> fit());
    }

    void show(Contrast contrast) {
        verdict.text(contrast.verdict()).tone(contrast.tone());
        Grids.empty(cards);
        contrast.headlines().forEach(this::card);
        trust.text(contrast.trust()).tone(contrast.isDoubtful() ? Tone.WARNING : null);
        queue.show("Jobs waiting", ContrastCharts.course(contrast.series(), "waiting"));
        fit();
    }

    private void fit() {
        int count = Math.max(1, cards.getChildren().length);
        int room = scroller.frame().getSize().x / (CARD_LINES * Strokes.lineHeight(cards));
        ((GridLayout) cards.getLayout()).numColumns =
                Math.ceilDiv(count, room >= count ? 1 : room >= count / 2 ? 2 : 3);
        scroller.fit();
    }

    private void card(Contrast.Headline figure) {
        Composite card = Grids.wide(Look.on(Ink.RAISED, Grids.grid(cards, 1, 8, 2)));
        ((GridLayout) card.getLayout()).marginLeft = 3;
        card.addListener(SWT.Paint, event -> {
            event.gc.setBackground(figure.tone() == Tone.NEUTRAL ? look.color(Ink.LINE) : look.color(figure.tone()));
            event.gc.fillRectangle(0, 0, 3, card.getSize().y);
        });
        Grids.wide(Chip.text(card, look, figure.label()).face(Face.SMALL).ink(Ink.MUTED));
        Composite sides = Grids.wide(Grids.grid(card, 2, 0, 6));
        Chip.text(sides, look, figure.current() + "  →")
                .face(Face.TITLE)
                .ink(Ink.MUTED)
                .setToolTipText(ContrastCharts.CURRENT);
        Grids.wide(Chip.text(sides, look, figure.edited()).face(Face.HUGE));
        Grids.wide(Chip.text(card, look, figure.verdict()).face(Face.STRONG).tone(figure.tone()))
                .setData("figure", "What if//" + figure.label());
    }
}
