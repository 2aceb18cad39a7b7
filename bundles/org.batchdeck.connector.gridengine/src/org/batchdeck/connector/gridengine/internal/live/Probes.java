package org.batchdeck.connector.gridengine.internal.live;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.gridengine.internal.history.Cell;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Vitals;
import org.batchdeck.connector.model.Vitals.Figure;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.ClusterFiles;
import org.batchdeck.connector.transport.Transport;

/** The qmaster's load, from qping, and its cycle time, from the profile in its log. */
public final class Probes {
    private static final String MASTER = "head -n 1 \"$1/act_qmaster\"";
    private static final String PORT = "getent services sge_qmaster | sed 's/[^ ]* *//; s,/.*,,'";
    private static final String LOG =
            "printf '%s/messages' \"$(sed -n 's/^qmaster_spool_dir[[:space:]]*//p' \"$1/bootstrap\")\"";
    private static final Pattern RUN = Pattern.compile("PROF: schedd run took: (\\d{1,9}\\.\\d+) s");
    private static final Map<String, Figure> LABELS = Map.of(
            "messages in read buffer",
            Figure.INCOMING,
            "messages in write buffer",
            Figure.OUTGOING,
            "no. of connected clients",
            Figure.CLIENTS);

    private Probes() {}

    /** @param common the cell's folder of that name, where the commands run */
    public static Reading<Vitals> read(Commands commands, String common, Instant now) {
        Map<Figure, Double> figures = new EnumMap<>(Figure.class);
        List<String> gaps = new ArrayList<>();
        try {
            figures.putAll(ofPing(commands.transport().text(ping(commands.transport(), common))));
        } catch (Fault e) {
            gaps.add("The qmaster's load is unknown. " + e.sentence());
        }
        try {
            // With the profile off, the log's last run may be months old.
            if (commands.merged("-ssconf").getOrDefault("params", "").matches("(?is).*PROFILE=(1|true).*")) {
                Reading<String> log =
                        new ClusterFiles(commands.transport()).tail(log(commands.transport(), common), now);
                RUN.matcher(Objects.toString(log.value(), ""))
                        .results()
                        .forEach(run -> figures.put(Figure.CYCLE, 1000 * Double.parseDouble(run.group(1))));
                Optional.ofNullable(log.failure()).ifPresent(gaps::add);
            } else {
                gaps.add("Grid Engine times its cycles only with PROFILE=1 among the scheduler's params.");
            }
        } catch (Fault e) {
            gaps.add("The cycle time is unknown. " + e.sentence());
        }
        return Reading.of(new Vitals(null, Collections.unmodifiableMap(figures), List.of()), now)
                .partly(gaps.isEmpty() ? null : String.join(" ", gaps));
    }

    static Call ping(Transport transport, String common) {
        String port = Cell.variable(transport, "SGE_QMASTER_PORT");
        if (port.isEmpty()) {
            port = transport.text(ClusterFiles.script(PORT)).strip();
        }
        String host = transport.text(ClusterFiles.script(MASTER, common)).strip();
        if (!port.matches("\\d{1,5}") || !host.matches("\\w[\\w.-]*")) {
            throw Fault.failed("The qmaster's host and port cannot be told.");
        }
        return Commands.brief("qping", "-info", host, port, "qmaster", "1");
    }

    static String log(Transport transport, String common) {
        return transport.text(ClusterFiles.script(LOG, common));
    }

    private static Map<Figure, Double> ofPing(String answer) {
        Map<Figure, Double> figures = new EnumMap<>(Figure.class);
        answer.lines()
                .map(line -> line.split(":\\s+", 2))
                .filter(sides -> sides.length == 2)
                .forEach(sides -> {
                    if (LABELS.get(sides[0]) instanceof Figure figure
                            && Amounts.number(sides[1].strip()) instanceof Double value) {
                        figures.put(figure, value);
                    } else if (sides[0].equals("info")) {
                        figures.put(Figure.THREADS, (double)
                                sides[1].chars().filter(letter -> letter == '|').count());
                    }
                });
        return figures;
    }
}
