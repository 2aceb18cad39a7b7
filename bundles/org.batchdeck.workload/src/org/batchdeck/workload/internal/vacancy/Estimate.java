package org.batchdeck.workload.internal.vacancy;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.HostList;
import org.jspecify.annotations.Nullable;

/**
 * When a new job of some size would start.
 *
 * @param free when its resources are free, if no waiting job takes them first
 * @param start when they are free behind the eligible jobs
 * @param asked the time that its wait counts from
 * @param basis what the start rests on, in short
 */
public record Estimate(Need need, Vacancy free, Vacancy start, Instant asked, String basis) {
    public static final List<Field<Estimate>> FIELDS = List.of(
            Field.<Estimate>of("cores", "Cores", Unit.COUNT, row -> row.need.tasks() == 0 ? null : row.need.tasks())
                    .notAdditive(),
            Field.<Estimate>of(
                            "nodes",
                            "Nodes",
                            Unit.COUNT,
                            row -> found(row.start, found -> found.hosts().size()))
                    .notAdditive(),
            Field.of("free", "Free from", Unit.TIME, row -> found(row.free, Vacancy.Found::start)),
            Field.of("start", "Estimated start", Unit.TIME, row -> found(row.start, Vacancy.Found::start)),
            Field.of(
                    "wait",
                    "Wait",
                    Unit.SECONDS,
                    row -> found(
                            row.start,
                            found -> Duration.between(row.asked, found.start()).toSeconds())),
            Field.of("queue", "Queue", Unit.TEXT, row -> found(row.start, Vacancy.Found::queue)),
            Field.of(
                    "hosts",
                    "Node list",
                    Unit.HOSTS,
                    row -> found(row.start, found -> HostList.compress(found.hosts()))),
            Field.of(
                    "remark",
                    "Remark",
                    Unit.TEXT,
                    row -> row.start instanceof Vacancy.Unknown unknown ? unknown.why() : row.basis));

    private static @Nullable Object found(Vacancy vacancy, Field.Getter<Vacancy.Found> getter) {
        return vacancy instanceof Vacancy.Found found ? getter.get(found) : null;
    }
}
