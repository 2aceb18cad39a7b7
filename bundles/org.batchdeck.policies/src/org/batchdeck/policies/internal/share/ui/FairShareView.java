package org.batchdeck.policies.internal.share.ui;

import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.policies.internal.share.ShareDatasets;
import org.batchdeck.ui.DatasetView;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.LazyPage;
import org.batchdeck.ui.RowView;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Pages;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Composite;

/** Fair share as a tree, as a table, window by window, and as a chart. */
public final class FairShareView implements RowView {
    private static final String TREE = "Tree";
    private static final String TABLE = "Table";
    private static final String CHART = "Chart";

    private final Pages pages;
    private final Map<String, DatasetView> views = new HashMap<>();

    @Inject
    public FairShareView(Composite parent, Desk desk, Datasets datasets) {
        List<String> names = List.of(TREE, TABLE, ShareDatasets.WINDOWS);
        pages = new Pages(
                parent,
                desk.look(),
                Stream.concat(names.stream(), Stream.of(CHART)).toList());
        ((GridLayout) pages.control().getLayout()).marginTop = 5;
        for (String name : names) {
            LazyPage.fill(
                    pages.page(name),
                    desk,
                    page -> views.put(
                            name,
                            new DatasetView(
                                    name.equals(ShareDatasets.WINDOWS) ? underNote(page, desk) : page,
                                    desk,
                                    datasets.get(name.equals(TREE) ? ShareDatasets.TREE : ShareDatasets.TABLE),
                                    ShareDatasets.TABLE + "." + name,
                                    name)));
        }
        LazyPage.fill(
                pages.page(CHART), desk, page -> ShareCharts.create(page, desk, datasets.get(ShareDatasets.TABLE)));
        pages.show(TREE);
    }

    @Override
    public void showRows(String filter) {
        pages.show(TABLE);
        Optional.ofNullable(views.get(TABLE)).ifPresent(view -> view.showRows(filter));
    }

    @Focus
    public void focus() {
        views.entrySet().stream()
                .filter(view -> pages.page(view.getKey()).isVisible())
                .forEach(view -> view.getValue().focus());
    }

    private static Composite underNote(Composite page, Desk desk) {
        Composite frame = Grids.grid(page, 1, 0, 0);
        Grids.wide(
                desk.look()
                        .paragraph(
                                Grids.wide(Grids.grid(frame, 1, 6, 0)),
                                Ink.MUTED,
                                "Each one's part of each window's usage. Where usage fades with a half-life instead, there are no windows."));
        Composite rest = Grids.filling(new Composite(frame, SWT.NONE));
        rest.setLayout(new FillLayout());
        return rest;
    }
}
