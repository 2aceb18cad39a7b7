package org.batchdeck.workload.internal.reservation.ui;

import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Feed;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.Selection;
import org.batchdeck.ui.calendar.Appointment;
import org.batchdeck.ui.calendar.CalendarPage;
import org.batchdeck.ui.calendar.CalendarPanel;
import org.batchdeck.workload.internal.reservation.OccurrencesDataset;
import org.batchdeck.workload.internal.reservation.Series;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.widgets.Composite;

/** The occurrences of reservations in a calendar. */
public final class ReservationCalendar implements CalendarPanel.Listener {

    private final Desk desk;
    private final Dataset dataset;
    private final Pane pane;
    private final CalendarPanel calendar;
    private final Feed<Table> feed;
    private CalendarPage readFor;
    private Table rows = Table.ofValues(List.of(), List.of());

    @Inject
    public ReservationCalendar(Composite parent, Desk desk, Datasets datasets) {
        this.desk = desk;
        dataset = datasets.get(OccurrencesDataset.ID);
        pane = new Pane(parent, desk);
        calendar = new CalendarPanel(pane.content(), desk, dataset.id(), "Colour: account. Height: cores.", this);
        readFor = calendar.page();
        feed = pane.feed(dataset.parts(), reader(readFor), Table::notices, this::show);
        desk.on(Desk.Change.VIEWS, pane.control(), () -> {
            if (pane.control().isVisible() && calendar.selected().isPresent()) {
                selected(calendar.selected());
            } else if (ownsSelection()) {
                desk.select(null);
            }
        });
    }

    @Focus
    public void focus() {
        calendar.focus();
    }

    @Override
    public void turned(CalendarPage page) {
        readFor = page;
        feed.setReader(reader(page));
    }

    @Override
    public void selected(Optional<String> key) {
        int[] picked = IntStream.range(0, rows.size())
                .filter(row -> key.equals(Optional.of(occurrence(row).label())))
                .toArray();
        desk.select(picked.length == 0 ? null : new Selection(dataset.id(), rows.rows(picked), this));
    }

    private Function<Cluster, Table> reader(CalendarPage page) {
        return cluster -> dataset.read(Request.of(cluster, desk.zone())
                .with(Map.of(OccurrencesDataset.UNTIL.id(), page.end().toString())));
    }

    private void show(Table read) {
        rows = read;
        calendar.show(
                IntStream.range(0, rows.size()).mapToObj(this::appointment).toList(),
                rows.size() == 0 ? Instant.now() : occurrence(0).seen());
        if (ownsSelection()) {
            selected(calendar.selected());
        }
        // The page moves on by itself at midnight.
        if (calendar.page().end().isAfter(readFor.end())) {
            turned(calendar.page());
        }
    }

    private Appointment appointment(int row) {
        OccurrencesDataset.Occurrence it = occurrence(row);
        List<String> details = Stream.of("start", "end", "cores", "hosts", "accounts", "users", "category", "owner")
                .filter(id -> rows.value(row, id) != null)
                .map(id -> rows.columns().get(rows.indexOf(id)))
                .map(column -> column.label() + ": " + column.unit().format(rows.value(row, column.id()), desk.zone()))
                .toList();
        return new Appointment(
                it.label(),
                it.subject().series().map(Series::name).orElse(it.subject().name()),
                it.settings().text(ReservationSetting.ACCOUNTS).orElse(""),
                it.slot().start(),
                it.slot().end(),
                Objects.requireNonNullElse(it.it().resources().cores(), 0),
                details);
    }

    private OccurrencesDataset.Occurrence occurrence(int row) {
        return (OccurrencesDataset.Occurrence) rows.source(row);
    }

    private boolean ownsSelection() {
        return desk.selection().filter(selection -> selection.owner() == this).isPresent();
    }
}
