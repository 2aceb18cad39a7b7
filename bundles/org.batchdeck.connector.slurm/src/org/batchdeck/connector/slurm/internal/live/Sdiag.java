package org.batchdeck.connector.slurm.internal.live;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Vitals;
import org.batchdeck.connector.model.Vitals.Figure;

/** Reads sdiag's report. A label means what its section says, since the two schedulers use the same ones. */
final class Sdiag {
    private static final double MICROSECONDS_PER_MILLISECOND = 1000;
    private static final Pattern SINCE = Pattern.compile("(?m)^Data since .*\\((\\d{1,12})\\)");
    private static final Pattern FIGURE = Pattern.compile("\\s*([^:]+): *(\\d{1,18})\\s*");
    private static final Pattern CALLS =
            Pattern.compile("\\s+(\\S+) *\\( *\\d+\\) count:(\\d{1,18}) .*?total_time:(\\d{1,18}).*");
    private static final Map<String, String> SECTIONS = Map.of(
            "Main schedule statistics",
            "main ",
            "Backfilling stats",
            "backfill ",
            "Main scheduler exit",
            "other ",
            "Backfill exit",
            "other ",
            "Remote Procedure Call statistics by message type",
            Vitals.Calls.TYPE,
            "Remote Procedure Call statistics by user",
            Vitals.Calls.USER,
            "Pending RPC",
            "other ");
    private static final Map<String, Figure> LABELS = Map.ofEntries(
            Map.entry("Server thread count", Figure.THREADS),
            Map.entry("Agent queue size", Figure.OUTGOING),
            Map.entry("DBD Agent queue size", Figure.ACCOUNTING_BACKLOG),
            Map.entry("Jobs submitted", Figure.SUBMITTED),
            Map.entry("Jobs started", Figure.STARTED),
            Map.entry("Jobs completed", Figure.COMPLETED),
            Map.entry("Jobs canceled", Figure.CANCELLED),
            Map.entry("Jobs failed", Figure.FAILED),
            Map.entry("main Last cycle", Figure.CYCLE),
            Map.entry("main Max cycle", Figure.CYCLE_MAX),
            Map.entry("main Mean cycle", Figure.CYCLE_MEAN),
            Map.entry("main Mean depth cycle", Figure.CYCLE_DEPTH),
            Map.entry("main Total cycles", Figure.CYCLES),
            Map.entry("backfill Last cycle", Figure.BACKFILL_CYCLE),
            Map.entry("backfill Max cycle", Figure.BACKFILL_MAX),
            Map.entry("backfill Mean cycle", Figure.BACKFILL_MEAN),
            Map.entry("backfill Total cycles", Figure.BACKFILL_CYCLES),
            Map.entry("backfill Last depth cycle", Figure.BACKFILL_DEPTH),
            Map.entry("backfill Last queue length", Figure.BACKFILL_QUEUE),
            Map.entry("backfill Total backfilled jobs (since last stats cycle start)", Figure.BACKFILLED));

    private Sdiag() {}

    static Vitals parse(String report) {
        Map<Figure, Double> figures = new EnumMap<>(Figure.class);
        List<Vitals.Calls> calls = new ArrayList<>();
        String section = "";
        for (String line : report.lines().toList()) {
            section = SECTIONS.keySet().stream()
                    .filter(line::startsWith)
                    .findFirst()
                    .map(SECTIONS::get)
                    .orElse(section);
            Matcher figure = FIGURE.matcher(line);
            Matcher call = CALLS.matcher(line);
            if (figure.matches() && LABELS.get(section + figure.group(1)) instanceof Figure known) {
                boolean time = figure.group(1).matches("(Last|Max|Mean) cycle");
                figures.put(known, Double.parseDouble(figure.group(2)) / (time ? MICROSECONDS_PER_MILLISECOND : 1));
            } else if (call.matches()
                    && List.of(Vitals.Calls.TYPE, Vitals.Calls.USER).contains(section)) {
                calls.add(new Vitals.Calls(
                        section, call.group(1), Long.parseLong(call.group(2)), Long.parseLong(call.group(3)) / 1e6));
            }
        }
        if (figures.isEmpty()) {
            throw Fault.failed("The answer of sdiag holds no figures.");
        }
        // It prints 0 for a cycle that has not run.
        if (figures.getOrDefault(Figure.BACKFILL_CYCLES, 0.0) == 0) {
            List.of(Figure.BACKFILL_CYCLE, Figure.BACKFILL_MAX).forEach(figures::remove);
        }
        if (figures.getOrDefault(Figure.CYCLES, 0.0) == 0) {
            List.of(Figure.CYCLE, Figure.CYCLE_MAX).forEach(figures::remove);
        }
        Matcher since = SINCE.matcher(report);
        return new Vitals(
                since.find() ? Instant.ofEpochSecond(Long.parseLong(since.group(1))) : null,
                Collections.unmodifiableMap(figures),
                List.copyOf(calls));
    }
}
