package org.batchdeck.connector.slurm.internal.live;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.driver.Session.Collected;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** Slurm's past, a slice at a time. Only one call to slurmdbd is under way at once. */
final class JobHistory {
    /** Shorter than the collector's overlap, so that jobs which a new setting has hidden meanwhile are read again. */
    private static final Duration REMEMBERED = Duration.ofMinutes(5);

    /** The last slice reaches beyond the present, for the jobs that end while the running ones are read. */
    private static final Duration AHEAD = Duration.ofMinutes(5);

    private static final Duration RECENT = Duration.ofDays(62);
    private static final Duration SILENCE = Duration.ofDays(366);

    private static final int MOST_IDS = 2_000;

    private record Run(String id, @Nullable Instant start) {
        Run(Attempt attempt) {
            this(attempt.id(), attempt.times().start());
        }
    }

    private final Commands commands;
    private final InstantSource clock;
    private final Slices forward;
    private final Slices backward;
    private Set<Run> running = new HashSet<>();
    private @Nullable Sacct known;
    private Instant forgetAt = Instant.MIN;
    private Instant latestEnd = Instant.MIN;
    /** The backfill has found nothing between its position and this. */
    private @Nullable Instant emptyUntil;

    private Instant backfilledTo = Instant.MIN;
    private @Nullable Instant firstEvent;

    JobHistory(Commands commands, InstantSource clock) {
        this.commands = commands;
        this.clock = clock;
        forward = new Slices(clock);
        backward = new Slices(clock);
    }

    synchronized Collected since(@Nullable Instant since, Consumer<Attempt> sink) {
        Sacct sacct = sacct();
        Backlog backlog = Backlog.read(commands);
        // If either clock is wrong, the earlier one loses nothing.
        Instant now = Collections.min(List.of(backlog.now(), clock.instant().truncatedTo(ChronoUnit.SECONDS)));
        Duration width = width(forward, sacct);
        Instant from = Collections.min(List.of(now, since == null ? now.minus(width) : since));
        boolean more = from.plus(width).isBefore(now);
        Instant to = more ? from.plus(width) : backlog.now();

        // The running ones first: a job that ends between the two calls is then in both, and not in neither.
        List<Listing<RecordField>> open = more ? List.of() : sacct.open(backlog.now());
        Set<Run> unaccounted = new HashSet<>(running);
        Consumer<Attempt> noting = attempt -> {
            unaccounted.remove(new Run(attempt));
            latestEnd = Collections.max(List.of(
                    latestEnd, Objects.requireNonNullElse(attempt.times().end(), latestEnd)));
            sink.accept(attempt);
        };
        latestEnd = Instant.MIN;
        forward.measure(Duration.between(from, to), () -> sacct.ended(from, more ? to : to.plus(AHEAD), noting));

        Instant until = more ? to : now;
        if (backlog.messages() > 0) {
            // The controller sends in order, so accounting is whole up to the latest end that it has.
            if (!latestEnd.isAfter(from)) {
                throw Fault.failed("Slurm's accounting is behind: its controller has yet to hand over "
                        + Words.count(backlog.messages(), "message") + "; check slurmdbd if this lasts.");
            }
            until = Collections.min(List.of(until, latestEnd));
        }
        if (more) {
            running = unaccounted;
            return new Collected(from, until, null, true);
        }
        giveOpen(sacct, open, until, unaccounted, sink);
        return new Collected(since == null ? recentPast(sacct, from, sink) : from, until, null, false);
    }

    synchronized Collected before(Instant until, Consumer<Attempt> sink) {
        Sacct sacct = sacct();
        Instant deadline = clock.instant().plus(Slices.TIME);
        Instant quiet = until.equals(backfilledTo) && emptyUntil != null ? emptyUntil : until;
        Instant from = until;
        long rows = 0;
        while (rows == 0 && from.isAfter(Sacct.DAWN) && !clock.instant().isAfter(deadline)) {
            Instant to = from;
            boolean over = to.plus(SILENCE).isBefore(quiet) && to.isBefore(firstEvent(sacct));
            if (over && sacct.longestQuery() != null) {
                return new Collected(to, until, null, false);
            }
            // Nothing is expected any more, and one call makes sure.
            from = over && backward.width().equals(Slices.WIDEST) ? Sacct.DAWN : to.minus(width(backward, sacct));
            rows = slice(sacct, from, to, sink);
        }
        emptyUntil = rows == 0 ? quiet : from;
        backfilledTo = from;
        return new Collected(from, until, null, from.isAfter(Sacct.DAWN));
    }

    /** @param unaccounted those that ran last time, and of which no end has been seen */
    private void giveOpen(
            Sacct sacct, List<Listing<RecordField>> rows, Instant until, Set<Run> unaccounted, Consumer<Attempt> sink) {
        Set<Run> open = new HashSet<>();
        RecordReader reader = new RecordReader(sacct.fields(), attempt -> {
            open.add(new Run(attempt));
            sink.accept(attempt);
        });
        rows.forEach(row -> reader.addOpen(row, until));
        reader.finish();
        // An end can be entered long after its time, as when a runaway job is fixed.
        List<String> ids = unaccounted.stream()
                .filter(run -> !open.contains(run))
                .map(Run::id)
                .distinct()
                .toList();
        for (int first = 0; first < ids.size(); first += MOST_IDS) {
            sacct.ended(ids.subList(first, Math.min(ids.size(), first + MOST_IDS)), sink);
        }
        running = open;
    }

    /** Goes back for as long as all of it costs about as much as one slice may, and says how far that was. */
    private Instant recentPast(Sacct sacct, Instant until, Consumer<Attempt> sink) {
        Instant deadline = clock.instant().plus(Slices.TIME);
        Instant from = until;
        long rows = 0;
        while (rows < Slices.ROWS
                && from.plus(RECENT).isAfter(until)
                && clock.instant().isBefore(deadline)) {
            Instant to = from;
            from = to.minus(width(backward, sacct));
            rows += slice(sacct, from, to, sink);
        }
        return from;
    }

    private long slice(Sacct sacct, Instant from, Instant to, Consumer<Attempt> sink) {
        return backward.measure(Duration.between(from, to), () -> sacct.ended(from, to, sink));
    }

    private static Duration width(Slices slices, Sacct sacct) {
        Duration longest = sacct.longestQuery();
        return longest == null
                ? slices.width()
                : Collections.min(
                        List.of(slices.width(), Collections.max(List.of(longest.minus(AHEAD), longest.dividedBy(2)))));
    }

    private Instant firstEvent(Sacct sacct) {
        Instant first = firstEvent == null ? sacct.firstEvent().orElse(Instant.MAX) : firstEvent;
        firstEvent = first;
        return first;
    }

    private Sacct sacct() {
        Sacct sacct = known;
        if (sacct == null || clock.instant().isAfter(forgetAt)) {
            sacct = Sacct.open(commands);
            known = sacct;
            forgetAt = clock.instant().plus(REMEMBERED);
        }
        return sacct;
    }
}
