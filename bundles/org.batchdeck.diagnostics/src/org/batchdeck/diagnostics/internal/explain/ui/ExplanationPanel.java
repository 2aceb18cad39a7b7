package org.batchdeck.diagnostics.internal.explain.ui;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.batchdeck.connector.text.Words;
import org.batchdeck.diagnostics.internal.explain.Explainer;
import org.batchdeck.diagnostics.internal.explain.Line;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Scroller;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** A job's explanation, as a card for each topic. */
final class ExplanationPanel {
    private final Desk desk;
    private final Scroller scroller;
    private List<Line> shown = List.of();

    ExplanationPanel(Composite parent, Desk desk, Explainer explainer, String job, @Nullable Instant ended) {
        this.desk = desk;
        Pane pane = new Pane(parent, desk);
        scroller = new Scroller(pane.content(), 0, 8);
        pane.feed(
                ended == null ? Explainer.PARTS : Set.of(),
                cluster -> explainer.explain(cluster, job, ended, desk.zone()),
                Explainer.Explanation::notices,
                told -> show(told.lines()));
    }

    private void show(List<Line> lines) {
        if (lines.equals(shown)) {
            return;
        }
        shown = lines;
        Grids.empty(scroller.content());
        lines.stream()
                .collect(Collectors.groupingBy(Line::topic, TreeMap::new, Collectors.toList()))
                .forEach(this::card);
        scroller.content().layout(true, true);
        scroller.fit();
    }

    private void card(Line.Topic topic, List<Line> lines) {
        Composite card = Grids.wide(Look.on(Ink.RAISED, Grids.grid(scroller.content(), 2, 10, 4)));
        ((GridData) Grids.wide(Chip.text(card, desk.look(), topic.title()).face(Face.STRONG))
                        .getLayoutData())
                .horizontalSpan = 2;
        for (Line line : lines) {
            GridData text = (GridData) Grids.wide(desk.look().paragraph(card, Ink.TEXT, Words.oneLine(line.text())))
                    .getLayoutData();
            if (desk.follower(line.rows()) instanceof Runnable follow) {
                Chip.text(card, desk.look(), "Show")
                        .action(follow)
                        .setLayoutData(new GridData(SWT.END, SWT.TOP, false, false));
            } else {
                text.horizontalSpan = 2;
            }
        }
    }
}
