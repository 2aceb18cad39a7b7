package org.batchdeck.organization.internal.credential;

import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.history.Step;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.model.Totals;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** What a credential has used, against its siblings. */
public final class UsageDatasets {
    public static final String SHARES = "credential-shares";
    public static final String SERIES = "credential-usage";
    public static final String TARGET = "Its target";

    private static final int MOST_SIBLINGS = 3;
    private static final List<Metric> METRICS = List.of(Metric.CORE_HOURS, Metric.CPU_HOURS, Metric.CORES_MEAN);

    private UsageDatasets() {}

    /** The {@link #METRICS} of each sibling in one stretch of time. What nobody measured is left out. */
    private record Amounts(Map<Ref, Double> coreHours, Map<Ref, Double> cpuHours, Map<Ref, Double> cores) {
        Amounts() {
            this(new HashMap<>(), new HashMap<>(), new HashMap<>());
        }

        void add(Siblings siblings, Table answer, int row, int firstKey) {
            int metrics = answer.columns().size() - METRICS.size();
            Ref owner = siblings.owner(
                    (String) answer.value(row, firstKey),
                    firstKey + 1 < metrics ? (String) answer.value(row, firstKey + 1) : null);
            List<Map<Ref, Double>> sums = List.of(coreHours, cpuHours, cores);
            for (int metric = 0; metric < sums.size(); metric++) {
                if (answer.value(row, metrics + metric) instanceof Number amount) {
                    sums.get(metric).merge(owner, amount.doubleValue(), Double::sum);
                }
            }
        }

        @Nullable
        Double used(Ref ref) {
            double allocated = cores.getOrDefault(ref, 0.0);
            Double busy = Totals.ratio(cpuHours.get(ref), coreHours.get(ref));
            return allocated == 0 ? Double.valueOf(0) : busy == null ? null : Double.valueOf(allocated * busy);
        }
    }

    private static double sum(Map<Ref, Double> amounts) {
        return amounts.values().stream().mapToDouble(amount -> amount).sum();
    }

    private static @Nullable Double partOf(Map<Ref, Double> amounts, Ref ref, double sum) {
        return Totals.ratio(amounts.getOrDefault(ref, 0.0), sum);
    }

    /** Reads the history of the credential that a request names. */
    abstract static class OfOne implements Dataset {
        private final History history;
        private final Documents documents;

        OfOne(History history, Documents documents) {
            this.history = history;
            this.documents = documents;
        }

        /** @param answer gives the {@link #METRICS} in steps, or for the whole period */
        abstract Table read(
                Siblings siblings, @Nullable Period recorded, ZoneId zone, Function<Optional<Step>, Table> answer);

        @Override
        public List<Parameter> parameters() {
            return Pick.PARAMETERS;
        }

        @Override
        public Table read(Request request) {
            Pick pick = Pick.of(request, documents);
            Siblings siblings = Siblings.of(pick.directory(), pick.credential())
                    .withUsualShares(kind -> Schema.of(request.onlyCluster(), kind));
            Function<Optional<Step>, Table> answer = step -> history.answer(
                    request.clusters(),
                    new Question(
                            METRICS,
                            siblings.by(),
                            step.orElse(null),
                            request.period(),
                            request.zone(),
                            siblings.among()));
            return read(
                            siblings,
                            history.span(request.clusters(), request.period()).orElse(null),
                            request.zone(),
                            answer)
                    .noting(pick.notices())
                    .noting(history.notices(request.clusters(), request.period(), request.zone()));
        }
    }

    /** The dataset {@code credential-shares}. */
    @Component(service = Dataset.class)
    public static final class Shares extends OfOne {
        @Activate
        public Shares(@Reference History history, @Reference Documents documents) {
            super(history, documents);
        }

        @Override
        public String id() {
            return SHARES;
        }

        @Override
        public String description() {
            return "A credential and its siblings: each one's target, its share now, and its share over a period.";
        }

        @Override
        public List<Preset> presets() {
            return List.of(Preset.of("Summary", "target share-now share cores core-hours cpu-efficiency"));
        }

