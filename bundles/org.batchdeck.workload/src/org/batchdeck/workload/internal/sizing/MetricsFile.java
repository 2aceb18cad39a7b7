package org.batchdeck.workload.internal.sizing;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Moments;
import org.batchdeck.connector.text.SheetFile;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.connector.usage.JobSeries;

/** Reads what {@code job metrics} writes. The run lasts from the first row to the last, and a value stands for the time since the one before. */
final class MetricsFile {
    private static final String TIME = "time";
    /** A value after more than this many of the usual intervals follows a gap. */
    private static final int GAP = 3;

    private static final Duration LONGEST = Duration.ofDays(366);
    private static final List<JobGauge> GAUGES = List.of(JobGauge.CPU, JobGauge.MEMORY, JobGauge.SWAP);
    private static final SheetFile FORMAT =
            new SheetFile(TIME, MetricsFile::column, "with the columns time, cpu-cores and memory-bytes");

    private MetricsFile() {}

    static Trace read(Path file, ZoneId zone) {
        NavigableMap<Instant, Cells> rows = new TreeMap<>();
        ZonedDateTime now = ZonedDateTime.now(zone);
        for (Cells row : Cells.read(FORMAT, file, JobGauge.CPU.id(), JobGauge.MEMORY.id())) {
            if (!row.text("node").isEmpty()) {
                throw row.wrong("this is one node's use; save the whole job's, without --nodes");
            }
            if (row.number("attempt") instanceof Double attempt && attempt > 1) {
                throw row.wrong("the job ran again here, and only a job of one attempt can be replayed");
            }
            Cells twin = rows.put(time(row, now), row);
            if (twin != null && !twin.row().cells().equals(row.row().cells())) {
                throw row.wrong("line " + twin.row().line() + " has the same time, with other values");
            }
        }
        if (rows.size() < 2) {
            throw Fault.badInput(file + " has only one sample, which spans no time.");
        }
        if (rows.firstKey().plus(LONGEST).isBefore(rows.lastKey())) {
            throw rows.lastEntry()
                    .getValue()
                    .wrong("it is more than a year after line "
                            + rows.firstEntry().getValue().row().line());
        }
        Map<JobGauge, List<JobSeries.Point>> lines =
                GAUGES.stream().collect(Collectors.toMap(gauge -> gauge, gauge -> points(rows, gauge)));
        return new Trace(rows.firstKey(), rows.lastKey(), gauge -> lines.getOrDefault(gauge, List.of()));
    }

    private static List<JobSeries.Point> points(NavigableMap<Instant, Cells> rows, JobGauge gauge) {
        List<JobSeries.Point> points = new ArrayList<>();
        rows.forEach((time, row) -> {
            if (row.number(gauge.id()) instanceof Double value) {
                points.add(new JobSeries.Point(
                        0, points.isEmpty() ? rows.firstKey() : points.getLast().time(), time, value));
            }
        });
        Duration usual = points.stream()
                .map(point -> Duration.between(point.from(), point.time()))
                .sorted()
                .skip(points.size() / 2)
                .findFirst()
                .orElse(Duration.ZERO);
        points.replaceAll(point -> point.from().plus(usual.multipliedBy(GAP)).isBefore(point.time())
                ? new JobSeries.Point(0, point.time().minus(usual), point.time(), point.value())
                : point);
        return points;
    }

    private static Instant time(Cells row, ZonedDateTime now) {
        String text = row.text(TIME);
        if (text.matches("\\d{1,10}")) {
            return Instant.ofEpochSecond(Long.parseLong(text));
        }
        try {
            if (text.matches("\\d{4}-.*")) {
                return Moments.parse(text.replaceFirst("(:\\d\\d[+-]\\d\\d)(\\d\\d)$", "$1:$2"), now);
            }
        } catch (Fault unreadable) {
            // It is told below, with its line.
        }
        throw row.wrong(TIME, "is neither a time such as 2027-03-10T08:00:20Z nor whole seconds");
    }

    private static String column(String heading) {
        String id = Cells.id(heading);
        return GAUGES.stream()
                .filter(gauge -> id.equals(gauge.id()) || id.equals(Cells.id(gauge.label())))
                .map(JobGauge::id)
                .findFirst()
                .orElse(List.of(TIME, "attempt", "node").contains(id) ? id : "");
    }
}
