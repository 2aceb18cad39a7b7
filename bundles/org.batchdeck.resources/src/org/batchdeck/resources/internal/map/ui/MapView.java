package org.batchdeck.resources.internal.map.ui;

import jakarta.inject.Inject;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.TableFormat;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.Words;
import org.batchdeck.resources.internal.map.Scene;
import org.batchdeck.resources.internal.map.Survey;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Exports;
import org.batchdeck.ui.Feed;
import org.batchdeck.ui.Latest;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.RowView;
import org.batchdeck.ui.Selection;
import org.batchdeck.ui.form.ChangeDialog;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Menus;
import org.batchdeck.ui.table.FilterLine;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.dnd.Clipboard;
import org.eclipse.swt.dnd.TextTransfer;
import org.eclipse.swt.dnd.Transfer;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;

/** The cluster map. A link to {@code node-map} leads here, and its filter becomes the highlight. */
public final class MapView implements RowView {
    private final Desk desk;
    private final Datasets datasets;
    private final Documents documents;
    private final Changes changes;
    private final MapBar bar;
    private final Text highlight;
    private final Chip found;
    private final Pane pane;
    private final SashForm sash;
    private final MapCanvas canvas;
    private final MapLegend legend;
    private final Occupants occupants;
    private final MapGraph graph;
    private final Latest<Lit> lighting;
    private final Feed<Portrait> feed;
    private @Nullable Portrait latest;
    private @Nullable Lit shown;
    private List<String> selected = List.of();
    private String cluster;
    private boolean seeking;

    /** @param nodes null when nothing is asked for, or there is a problem with the filter */
    private record Lit(Portrait portrait, @Nullable BitSet nodes, String problem) {}

    @Inject
    public MapView(Composite parent, Desk desk, Datasets datasets, Documents documents, Changes changes) {
        this.desk = desk;
        this.datasets = datasets;
        this.documents = documents;
        this.changes = changes;
        cluster = desk.cluster().name();
        Look look = desk.look();
        Composite frame = Grids.grid(parent, 1, 0, 0);
        Composite top = Grids.wide(Grids.grid(frame, 9, 4, 3));
        bar = new MapBar(top, desk, datasets, this::reread);
        highlight = Grids.wide(FilterLine.create(
                top,
                () -> latest == null
                        ? Table.ofValues(List.of(), List.of())
                        : latest.survey().rows()));
        highlight.setMessage("Highlight, such as user:ana");
        highlight.setToolTipText(
                "Terms such as job:41 user:ana reservation:maint state:down\nCtrl+Space completes; Enter selects the highlighted nodes.");
        pane = new Pane(frame, desk);
        Grids.filling(pane.control());
        Composite content = Grids.grid(pane.content(), 1, 0, 0);
        sash = Grids.filling(new SashForm(content, SWT.HORIZONTAL));
        Composite map = Grids.grid(sash, 1, 0, 0);
        found = Grids.wide(Chip.text(map, look, "").face(Face.SMALL).aligned(SWT.CENTER));
        Grids.show(found, false);
        canvas = Grids.filling(new MapCanvas(map, desk));
        legend = new MapLegend(content, look, () -> Optional.ofNullable(shown).ifPresent(this::show));
        occupants = new Occupants(frame, desk, this::showRows);
        graph = new MapGraph(sash, desk, this::select);
        sash.setWeights(3, 2);
        Chip.button(top, look, "−", () -> canvas.zoom(-1));
        Chip.button(top, look, "Fit", canvas::fit);
        Chip.button(top, look, "+", () -> canvas.zoom(1));
        Chip.menu(top, look, "More", this::offerMore);
        lighting = new Latest<>(
                desk,
                frame,
                this::show,
                fault -> pane.instead().say(Tone.BAD, "This cannot be shown", fault.sentence()));
        listen(frame);
        Set<Part<?>> parts = new HashSet<>(Survey.PARTS);
        parts.addAll(datasets.get(Survey.NODES).parts());
        feed = pane.feed(parts, reader(), Portrait::notices, portrait -> {
            latest = portrait;
            relight();
        });
    }

    @Override
    public void showRows(String filter) {
        seeking = true;
        highlight.setText(filter);
        highlight.setSelection(filter.length());
        (filter.endsWith(":") ? highlight : canvas).setFocus();
    }

    @Focus
    public void focus() {
        canvas.setFocus();
    }

    private void listen(Composite frame) {
        new MapInput(canvas, desk, this::select);
        highlight.addListener(SWT.Modify, event -> relight());
        highlight.addListener(SWT.DefaultSelection, event -> {
            if (event.detail != SWT.ICON_CANCEL && !highlight.getText().isBlank()) {
                canvas.scene()
                        .filter(scene -> scene.lit() != null)
                        .map(MapInput::inColour)
                        .ifPresent(this::select);
                canvas.setFocus();
            }
        });
        // Later, because this event can come before the click that selects.
        canvas.addListener(
                SWT.MenuDetect,
                event -> desk.later(
                        canvas,
                        () -> Menus.show(canvas, new Point(event.x, event.y), menu -> {
                            if (ownsSelection()) {
                                desk.offers().forEach(offer -> offer.addTo(menu, canvas.getShell()));
                                menu.separator();
                                menu.item("Copy Host List", this::copy);
                            }
                            offerMore(menu);
                        })));
        desk.on(Desk.Change.VIEWS, frame, () -> {
            if (frame.isVisible() && latest != null && !selected.isEmpty()) {
                select(canvas.selected());
            } else if (ownsSelection()) {
                desk.select(null);
            }
        });
        desk.on(Desk.Change.CLUSTER, frame, this::forget);
    }

