package org.batchdeck.policies.internal.share.ui;

import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.policies.internal.share.ShareDatasets;
import org.batchdeck.ui.DatasetView;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.LazyPage;
import org.batchdeck.ui.RowView;
import org.batchdeck.ui.look.Pages;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Composite;

/** Fair share as a tree, as a table, and window by window. */
public final class FairShareView implements RowView {
    private static final String TREE = "Tree";
    private static final String TABLE = "Table";

    private final Pages pages;
    private final Map<String, DatasetView> views = new HashMap<>();

    @Inject
    public FairShareView(Composite parent, Desk desk, Datasets datasets) {
        List<String> names = List.of(TREE, TABLE, ShareDatasets.WINDOWS);
        pages = new Pages(parent, desk.look(), names);
        ((GridLayout) pages.control().getLayout()).marginTop = 5;
        for (String name : names) {
            LazyPage.fill(
                    pages.page(name),
                    desk,
                    page -> views.put(
                            name,
                            new DatasetView(
                                    page,
                                    desk,
                                    datasets.get(name.equals(TREE) ? ShareDatasets.TREE : ShareDatasets.TABLE),
                                    ShareDatasets.TABLE + "." + name,
                                    name)));
        }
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
}
