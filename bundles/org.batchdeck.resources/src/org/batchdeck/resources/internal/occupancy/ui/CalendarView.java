package org.batchdeck.resources.internal.occupancy.ui;

import jakarta.inject.Inject;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.overview.RowFigures;
import org.batchdeck.connector.text.Words;
import org.batchdeck.resources.internal.node.NodesDataset;
import org.batchdeck.resources.internal.occupancy.CalendarDataset;
import org.batchdeck.resources.internal.occupancy.Entries;
import org.batchdeck.resources.internal.occupancy.Occupancies;
import org.batchdeck.resources.internal.occupancy.Occupant;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Feed;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.RowView;
import org.batchdeck.ui.Selection;
import org.batchdeck.ui.calendar.Appointment;
import org.batchdeck.ui.calendar.CalendarPage;
import org.batchdeck.ui.calendar.CalendarPanel;
import org.batchdeck.ui.chart.Hue;
import org.batchdeck.ui.form.Choice;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.table.FilterLine;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;

/** The jobs and reservations of some nodes in a calendar. */
public final class CalendarView implements RowView, CalendarPanel.Listener {
    private static final String COMPACT = "compact";
    private static final String REMEMBERED = "node-calendar.nodes";
    private static final int TYPING_PAUSE_MILLIS = 500;

    private final Desk desk;
    private final Datasets datasets;
    private final Text nodes;
    private final Choice mode;
    private final Chip remark;
    private final CalendarPanel calendar;
    private final Feed<Sheet> feed;
    private final Runnable typed = this::reload;
    private @Nullable Sheet sheet;

    private record Sheet(
            CalendarPage page, Entries entries, List<Appointment> appointments, Table nodes, Instant now) {}

    @Inject
    public CalendarView(Composite parent, Desk desk, Datasets datasets) {
        this.desk = desk;
        this.datasets = datasets;
        Composite frame = Grids.grid(parent, 1, 0, 0);
        Composite bar = Grids.wide(Look.on(Ink.RAISED, Grids.grid(frame, 3, 5, 6)));
        nodes = Grids.wide(
                FilterLine.create(bar, () -> sheet == null ? Table.ofValues(List.of(), List.of()) : sheet.nodes));
        nodes.setMessage("All nodes; or a host list, or a filter such as queues:gpu");
        nodes.setToolTipText(CalendarDataset.NODES.help());
        nodes.setText(desk.memory().get(REMEMBERED, ""));
        remark = Chip.text(bar, desk.look(), "").ink(Ink.MUTED);
        mode = new Choice(bar, desk, "node-calendar.mode", "Show ", List.of("each job", COMPACT), this::reload);
        Pane pane = new Pane(frame, desk);
        Grids.filling(pane.control());
        calendar = new CalendarPanel(pane.content(), desk, CalendarDataset.ID, "Height: cores.", this);
        calendar.colour(
                Occupant.KEY.stream().collect(Collectors.toMap(Map.Entry::getKey, entry -> Hue.of(entry.getValue()))));
        feed = pane.feed(
                datasets.get(CalendarDataset.ID).parts(),
                reader(),
                read -> read.entries.table().notices(),
                this::show);

        nodes.addListener(SWT.Modify, event -> event.display.timerExec(TYPING_PAUSE_MILLIS, typed));
        desk.on(Desk.Change.VIEWS, frame, () -> {
            if (frame.isVisible() && calendar.selected().isPresent()) {
                selected(calendar.selected());
            } else if (ownsSelection()) {
                desk.select(null);
            }
        });
    }

    /** A link names the nodes by the entries' hosts. */
    @Override
    public void showRows(String filter) {
        nodes.setText(filter.replaceFirst("^hosts:", "name:"));
        reload();
    }

    @Focus
    public void focus() {
        calendar.focus();
    }

    @Override
    public void turned(CalendarPage page) {
        reload();
    }

    @Override
    public void selected(Optional<String> key) {
        desk.select(Optional.ofNullable(sheet)
                .map(Sheet::entries)
                .flatMap(all -> all.entries().stream()
                        .filter(entry -> key.equals(Optional.of(entry.key())))
                        .findFirst()
                        .map(entry ->
                                new Selection(CalendarDataset.ID, all.table().rows(entry.rows()), this)))
                .orElse(null));
    }

    private void reload() {
        if (!nodes.isDisposed()) {
            nodes.getDisplay().timerExec(-1, typed);
            desk.memory().put(REMEMBERED, nodes.getText());
            feed.setReader(reader());
        }
    }

    private Function<Cluster, Sheet> reader() {
        CalendarPage page = calendar.page();
        Map<String, String> settings = Map.of(CalendarDataset.NODES.id(), nodes.getText());
        boolean compact = mode.value().equals(COMPACT);
        long slot = switch (page.scale()) {
            case HOUR -> 120;
            case DAY -> 1800;
            case WEEK -> 3600;
            case MONTH -> 6 * 3600;
        };
        return cluster -> {
            ZoneId zone = desk.zone();
            Period period = page.period(zone);
            Table table = datasets.read(CalendarDataset.ID, new Request(List.of(cluster), period, zone, settings));
            Entries entries = Entries.of(
                    table, Objects.requireNonNull(period.from()), Objects.requireNonNull(period.to()), slot, compact);
            return new Sheet(
                    page,
                    entries,
                    entries.entries().stream()
                            .map(entry -> appointment(entry, table, zone))
                            .toList(),
                    datasets.read(NodesDataset.ID, Request.of(cluster, zone).with(NodesDataset.WITHOUT_HISTORY)),
                    Occupancies.present(cluster));
        };
    }

    private void show(Sheet read) {
        sheet = read;
        remark.text(read.entries.compact() && !mode.value().equals(COMPACT) ? "Too many jobs to show each" : "");
        calendar.show(read.appointments, read.now);
        if (ownsSelection()) {
            selected(calendar.selected());
        }
        // The page follows the present.
        if (!calendar.page().period(desk.zone()).equals(read.page.period(desk.zone()))) {
            reload();
        }
    }

    private static Appointment appointment(Entries.Entry entry, Table table, ZoneId zone) {
        String group = Occupant.KEY.stream()
                .filter(key -> key.getValue() == entry.tone())
                .map(Map.Entry::getKey)
                .findFirst()
                .orElseThrow();
        List<String> details = entry.rows().length == 1
                ? RowFigures.lines(table.rows(entry.rows()), zone)
                : List.of(
                        "From " + Unit.TIME.format(entry.from(), zone),
                        Words.count(entry.cores(), "core") + " on average");
        return new Appointment(entry.key(), entry.title(), group, entry.from(), entry.to(), entry.cores(), details);
    }

    private boolean ownsSelection() {
        return desk.selection().filter(selection -> selection.owner() == this).isPresent();
    }
}
