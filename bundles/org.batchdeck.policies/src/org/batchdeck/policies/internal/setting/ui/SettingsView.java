package org.batchdeck.policies.internal.setting.ui;

import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.policy.PolicySections;
import org.batchdeck.policies.internal.setting.PolicySchemas;
import org.batchdeck.policies.internal.setting.SettingsDataset;
import org.batchdeck.policies.internal.setting.ThingsDataset;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.LazyPage;
import org.batchdeck.ui.OfferBar;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.Placeholder;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.RowView;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Pages;
import org.batchdeck.ui.table.DataTable;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** The policy as it is: a tab for each editor, and one for each of the scheduler's own kinds of thing. */
public final class SettingsView implements RowView {
    private static final String ALL = "All";

    private final Desk desk;
    private final Datasets datasets;
    private final PolicyEditors editors;
    private final Composite frame;
    private final Map<String, DataTable> tables = new HashMap<>();
    private @Nullable Pages pages;
    private List<String> built = List.of();

    @Inject
    public SettingsView(Composite parent, Desk desk, Datasets datasets, PolicyEditors editors) {
        this.desk = desk;
        this.datasets = datasets;
        this.editors = editors;
        frame = Grids.grid(parent, 1, 0, 0);
        ((GridLayout) frame.getLayout()).marginTop = 5;
        build();
        // Later, so that no page is disposed while it is being told of the change.
        desk.on(Desk.Change.CLUSTER, frame, () -> desk.later(frame, this::build));
    }

    @Override
    public void showRows(String filter) {
        Optional.ofNullable(pages).ifPresent(tabs -> tabs.show(ALL));
        Optional.ofNullable(tables.get(ALL)).ifPresent(table -> table.reveal(filter));
    }

    @Focus
    public void focus() {
        tables.values().stream()
                .filter(table -> table.control().isVisible())
                .findFirst()
                .ifPresent(DataTable::focus);
    }

    private void build() {
        Cluster cluster = desk.cluster();
        List<String> key = List.of(
                cluster.name(),
                cluster.driver().map(Driver::id).orElse(""),
                Changes.locked(cluster).orElse(""));
        if (key.equals(built)) {
            return;
        }
        built = key;
        Map<String, Consumer<Composite>> makers = new LinkedHashMap<>();
        makers.put(ALL, page -> tables.put(ALL, table(Grids.grid(page, 1, 0, 0), SettingsDataset.ID, ALL, Map.of())));
        PolicySections.ALL.forEach(section -> makers.put(section, page -> section(page, section)));
        for (Schema schema : PolicySchemas.ownKinds(cluster)) {
            makers.put(
                    schema.noun().substring(0, 1).toUpperCase(Locale.ROOT)
                            + schema.noun().substring(1),
                    page -> things(page, schema));
        }
        Grids.empty(frame);
        tables.clear();
        Pages tabs = new Pages(frame, desk.look(), List.copyOf(makers.keySet()));
        Grids.filling(tabs.control());
        makers.forEach((name, maker) -> LazyPage.fill(tabs.page(name), desk, maker));
        tabs.show(ALL);
        pages = tabs;
        frame.layout(true, true);
    }

    private void section(Composite page, String section) {
        Optional<String> why = PolicySchemas.whyNone(desk.cluster(), section);
        if (why.isPresent()) {
            new Placeholder(page, desk.look()).say(Tone.NEUTRAL, "No such settings here", why.get());
            return;
        }
        Composite content = Grids.grid(page, 1, 0, 0);
        Composite bar = offering(content, () -> editors.offer(desk, "Edit…", section));
        List<String> lacking = PolicySchemas.lacking(desk.cluster(), section);
        if (!lacking.isEmpty()) {
            Grids.wide(desk.look().paragraph(bar, Ink.MUTED, String.join(" ", lacking)));
        }
        tables.put(section, table(content, SettingsDataset.ID, section, Map.of(SettingsDataset.EDITOR.id(), section)));
    }

    private void things(Composite page, Schema schema) {
        Composite content = Grids.grid(page, 1, 0, 0);
        offering(content, () -> editors.creating(desk, schema.kind()));
        String kind = schema.kind().id();
        tables.put(kind, table(content, ThingsDataset.ID, kind, Map.of(ThingsDataset.KIND.id(), kind)));
    }

    private Composite offering(Composite content, Supplier<RowActions.Offer> offer) {
        Composite bar = Grids.wide(Look.on(Ink.RAISED, Grids.grid(content, 1, 5, 4)));
        new OfferBar(bar, desk.look(), () -> List.of(offer.get())).update();
        return bar;
    }

    private DataTable table(Composite content, String id, String tab, Map<String, String> settings) {
        Dataset dataset = datasets.get(id);
        Pane pane = new Pane(content, desk);
        Grids.filling(pane.control());
        DataTable table = new DataTable(pane.content(), desk, id, id + "." + tab, dataset.presets());
        pane.feed(
                dataset.parts(),
                cluster -> dataset.read(Request.of(cluster, desk.zone()).with(settings)),
                Table::notices,
                table::show);
        return table;
    }
}
