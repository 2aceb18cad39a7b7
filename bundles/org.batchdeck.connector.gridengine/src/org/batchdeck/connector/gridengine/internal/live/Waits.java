package org.batchdeck.connector.gridengine.internal.live;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.batchdeck.connector.gridengine.internal.notation.Hold;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Standing;
import org.jspecify.annotations.Nullable;

/** Why pending jobs wait. Every hold shows as the same h, so each kind takes a list of its own, when a job may have it. */
final class Waits {
    private final Map<Hold, Set<String>> held = new EnumMap<>(Hold.class);
    private final Set<String> early;
    private final Map<String, Long> started;

    Waits(Commands commands, Collection<Row> rows, Function<Row, Details> details) {
        List<Row> pending = rows.stream().filter(Row::pending).toList();
        if (pending.stream().anyMatch(row -> row.state().contains("h"))) {
            for (Hold hold : Hold.values()) {
                held.put(hold, listed(commands, "h" + hold.letter()));
            }
        }
        // The qmaster's clock decides whether a begin time has come, not ours.
        boolean timed = pending.stream().map(details).anyMatch(job -> job.submit() == null || job.begin() != null);
        early = timed ? listed(commands, "ha") : Set.of();
        started = rows.stream()
                .filter(row -> !row.pending())
                .collect(Collectors.groupingBy(Row::number, Collectors.counting()));
    }

    /** Gives the standing of each of the row's tasks; those that stand alike share one. */
    Function<String, Standing> of(Row row, Details details) {
        Map<List<?>, Standing> alike = new HashMap<>();
        return id -> {
            List<Hold> holds = new ArrayList<>();
            held.forEach((hold, ids) -> {
                if (ids.contains(id)) {
                    holds.add(hold);
                }
            });
            boolean tooEarly = early.contains(id);
            return alike.computeIfAbsent(List.of(holds, tooEarly), key -> standing(row, details, holds, tooEarly));
        };
    }

    /** A hold comes before an error, so that holding a broken job can be seen to have worked. */
    private Standing standing(Row row, Details details, List<Hold> holds, boolean tooEarly) {
        boolean flagged = row.state().contains("h");
        if (!row.pending()) {
            return standing(row, null, null);
        } else if (flagged && !holds.isEmpty()) {
            return standing(
                    row, Eligibility.HELD, holds.stream().map(Hold::reason).collect(Collectors.joining(", ")));
        } else if (row.state().contains("E")) {
            return standing(row, Eligibility.ERROR, "error");
        } else if (flagged) {
            return row.extra().containsKey(Row.PREDECESSORS)
                    ? standing(row, Eligibility.BLOCKED, "dependency")
                    : standing(row, Eligibility.HELD, "hold");
        } else if (tooEarly) {
            return standing(row, Eligibility.BLOCKED, "begin time");
        } else if (details.concurrency() > 0 && started.getOrDefault(row.number(), 0L) >= details.concurrency()) {
            return standing(row, Eligibility.BLOCKED, "task limit");
        }
        return standing(row, Eligibility.ELIGIBLE, null);
    }

    /** Grid Engine tells that a job was rescheduled, but not how often. */
    private static Standing standing(Row row, @Nullable Eligibility eligibility, @Nullable String reason) {
        return new Standing(eligibility, reason, row.priority(), row.state().contains("R") ? 1 : 0, null);
    }

    private static Set<String> listed(Commands commands, String state) {
        Set<String> ids = new HashSet<>();
        commands.jobs(state, job -> ids.addAll(Row.ids(job)));
        return ids;
    }
}
