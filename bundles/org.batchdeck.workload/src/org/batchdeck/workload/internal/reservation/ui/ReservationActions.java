package org.batchdeck.workload.internal.reservation.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.ReservationAction;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.batchdeck.workload.internal.reservation.AgendaRow;
import org.batchdeck.workload.internal.reservation.OccurrencesDataset;
import org.batchdeck.workload.internal.reservation.RecurringDataset;
import org.batchdeck.workload.internal.reservation.ReservationsDataset;
import org.batchdeck.workload.internal.reservation.Series;
import org.batchdeck.workload.internal.reservation.Subject;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** What the tables of reservations, and the calendar, offer for their selection. */
public abstract class ReservationActions implements RowActions {

    private final String dataset;
    private final Changes changes;
    private final Documents documents;

    ReservationActions(String dataset, Changes changes, Documents documents) {
        this.dataset = dataset;
        this.changes = changes;
        this.documents = documents;
    }

    @Override
    public String dataset() {
        return dataset;
    }

    @Override
    public List<Offer> on(Table rows, Desk desk) {
        ReservationDialogs dialogs = ReservationDialogs.on(desk, changes, documents);
        List<Subject> subjects = IntStream.range(0, rows.size())
                .mapToObj(row -> ((AgendaRow) rows.source(row)).subject())
                .toList();
        List<String> ids = subjects.stream().map(Subject::id).distinct().toList();
        String noCreate = dialogs.whyNot(ReservationAction.Verb.CREATE);
        String noDelete = dialogs.whyNot(ReservationAction.Verb.DELETE);
        List<Offer> offers = new ArrayList<>();
        // What Batchdeck keeps can be edited even where the scheduler modifies nothing.
        offers.add(new Offer(
                "Modify…",
                ids.size() > 1 ? "Select one reservation." : noCreate,
                shell -> dialogs.modify(shell, subjects.getFirst())));
        List<String> enabled = series(subjects, true);
        List<String> disabled = series(subjects, false);
        if (!enabled.isEmpty()) {
            offers.add(new Offer(
                    "Renew",
                    noCreate,
                    shell -> dialogs.start(shell, "Renew " + Words.some(enabled), planner -> planner.renew(enabled))));
            offers.add(new Offer(
                    "Disable",
                    noDelete,
                    shell -> dialogs.start(
                            shell, "Disable " + Words.some(enabled), planner -> planner.enable(enabled, false))));
        }
        if (!disabled.isEmpty()) {
            offers.add(new Offer(
                    "Enable",
                    noCreate,
                    shell -> dialogs.start(
                            shell, "Enable " + Words.some(disabled), planner -> planner.enable(disabled, true))));
        }
        // An occurrence that the scheduler will make by repeating cannot go alone, and the label must say so.
        boolean repeating = subjects.stream()
                .anyMatch(subject ->
                        subject.one() == null || subject.one().settings().has(ReservationSetting.REPEAT));
        String delete = repeating && dataset.equals(OccurrencesDataset.ID) ? "Delete with Its Repeats" : "Delete";
        offers.add(new Offer(
                delete,
                noDelete,
                shell -> dialogs.start(shell, "Delete " + Words.some(ids), planner -> planner.delete(ids))));
        offers.add(new Offer("New…", noCreate, dialogs::create));
        return offers;
    }

    private static List<String> series(List<Subject> subjects, boolean enabled) {
        return subjects.stream()
                .flatMap(subject -> subject.series().stream())
                .filter(series -> series.enabled() == enabled)
                .map(Series::name)
                .distinct()
                .toList();
    }

    @Component(service = RowActions.class)
    public static final class OnList extends ReservationActions {
        @Activate
        public OnList(@Reference Changes changes, @Reference Documents documents) {
            super(ReservationsDataset.ID, changes, documents);
        }
    }

    @Component(service = RowActions.class)
    public static final class OnSeries extends ReservationActions {
        @Activate
        public OnSeries(@Reference Changes changes, @Reference Documents documents) {
            super(RecurringDataset.ID, changes, documents);
        }
    }

    @Component(service = RowActions.class)
    public static final class OnOccurrences extends ReservationActions {
        @Activate
        public OnOccurrences(@Reference Changes changes, @Reference Documents documents) {
            super(OccurrencesDataset.ID, changes, documents);
        }
    }
}
