package org.batchdeck.connector.slurm.internal.live;

import java.io.BufferedReader;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.slurm.internal.notation.Amounts;
import org.batchdeck.connector.transport.Call;

/** The core time used in active reservations: running jobs from the controller, ended ones from accounting. */
final class ReservationUse {
    /** Accounting cannot select by reservation, so it lists every job of the period. */
    private static final Duration LONGEST_PERIOD = Duration.ofDays(31);

    private static final Duration FRESH = Duration.ofMinutes(1);

    /** Records may reach accounting late. Also the pause after a failure. */
    private static final Duration LATE = Duration.ofMinutes(10);

    /** What squeue is asked for. */
    private enum Column implements Listing.Named {
        ID("JobID"),
        START("StartTime"),
        USED("TimeUsed"),
        CPUS("NumCPUs"),
        RESERVATION("Reservation");

        private final String title;

        Column(String title) {
            this.title = title;
        }

        @Override
        public String title() {
            return title;
        }
    }

    private record Run(String reservation, Instant start, long seconds, long cores) {
        long since(Instant from) {
            return cores
                    * Math.max(
                            0,
                            seconds - Math.max(0, Duration.between(start, from).toSeconds()));
        }
    }

    private final Commands commands;

    /** By a job's own number and start. */
    private final Map<String, Run> runs = new HashMap<>();

    private Set<String> running = Set.of();
    private Instant coveredFrom = Instant.MAX;
    private Instant coveredUntil = Instant.MIN;
    private Instant retryAt = Instant.MIN;

    ReservationUse(Commands commands) {
        this.commands = commands;
    }

    /** The same reservations, each with its use where that can be had. */
    List<Reservation> addedTo(List<Reservation> all, Config config, Caller caller, Instant now) {
        Instant oldest = Collections.min(List.of(coveredFrom, now.minus(LONGEST_PERIOD)));
        Map<String, Instant> starts = all.stream()
                .filter(one ->
                        one.state() != ReservationState.PLANNED && !one.start().isBefore(oldest))
                .collect(Collectors.toMap(Reservation::id, Reservation::start, (first, again) -> first));
        boolean known = !starts.isEmpty()
                && config.accounting()
                && (caller.operator() || !config.keepsPrivate("jobs"))
                && update(Collections.min(starts.values()), config, caller, now);
        Map<String, Long> used = new HashMap<>();
        all.stream().filter(one -> one.state() == ReservationState.PLANNED).forEach(one -> used.put(one.id(), 0L));
        if (known) {
            starts.keySet().forEach(id -> used.put(id, 0L));
            runs.values().stream()
                    .filter(run -> starts.containsKey(run.reservation()))
                    .forEach(run -> used.merge(
                            run.reservation(), run.since(starts.getOrDefault(run.reservation(), now)), Long::sum));
        }
        return all.stream()
                .map(one -> new Reservation(
                        one.id(),
                        one.name(),
                        one.state(),
                        one.start(),
                        one.end(),
                        one.hosts(),
                        one.resources(),
                        one.settings(),
                        used.get(one.id()),
                        one.extra()))
                .toList();
    }

    private boolean update(Instant from, Config config, Caller caller, Instant now) {
        if (now.isBefore(retryAt)) {
            return false;
        }
        try {
            boolean someEnded = readRunning();
            boolean earlier = from.isBefore(coveredFrom);
            if (earlier
                    && !caller.operator()
                    && Database.read(commands).hidden().contains("jobs")) {
                retryAt = now.plus(LATE);
                return false;
            }
            if (earlier || someEnded || now.isAfter(coveredUntil.plus(FRESH))) {
                readEnded(earlier ? from : Collections.max(List.of(from, coveredUntil.minus(LATE))), config.cluster());
                coveredFrom = from;
                coveredUntil = now;
                runs.entrySet().removeIf(run -> run.getValue().since(from) == 0 && !running.contains(run.getKey()));
            }
            return true;
        } catch (Fault | BadValue e) {
            retryAt = now.plus(LATE);
            return false;
        }
    }

    /** @return whether a job that ran last time no longer does */
    private boolean readRunning() {
        Set<String> earlier = running;
        Set<String> seen = new HashSet<>();
        commands.list(
                Column.class,
                row -> {
                    Instant start = row.time(Column.START);
                    String reservation = row.value(Column.RESERVATION);
                    Long seconds = row.parsed(Column.USED, Amounts::wholeSeconds);
                    Long cores = row.parsed(Column.CPUS, Amounts::whole);
                    if (start != null && reservation != null && seconds != null && cores != null) {
                        seen.add(keep(row.text(Column.ID), new Run(reservation, start, seconds, cores)));
                    }
                },
                "squeue",
                "--states=RUNNING,SUSPENDED,STOPPED");
        running = seen;
        return !seen.containsAll(earlier);
    }

    private void readEnded(Instant from, String cluster) {
        // Only administrators name reservations, and the name comes last.
        Call call = Commands.call(
                Commands.BRIEF,
                List.of(
                        "sacct",
                        "--local",
                        "--allusers",
                        "--allocations",
                        "--duplicates",
                        "--noheader",
                        "--parsable2",
                        "--noconvert",
                        "--starttime=" + Facts.spelled(from),
                        "--endtime=now",
                        "--format=JobIDRaw,Start,End,ElapsedRaw,AllocCPUS,ReservationId,Reservation"));
        List<String[]> ended = commands.transport()
                .read(
                        call,
                        output -> new BufferedReader(output)
                                .lines()
                                .filter(line -> !line.endsWith("||"))
                                .map(line -> line.split("\\|", 7))
                                .filter(cells -> cells.length == 7 && Facts.time(cells[2]) != null)
                                .toList());
        // sacct has only the number for a job that started in the same second as its reservation, as waiting ones do.
        Map<String, String> names =
                ended.stream().anyMatch(cells -> cells[6].isEmpty()) ? names(from, cluster) : Map.of();
        for (String[] cells : ended) {
            Instant start = Facts.time(cells[1]);
            if (start != null) {
                keep(
                        cells[0],
                        new Run(names.getOrDefault(cells[5], cells[6]), start, number(cells[3]), number(cells[4])));
            }
        }
    }

    private Map<String, String> names(Instant from, String cluster) {
        return commands.text(
                        "sacctmgr",
                        "--noheader",
                        "--parsable2",
                        "show",
                        "reservation",
                        "cluster=" + cluster,
                        "start=" + Facts.spelled(from),
                        "format=ID,Name")
                .lines()
                .map(line -> line.split("\\|", 2))
                .filter(cells -> cells.length == 2)
                .collect(Collectors.toMap(cells -> cells[0], cells -> cells[1], (first, again) -> again));
    }

    private String keep(String id, Run run) {
        String key = id + "@" + run.start().getEpochSecond();
        runs.put(key, run);
        return key;
    }

    private static long number(String text) {
        return Objects.requireNonNullElse(Amounts.whole(text), 0L);
    }
}