    /** Another moment of the same cluster keeps the zoom, the selection and the highlight. */
    private void forget() {
        lighting.abandon();
        latest = null;
        shown = null;
        occupants.clear();
        if (!cluster.equals(desk.cluster().name())) {
            cluster = desk.cluster().name();
            selected = List.of();
            highlight.setText("");
            canvas.fit();
        }
    }

    private Function<Cluster, Portrait> reader() {
        MapChoices choices = bar.choices();
        return one -> Portrait.of(datasets, documents, Request.of(one, desk.zone()), choices);
    }

    private void reread() {
        feed.setReader(reader());
    }

    private void relight() {
        Portrait portrait = latest;
        String filter = highlight.getText();
        if (portrait != null && filter.isBlank()) {
            lighting.abandon();
            show(new Lit(portrait, null, ""));
        } else if (portrait != null) {
            lighting.run(() -> {
                try {
                    return new Lit(portrait, portrait.survey().matching(filter, desk.zone()), "");
                } catch (Fault fault) {
                    return new Lit(portrait, null, fault.sentence());
                }
            });
        }
    }

    private void show(Lit lit) {
        shown = lit;
        Portrait portrait = lit.portrait();
        Survey survey = portrait.survey();
        BitSet nodes = lit.nodes();
        bar.offer(survey.rows().columns());
        found.ink(nodes == null ? Ink.BAD : Ink.TEXT)
                .text(
                        nodes == null
                                ? lit.problem()
                                : "Highlighted: " + Words.count(nodes.cardinality(), "node") + " of "
                                        + Unit.COUNT.format(survey.size(), desk.zone()));
        Grids.show(found, !found.text().isEmpty());
        sash.setMaximizedControl(portrait.graph() == null ? canvas.getParent() : null);
        Optional.ofNullable(portrait.graph()).ifPresent(graph::show);
        legend.show(portrait.legend());
        canvas.show(
                new Scene(survey, portrait.floor(), portrait.core(), portrait.rim(), legend.nodesOff(), nodes),
                survey.named(selected));
        if (seeking && nodes != null && !nodes.isEmpty()) {
            seeking = false;
            canvas.move(camera -> camera.revealing(nodes.nextSetBit(0)));
        }
        occupants.show(survey, canvas.selected());
        if (canvas.isVisible() && (ownsSelection() || (desk.selection().isEmpty() && !selected.isEmpty()))) {
            publish(survey, canvas.selected());
        }
        if (survey.size() == 0) {
            pane.instead().say(Tone.NEUTRAL, "No nodes", "The scheduler lists none.");
        }
    }

    private void select(BitSet nodes) {
        canvas.scene().map(Scene::survey).ifPresent(survey -> {
            selected = survey.names(nodes);
            canvas.select(nodes);
            occupants.show(survey, nodes);
            publish(survey, nodes);
        });
    }

    private void publish(Survey survey, BitSet nodes) {
        desk.select(nodes.isEmpty() ? null : new Selection(Survey.NODES, survey.asNodes(nodes), this));
    }

    private boolean ownsSelection() {
        return desk.selection().filter(selection -> selection.owner() == this).isPresent();
    }

    private void offerMore(Menus menu) {
        canvas.scene().filter(scene -> shown != null).ifPresent(scene -> {
            occupants.listAll(menu.submenu("Highlight"), scene.survey());
            menu.item(
                    "Select All in Colour",
                    () -> canvas.scene().map(MapInput::inColour).ifPresent(this::select));
            menu.separator();
            menu.item("Picture as PNG…", this::exportPicture);
            menu.item(
                    "Racks and Slots as CSV…",
                    () -> Exports.table(
                            canvas,
                            desk,
                            "racks",
                            scene.survey().rows().columns(List.of("name", "rack", "slot", "size")),
                            TableFormat.CSV));
        });
        new RowActions.Offer(
                        "Read Racks and Slots…",
                        Changes.locked(desk.cluster()).orElse(null),
                        shell -> ReadRacks.open(shell, new ChangeDialog(desk, changes, desk.cluster()), documents))
                .addTo(menu, canvas.getShell());
    }

    private void exportPicture() {
        canvas.scene().ifPresent(scene -> {
            byte[] png = MapPicture.of(
                    desk,
                    scene,
                    canvas.selected(),
                    legend,
                    List.of(bar.periodInUse(), scene.lit() == null ? "" : "Highlighted: " + highlight.getText()));
            Exports.save(canvas, desk, "map.png", out -> out.write(png));
        });
    }

    private void copy() {
        Clipboard clipboard = new Clipboard(canvas.getDisplay());
        clipboard.setContents(new Object[] {HostList.compress(selected)}, new Transfer[] {TextTransfer.getInstance()});
        clipboard.dispose();
    }
}
