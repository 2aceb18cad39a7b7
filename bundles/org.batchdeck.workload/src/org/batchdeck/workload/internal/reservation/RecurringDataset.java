package org.batchdeck.workload.internal.reservation;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationSlot;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.setting.Settings;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code recurring-reservations}. */
@Component(service = Dataset.class)
public final class RecurringDataset extends AgendaDataset<RecurringDataset.Defined> {

    public static final String ID = "recurring-reservations";

    /** How far the scheduler holds what a series defines. */
    enum State implements Status {
        ENABLED(Tone.GOOD),
        /** Less than half of its look-ahead is booked, or one of its repeating reservations is gone. */
        RENEW(Tone.WARNING),
        /** It is enabled, but the scheduler holds nothing of it. */
        LAPSED(Tone.BAD),
        DISABLED(Tone.NEUTRAL);

        private final Tone tone;

        State(Tone tone) {
            this.tone = tone;
        }

        @Override
        public Tone tone() {
            return tone;
        }
    }

    /** @param repeats whether the scheduler repeats it by itself */
    record Defined(Subject subject, Series series, boolean repeats, Instant seen) implements AgendaRow {

        @Override
        public Settings<ReservationSetting> settings() {
            return series.each();
        }

        State state() {
            if (!series.enabled()) {
                return State.DISABLED;
            }
            if (subject.members().isEmpty()) {
                return State.LAPSED;
            }
            Instant soon = seen.plusSeconds(series.lookAhead() / 2);
            return subject.lacking(series.bookings(repeats, seen)).stream()
                            .anyMatch(booking -> repeats
                                    || ReservationSlot.of(booking).start().isBefore(soon))
                    ? State.RENEW
                    : State.ENABLED;
        }

        Optional<Reservation> next() {
            return subject.members().stream().findFirst();
        }
    }

    private static final List<Field<Defined>> FIELDS = described(List.of(
            Field.<Defined>of("name", "Series", Unit.TEXT, row -> row.series.name())
                    .leadingTo(ReservationsDataset.ID, "series"),
            Field.of("state", "State", Unit.STATE, Defined::state),
            Field.of("days", "Days", Unit.TEXT, row -> row.series.when()),
            Field.of(
                    "time",
                    "At",
                    Unit.TEXT,
                    row -> row.series
                            .rhythm()
                            .first()
                            .toLocalTime()
                            .truncatedTo(ChronoUnit.MINUTES)
                            .toString()),
            Field.of("zone", "Time zone", Unit.TEXT, row -> row.series.zone()),
            Field.of(
                    "duration",
                    "Duration",
                    Unit.SECONDS,
                    row -> row.series.rhythm().length().toSeconds()),
            Field.of(
                    "next",
                    "Present or next",
                    Unit.TIME,
                    row -> row.next().map(Reservation::start).orElse(null)),
            Field.of("booked-until", "Booked until", Unit.TIME, row -> row.subject.bookedUntil()),
            Field.of("look-ahead", "Look-ahead", Unit.SECONDS, row -> row.series.lookAhead()),
            Field.of("repeated-by", "Repeated by", Unit.TEXT, row -> row.repeats ? "scheduler" : "renewing"),
            Field.of(
                    "cores",
                    "Cores",
                    Unit.COUNT,
                    row -> row.next().map(one -> one.resources().cores()).orElse(null))));

    @Activate
    public RecurringDataset(@Reference Documents documents) {
        super(documents);
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "The recurring reservations, disabled ones and those made elsewhere included.";
    }

    @Override
    public List<Preset> presets() {
        return List.of(
                Preset.of("Summary", "name state days time duration cores next booked-until"),
                Preset.of("Purpose", "name state category owner accounts users comment"));
    }

    @Override
    protected List<Field<Defined>> fields() {
        return FIELDS;
    }

    @Override
    List<Defined> rows(Agenda agenda, Snapshot snapshot, Request oneCluster) {
        boolean repeats = Agenda.repeatsOn(oneCluster.clusters().getFirst());
        return agenda.recurring().stream()
                .map(subject -> new Defined(
                        subject,
                        subject.series().orElseThrow(),
                        repeats
                                || subject.members().stream()
                                        .anyMatch(one -> one.settings().has(ReservationSetting.REPEAT)),
                        agenda.seen()))
                .toList();
    }
}
