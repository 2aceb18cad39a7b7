package org.batchdeck.connector.recording;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.LongStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * The time that samples are read for, and how it is cut up.
 *
 * @param step null for one stretch over the whole time
 */
public record Window(Instant from, Instant to, @Nullable Duration step) {
    public static final String WHOLE = "whole";
    private static final String FITTING = "auto";

    public static final Parameter STEP = new Parameter(
            "step",
            "The length of a row's stretch, such as 5m or 1d; auto fits the period, and whole is all of it.",
            FITTING,
            List.of());

    private static final int STRETCHES_OF_A_CHART = 400;
    private static final long MOST_VALUES = 2_000_000;

    /** From an hour up they are whole hours, which are read from roll-ups. */
    private static final List<Duration> ROUND = LongStream.of(
                    1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720, 1440, 2880, 10_080)
            .mapToObj(Duration::ofMinutes)
            .toList();

    /** With the step that the parameter {@link #STEP} names. */
    public Window cut(String wanted) {
        Duration length = Duration.between(from, to);
        Duration chosen = switch (wanted) {
            case WHOLE -> null;
            case FITTING ->
                ROUND.stream()
                        .filter(round -> length.dividedBy(round) <= STRETCHES_OF_A_CHART)
                        .findFirst()
                        .orElse(ROUND.getLast());
            default -> Duration.ofSeconds(Durations.parse(wanted));
        };
        if (chosen != null && chosen.compareTo(ROUND.getFirst()) < 0) {
            throw Fault.badInput("Samples are taken once a minute, so the step must be at least 1m.");
        }
        return new Window(from, to, chosen);
    }

    public void requireRoomFor(long series) {
        if (step != null && Duration.between(from, to).dividedBy(step) * series > MOST_VALUES) {
            throw Fault.badInput("That makes more than " + Words.count(MOST_VALUES, "row")
                    + "; choose a shorter period, a longer step, or fewer subjects or gauges.");
        }
    }
}
