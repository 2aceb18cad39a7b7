package org.batchdeck.workload.internal.reservation;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.OneRowDataset;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationSlot;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Totals;
import org.batchdeck.connector.setting.Settings;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code reservations}. */
@Component(service = Dataset.class)
public final class ReservationsDataset extends AgendaDataset<ReservationsDataset.Held> {

    public static final String ID = "reservations";

    private static final String ONE = "reservation";
    private static final double HOUR = 3600;

    /** @param jobs those that run in it or wait for it; null when the jobs, or their reservations, are unknown */
    record Held(
            Reservation it,
            Subject subject,
            Instant seen,
            @Nullable List<Job> jobs) implements AgendaRow {

        @Override
        public Settings<ReservationSetting> settings() {
            return it.settings();
        }

        @Nullable
        Long sum(JobState state, Totals.Amount<Job> amount) {
            return jobs == null
                    ? null
                    : Totals.sum(
                            jobs.stream().filter(job -> job.state() == state).toList(), amount);
        }

        /** Reserved from its start until this moment, or until its end if that is sooner. */
        @Nullable
        Double coreHoursUntil(@Nullable Instant moment) {
            Integer cores = it.resources().cores();
            Instant until = moment != null && ReservationSlot.of(it).endsAfter(moment) ? moment : it.end();
            return cores == null || until == null
                    ? null
                    : Math.max(0, Duration.between(it.start(), until).toSeconds()) / HOUR * cores;
        }

        @Nullable
        Double usedCoreHours() {
            Long used = it.start().isAfter(seen) ? Long.valueOf(0) : it.usedCoreSeconds();
            return used == null ? null : used / HOUR;
        }
    }

    private static final List<Field<Held>> FIELDS = Stream.concat(
                    described(List.<Field<Held>>of(
                                    Field.of("id", "Reservation", Unit.TEXT, row -> row.it.id()),
                                    Field.of("name", "Name", Unit.TEXT, row -> row.it.name()),
                                    Field.of("state", "State", Unit.STATE, row -> row.it.state()),
                                    Field.of("start", "Start", Unit.TIME, row -> row.it.start()),
                                    Field.of("end", "End", Unit.TIME, row -> row.it.end()),
                                    Field.of(
                                            "duration",
                                            "Duration",
                                            Unit.SECONDS,
                                            row -> ReservationSlot.of(row.it).seconds()),
                                    Field.of(
                                            "repeat",
                                            "Repeats",
                                            Unit.TEXT,
                                            row -> row.subject
                                                    .series()
                                                    .filter(Series::enabled)
                                                    .map(Series::when)
                                                    .orElse(KeptSetting.ONCE)),
                                    series(),
                                    Field.<Held>of("hosts", "Hosts", Unit.HOSTS, row -> row.it.hosts())
                                            .leadingTo("nodes", "name"),
                                    Field.of(
                                            "nodes",
                                            "Nodes",
                                            Unit.COUNT,
                                            row -> row.it.resources().nodes()),
                                    Field.of(
                                            "cores",
                                            "Cores",
                                            Unit.COUNT,
                                            row -> row.it.resources().cores()),
                                    Field.of(
                                            "cores-in-use",
                                            "Cores in use",
                                            Unit.COUNT,
                                            row -> row.sum(JobState.RUNNING, row.it::coresHeldBy)),
                                    Field.of(
                                            "running",
                                            "Running jobs",
                                            Unit.COUNT,
                                            row -> row.sum(JobState.RUNNING, job -> 1)),
                                    Field.of(
                                            "pending",
                                            "Pending jobs",
                                            Unit.COUNT,
                                            row -> row.sum(JobState.PENDING, job -> 1)),
                                    Field.<Held>of("jobs", "Jobs in", Unit.TEXT, row -> row.it.id())
                                            .leadingTo("jobs", "reservation"),
                                    Field.of("used-core-hours", "Core-hours used", Unit.HOURS, Held::usedCoreHours),
                                    Field.of(
                                            "elapsed-core-hours",
                                            "Reserved so far",
                                            Unit.HOURS,
                                            row -> row.coreHoursUntil(row.seen)),
                                    Field.of(
                                            "reserved-core-hours",
                                            "Reserved in all",
                                            Unit.HOURS,
                                            row -> row.coreHoursUntil(null)),
                                    Field.of(
                                            "use",
                                            "Use so far",
                                            Unit.RATIO,
                                            row -> Totals.ratio(row.usedCoreHours(), row.coreHoursUntil(row.seen)))))
                            .stream(),
                    Stream.of(Field.<Held>extra(row -> row.it.extra())))
            .toList();

    /** The dataset {@code reservation}, which its editor shows. */
    @Component(service = Dataset.class)
    public static final class One extends OneRowDataset {
        @Activate
        public One(@Reference Documents documents) {
            super(ONE, new ReservationsDataset(documents), "id");
        }
    }

    @Activate
    public ReservationsDataset(@Reference Documents documents) {
        super(documents);
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "The reservations that the scheduler holds, with their use so far; of a repeating one, its present or next occurrence.";
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.RESERVATIONS, Part.JOBS);
    }

    @Override
    public List<Preset> presets() {
        return List.of(
                Preset.of("Summary", "id name state start duration cores cores-in-use use"),
                Preset.of("Use", "id state running pending used-core-hours elapsed-core-hours reserved-core-hours use"),
                Preset.of("Times", "id state start end duration repeat series"),
                Preset.of("Resources", "id state nodes cores hosts queue features flags"),
                Preset.of("Access", "id users groups accounts qos queues"),
                Preset.of("Purpose", "id name category owner comment"));
    }

    @Override
    public Optional<org.batchdeck.connector.dataset.Subject> subjectOf(Table row) {
        String id = String.valueOf(row.value(0, "id"));
        return Optional.of(new org.batchdeck.connector.dataset.Subject(
                "Reservation " + id, ONE, Map.of(OneRowDataset.NAME, id), ID));
    }

    @Override
    protected List<Field<Held>> fields() {
        return FIELDS;
    }

    @Override
    List<Held> rows(Agenda agenda, Snapshot snapshot, Request oneCluster) {
        Optional<Map<String, List<Job>>> jobs = snapshot.find(Part.JOBS)
                .filter(all -> all.stream()
                        .noneMatch(job ->
                                job.state() == JobState.RUNNING && job.details().equals(JobDetails.UNKNOWN)))
                .map(all -> all.stream()
                        .filter(job -> job.details().asked().reservation() != null)
                        .collect(Collectors.groupingBy(
                                job -> String.valueOf(job.details().asked().reservation()))));
        return agenda.reservations().stream()
                .map(one -> new Held(
                        one,
                        agenda.subjectOf(one),
                        agenda.seen(),
                        jobs.map(byId -> byId.getOrDefault(one.id(), List.of())).orElse(null)))
                .toList();
    }
}