        @Override
        Table read(Siblings siblings, @Nullable Period recorded, ZoneId zone, Function<Optional<Step>, Table> answer) {
            Amounts past = new Amounts();
            Table whole = answer.apply(Optional.empty());
            IntStream.range(0, whole.size()).forEach(row -> past.add(siblings, whole, row, 0));
            Map<Ref, Double> targets = siblings.targets();
            Map<Ref, Double> cores = siblings.cores();
            double held = sum(cores);
            double hours = sum(past.coreHours);
            List<Ref> rows = Stream.concat(
                            siblings.values().keySet().stream().map(siblings::shown), past.coreHours.keySet().stream())
                    .distinct()
                    .sorted(Comparator.comparing((Ref ref) -> !ref.equals(siblings.self()))
                            .thenComparing(Siblings.OTHERS::equals)
                            .thenComparing(ref -> -past.coreHours.getOrDefault(ref, 0.0)))
                    .toList();
            return Table.of(
                    List.<Field<Ref>>of(
                            Field.of(
                                    "credential",
                                    siblings.within() == null ? "Credential" : "In account " + siblings.within(),
                                    Unit.TEXT,
                                    ref -> ref.words().strip()),
                            Field.of(CredentialFields.KIND, "Kind", Unit.TEXT, Ref::kind),
                            Field.of(CredentialFields.NAME, "Name", Unit.TEXT, Ref::name),
                            Field.of("target", "Target", Unit.RATIO, targets::get),
                            Field.of("share-now", "Share now", Unit.RATIO, ref -> partOf(cores, ref, held)),
                            Field.of("share", "Past share", Unit.RATIO, ref -> partOf(past.coreHours, ref, hours)),
                            Field.of(
                                    "cores",
                                    "Cores now",
                                    Unit.COUNT,
                                    ref -> cores.get(ref) instanceof Double count ? Math.round(count) : null),
                            Field.of(
                                    "core-hours",
                                    "Core-hours",
                                    Unit.HOURS,
                                    ref -> recorded == null ? null : past.coreHours.getOrDefault(ref, 0.0)),
                            Field.of(
                                    "cpu-efficiency",
                                    "Used of allocated",
                                    Unit.RATIO,
                                    ref -> Totals.ratio(past.cpuHours.get(ref), past.coreHours.get(ref)))),
                    rows);
        }
    }

    /** The dataset {@code credential-usage}. */
    @Component(service = Dataset.class)
    public static final class OverTime extends OfOne {
        private record Slice(Instant from, Instant to, Amounts amounts, double coreHours) {}

        @Activate
        public OverTime(@Reference History history, @Reference Documents documents) {
            super(history, documents);
        }

        @Override
        public String id() {
            return SERIES;
        }

        @Override
        public String description() {
            return "A credential's share against its target and its largest siblings, and its cores allocated and used, over time.";
        }

        @Override
        Table read(Siblings siblings, @Nullable Period recorded, ZoneId zone, Function<Optional<Step>, Table> answer) {
            List<Slice> slices = recorded == null ? List.of() : slices(siblings, recorded, zone, answer);
            Ref self = siblings.self();
            Map<Ref, Double> totals = new HashMap<>();
            slices.forEach(
                    slice -> slice.amounts.coreHours.forEach((ref, hours) -> totals.merge(ref, hours, Double::sum)));
            List<Field<Slice>> fields = new ArrayList<>(List.of(
                    Field.of("from", "From", Unit.TIME, Slice::from),
                    Field.of("to", "To", Unit.TIME, Slice::to),
                    Field.of(
                            "allocated",
                            "Allocated",
                            Unit.NUMBER,
                            slice -> slice.amounts.cores.getOrDefault(self, 0.0)),
                    Field.of("used", "Used", Unit.NUMBER, slice -> slice.amounts.used(self)),
                    share("share", self)));
            List<Ref> largest = totals.keySet().stream()
                    .filter(ref -> !ref.equals(self) && !ref.equals(Siblings.OTHERS))
                    .sorted(Comparator.comparing((Ref ref) -> -totals.getOrDefault(ref, 0.0))
                            .thenComparing(Ref::words))
                    .limit(MOST_SIBLINGS)
                    .toList();
            largest.forEach(ref -> fields.add(share("sibling-" + (largest.indexOf(ref) + 1), ref)));
            if (siblings.targets().get(self) instanceof Double target) {
                fields.add(Field.of("target", TARGET, Unit.RATIO, slice -> target));
            }
            return Table.of(fields, slices);
        }

        private static Field<Slice> share(String id, Ref ref) {
            return Field.of(
                    id, ref.words(), Unit.RATIO, slice -> partOf(slice.amounts.coreHours, ref, slice.coreHours));
        }

        private static List<Slice> slices(
                Siblings siblings, Period recorded, ZoneId zone, Function<Optional<Step>, Table> answer) {
            Step step = Step.fitting(recorded.length());
            Table table = answer.apply(Optional.of(step));
            Map<Instant, Amounts> byStart = new HashMap<>();
            for (int row = 0; row < table.size(); row++) {
                byStart.computeIfAbsent((Instant) Objects.requireNonNull(table.value(row, 0)), key -> new Amounts())
                        .add(siblings, table, row, 1);
            }
            List<Instant> edges =
                    step.edges(Objects.requireNonNull(recorded.from()), Objects.requireNonNull(recorded.to()), zone);
            return IntStream.range(1, edges.size())
                    .mapToObj(at -> {
                        Amounts amounts = byStart.getOrDefault(
                                step.startOf(edges.get(at - 1).atZone(zone)).toInstant(), new Amounts());
                        return new Slice(edges.get(at - 1), edges.get(at), amounts, sum(amounts.coreHours));
                    })
                    .toList();
        }
    }
}
