package org.batchdeck.connector.model;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How hard the scheduler works, by its own figures.
 *
 * @param since when its counters were last reset; null if it has none
 * @param figures those that it gives
 * @param calls each counted since its last start or reset, which may be before {@code since}
 */
public record Vitals(@Nullable Instant since, Map<Figure, Double> figures, List<Calls> calls) {
    /** What a scheduler may tell of itself. */
    public enum Figure {
        CYCLE("Scheduling", "Last cycle (ms)"),
        CYCLE_MEAN("Scheduling", "Mean cycle (ms)"),
        CYCLE_MAX("Scheduling", "Longest cycle (ms)"),
        CYCLE_DEPTH("Scheduling", "Jobs tried in a mean cycle"),
        CYCLES("Scheduling", "Cycles"),
        BACKFILL_CYCLE("Backfill", "Last cycle (ms)"),
        BACKFILL_MEAN("Backfill", "Mean cycle (ms)"),
        BACKFILL_MAX("Backfill", "Longest cycle (ms)"),
        BACKFILL_DEPTH("Backfill", "Jobs tried in the last cycle"),
        BACKFILL_QUEUE("Backfill", "Jobs queued for the last cycle"),
        BACKFILL_CYCLES("Backfill", "Cycles"),
        BACKFILLED("Backfill", "Jobs backfilled"),
        RUNNING_BACKFILLED("Backfill", "Running jobs that were backfilled"),
        PLANNED("Backfill", "Jobs with a planned start"),
        SUBMITTED("Jobs", "Submitted"),
        STARTED("Jobs", "Started"),
        COMPLETED("Jobs", "Completed"),
        CANCELLED("Jobs", "Cancelled"),
        FAILED("Jobs", "Failed"),
        THREADS("Controller", "Threads"),
        CLIENTS("Controller", "Clients"),
        INCOMING("Controller", "Messages to read"),
        OUTGOING("Controller", "Messages to send"),
        ACCOUNTING_BACKLOG("Controller", "Messages for accounting");

        private final String section;
        private final String label;

        Figure(String section, String label) {
            this.section = section;
            this.label = label;
        }

        public String section() {
            return section;
        }

        public String label() {
            return label;
        }

        /** In milliseconds. */
        public boolean isTime() {
            return label.endsWith("(ms)");
        }

        /** Whether it only grows, until it is reset. */
        public boolean counts() {
            return section.equals(SUBMITTED.section) || this == CYCLES || this == BACKFILL_CYCLES || this == BACKFILLED;
        }
    }

    /** @param kind {@link #TYPE} or {@link #USER} */
    public record Calls(String kind, String name, long count, double seconds) {
        public static final String TYPE = "type";
        public static final String USER = "user";

        /** Such as "user ana". */
        public String key() {
            return kind + " " + name;
        }
    }
}
