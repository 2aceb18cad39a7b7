package org.batchdeck.workload.internal.reservation;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Stretch;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationSlot;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Moments;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code reservation-occurrences}. */
@Component(service = Dataset.class)
public final class OccurrencesDataset extends AgendaDataset<OccurrencesDataset.Occurrence> {

    public static final String ID = "reservation-occurrences";

    public static final Parameter UNTIL = new Parameter(
            "until", "How far repeating reservations are followed; by default to their look-ahead.", "", List.of());

    private static final Duration FURTHEST = Duration.ofDays(3660);

    /** @param label tells it from the others of its reservation */
    public record Occurrence(String label, Reservation it, Subject subject, ReservationSlot slot, Instant seen)
            implements AgendaRow {

        @Override
        public Settings<ReservationSetting> settings() {
            return it.settings();
        }
    }

    private static final List<Field<Occurrence>> FIELDS = described(List.of(
            Field.of("occurrence", "Occurrence", Unit.TEXT, Occurrence::label),
            Field.<Occurrence>of("id", "Reservation", Unit.TEXT, row -> row.it.id())
                    .leadingTo(ReservationsDataset.ID, "id"),
            Field.of(
                    "state",
                    "State",
                    Unit.STATE,
                    row -> row.slot.start().equals(row.it.start()) ? row.it.state() : ReservationState.PLANNED),
            Field.of("start", "Start", Unit.TIME, row -> row.slot.start()),
            Field.of("end", "End", Unit.TIME, row -> row.slot.end()),
            Field.of(
                    "timeline",
                    "Timeline",
                    Unit.STRETCH,
                    row -> new Stretch(row.slot.start(), row.slot.end(), row.seen)),
            series(),
            Field.<Occurrence>of("hosts", "Hosts", Unit.HOSTS, row -> row.it.hosts())
                    .leadingTo("nodes", "name"),
            Field.of("nodes", "Nodes", Unit.COUNT, row -> row.it.resources().nodes()),
            Field.of("cores", "Cores", Unit.COUNT, row -> row.it.resources().cores())));

    @Activate
    public OccurrencesDataset(@Reference Documents documents) {
        super(documents);
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "Each present and coming occurrence of the reservations that the scheduler holds.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(UNTIL);
    }

    @Override
    public List<Preset> presets() {
        return List.of(
                Preset.of("Timeline", "occurrence cores timeline"),
                Preset.of("Times", "occurrence state start end cores accounts category"));
    }

    @Override
    protected List<Field<Occurrence>> fields() {
        return FIELDS;
    }

    @Override
    List<Occurrence> rows(Agenda agenda, Snapshot snapshot, Request oneCluster) {
        Instant seen = agenda.seen();
        String asked = UNTIL.in(oneCluster);
        Instant until = asked.isEmpty() ? null : Moments.parse(asked, seen.atZone(oneCluster.zone()));
        if (until != null && until.isAfter(seen.plus(FURTHEST))) {
            throw Fault.badInput("Occurrences are followed for ten years at most.");
        }
        List<Occurrence> rows = new ArrayList<>();
        for (Reservation one : agenda.reservations()) {
            Subject subject = agenda.subjectOf(one);
            ZoneId zone =
                    subject.series().map(series -> ZoneId.of(series.zone())).orElse(oneCluster.zone());
            Instant horizon = until != null
                    ? until
                    : seen.plusSeconds(subject.series().map(Series::lookAhead).orElse(0L));
            String name = one.name().equals(one.id()) ? one.id() : (one.name() + " (" + one.id() + ")").strip();
            boolean repeats = one.settings().has(ReservationSetting.REPEAT);
            ReservationSlot.of(one).repeated(one.settings(), zone, horizon).stream()
                    .filter(slot -> slot.endsAfter(seen))
                    .forEach(slot -> rows.add(new Occurrence(
                            repeats ? name + " " + LocalDate.ofInstant(slot.start(), zone) : name,
                            one,
                            subject,
                            slot,
                            seen)));
        }
        rows.sort(Comparator.comparing(row -> row.slot.start()));
        return rows;
    }
}
