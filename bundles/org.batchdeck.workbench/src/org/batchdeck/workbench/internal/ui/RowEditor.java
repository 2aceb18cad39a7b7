package org.batchdeck.workbench.internal.ui;

import jakarta.inject.Inject;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.overview.Figure;
import org.batchdeck.connector.overview.RowFigures;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.EditorPage;
import org.batchdeck.ui.LazyPage;
import org.batchdeck.ui.OfferBar;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Pages;
import org.batchdeck.ui.look.Scroller;
import org.batchdeck.ui.look.Strokes;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** All about one job, node or the like: what can be done to it, its details as cards, and the pages that areas add. */
public final class RowEditor {
    /** The key of the {@link Subject} in the part's transient data. */
    static final String SUBJECT = "subject";

    private static final String DETAILS = "Details";
    private static final int GAP = 8;
    private static final int LINES_PER_CARD_WIDTH = 17;

    private final Desk desk;
    private final Dataset dataset;
    private final Composite head;
    private final Chip state;
    private final OfferBar actions;
    private final Scroller scroller;
    private final Map<String, FigureList> cards = new LinkedHashMap<>();
    private int columns;
    private List<Figure> figures = List.of();
    private @Nullable Table row;

    @Inject
    public RowEditor(Composite parent, MPart part, Desk desk, Datasets datasets, InstalledActions installed) {
        this.desk = desk;
        Subject subject =
                (Subject) Objects.requireNonNull(part.getTransientData().get(SUBJECT));

        dataset = datasets.get(subject.dataset());
        Pane pane = new Pane(parent, desk);
        Composite frame = Grids.grid(pane.content(), 1, GAP, GAP);
        head = Grids.wide(Grids.grid(frame, 3, 0, GAP));
        Chip.text(head, desk.look(), subject.title()).face(Face.TITLE);
        state = Chip.text(head, desk.look(), "");
        actions = new OfferBar(
                head,
                desk.look(),
                () -> installed.all().stream()
                        .filter(contributed -> contributed.dataset().equals(subject.actions()))
                        .flatMap(contributed -> row == null ? Stream.empty() : contributed.on(row, desk).stream())
                        .toList());
        List<EditorPage> added = installed.pagesOf(dataset.id());
        Pages pages = new Pages(
                frame,
                desk.look(),
                Stream.concat(Stream.of(DETAILS), added.stream().map(EditorPage::title))
                        .toList());
        Grids.filling(pages.control());
        scroller = new Scroller(pages.page(DETAILS), 0, GAP);
        Grids.filling(scroller.frame()).addListener(SWT.Resize, event -> showCards());
        added.forEach(
                page -> LazyPage.fill(pages.page(page.title()), desk, shown -> page.create(shown, desk, subject)));
        pane.feed(
                dataset.parts(),
                cluster -> dataset.read(Request.of(cluster, desk.zone()).with(subject.settings())),
                Table::notices,
                this::show);
    }

    @Focus
    public void focus() {
        scroller.frame().forceFocus();
    }

    private void show(Table one) {
        row = one;
        figures = RowFigures.byPreset(one, dataset.cardsOf(one));
        figures.stream()
                .filter(figure -> figure.quantity().value() instanceof Status)
                .findFirst()
                .ifPresent(figure -> FigureList.present(figure, state, desk));
        actions.update();
        head.requestLayout();
        showCards();
    }

    /** Each card goes to the column that is shortest so far. */
    private void showCards() {
        Map<String, List<Figure>> sections = figures.stream()
                .collect(Collectors.groupingBy(Figure::section, LinkedHashMap::new, Collectors.toList()));
        Composite content = scroller.content();
        int fitting = Math.max(1, scroller.frame().getSize().x / (LINES_PER_CARD_WIDTH * Strokes.lineHeight(content)));
        if (fitting != columns || !sections.keySet().equals(cards.keySet())) {
            columns = fitting;
            Grids.empty(content);
            cards.clear();
            GridLayoutFactory.fillDefaults()
                    .numColumns(columns)
                    .equalWidth(true)
                    .spacing(GAP, GAP)
                    .applyTo(content);
            Map<Composite, Integer> lengths = new LinkedHashMap<>();
            for (int column = 0; column < columns; column++) {
                Composite stack = Grids.wide(Grids.grid(content, 1, 0, GAP));
                ((GridData) stack.getLayoutData()).verticalAlignment = SWT.TOP;
                lengths.put(stack, 0);
            }
            sections.forEach((name, section) -> {
                Composite shortest = Collections.min(lengths.entrySet(), Map.Entry.comparingByValue())
                        .getKey();
                lengths.merge(shortest, section.size() + 2, Integer::sum);
                Composite card = Grids.wide(Look.on(Ink.RAISED, Grids.grid(shortest, 1, GAP, 4)));
                Chip.text(card, desk.look(), name).face(Face.STRONG);
                FigureList list = new FigureList(card, desk, SWT.LEFT);
                Grids.wide(list.control());
                cards.put(name, list);
            });
        }
        cards.forEach((name, card) -> card.show(sections.getOrDefault(name, List.of())));
        scroller.fit();
    }
}
