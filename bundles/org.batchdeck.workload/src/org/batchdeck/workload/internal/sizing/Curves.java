package org.batchdeck.workload.internal.sizing;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;

/** A replay's size and use over time, in as many stretches as a chart can show. Each keeps its peak. */
final class Curves implements Replay.Listener {
    private static final int MOST = 600;

    private final Instant start;
    private final double seconds;
    private final long width;
    private final Size asked;
    private final double originalSeconds;
    private final double[][] peaks;

    Curves(Instant start, double seconds, Size asked, double originalSeconds) {
        this.start = start;
        this.seconds = seconds;
        this.asked = asked;
        this.originalSeconds = originalSeconds;
        width = Math.max(1, (long) Math.ceil(seconds / MOST));
        peaks = new double[(int) Math.ceil(seconds / width)][4];
        Stream.of(peaks).forEach(stretch -> Arrays.fill(stretch, -1));
    }

    @Override
    public void ran(double from, double to, Size size, double cores, double memoryBytes) {
        double[] values = {cores, size.cores(), memoryBytes, asked.memoryBytes() == 0 ? -1 : size.memoryBytes()};
        for (int at = (int) (from / width); at < peaks.length && at * width < to; at++) {
            for (int which = 0; which < values.length; which++) {
                peaks[at][which] = values[which] > peaks[at][which] ? values[which] : peaks[at][which];
            }
        }
    }

    Table table() {
        return Table.of(
                List.<Field<Integer>>of(
                        Field.of("from", "From", Unit.TIME, at -> start.plusSeconds(at * width)),
                        Field.of(
                                "to",
                                "To",
                                Unit.TIME,
                                at -> start.plusSeconds(Math.min((at + 1) * width, (long) Math.ceil(seconds)))),
                        Field.of("cores-used", "Cores used", Unit.NUMBER, at -> peaks[at][0] < 0 ? null : peaks[at][0]),
                        whole("cores", "Cores held", Unit.COUNT, at -> peaks[at][1]),
                        whole("original-cores", "Original cores", Unit.COUNT, at -> original(at, asked.cores())),
                        whole("memory-used", "Memory used", Unit.BYTES, at -> peaks[at][2]),
                        whole("memory", "Memory held", Unit.BYTES, at -> peaks[at][3]),
                        whole(
                                "original-memory",
                                "Original memory",
                                Unit.BYTES,
                                at -> original(at, asked.memoryBytes()))),
                IntStream.range(0, peaks.length).boxed().toList());
    }

    private double original(int at, long amount) {
        return amount > 0 && at * width < originalSeconds ? amount : -1;
    }

    private static Field<Integer> whole(String id, String label, Unit unit, ToDoubleFunction<Integer> value) {
        return Field.<Integer>of(
                        id, label, unit, at -> value.applyAsDouble(at) < 0 ? null : Math.round(value.applyAsDouble(at)))
                .notAdditive();
    }
}
