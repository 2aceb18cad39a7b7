package org.batchdeck.connector.gridengine.internal.live;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.gridengine.internal.notation.Extras;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * What reservations' jobs have used. qacct reads the whole accounting file each time, so it is asked seldom; in between,
 * a job that ends keeps the time that it was last seen with.
 */
public final class Usage {
    private static final Duration REMEMBERED = Duration.ofMinutes(5);

    /** After this long in one reading, further reservations wait for the next. */
    private static final Duration ALLOWANCE = Duration.ofSeconds(5);

    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("EEE MMM d HH:mm:ss uuuu", Locale.ENGLISH);

    private record Run(String job, Instant start, Instant end, int slots) {}

    /** @param ended null when accounting cannot be had */
    private record Ledger(Instant read, @Nullable List<Run> ended, Map<String, Run> seen) {}

    private final Commands commands;
    private final InstantSource clock;
    private final Map<String, Ledger> ledgers = new HashMap<>();

    public Usage(Commands commands, InstantSource clock) {
        this.commands = commands;
        this.clock = clock;
    }

    /** Core-seconds by reservation; one whose use is unknown is left out. */
    Map<String, Long> of(List<Booking> bookings, Supplier<Reading<List<Job>>> jobs, Instant now) {
        ledgers.keySet()
                .retainAll(bookings.stream().map(booking -> booking.text("id")).toList());
        Map<String, Long> used = new HashMap<>();
        Instant limit = clock.instant().plus(ALLOWANCE);
        for (Booking booking : bookings) {
            String id = booking.text("id");
            // By the qmaster's clock, these two states come before the start.
            if (Set.of("w", "W").contains(booking.text("state"))) {
                used.put(id, 0L);
                continue;
            }
            Optional<List<Run>> running = running(id, jobs.get(), now);
            Ledger ledger = ledgers.get(id);
            if (running.isPresent()
                    && (ledger == null || now.isAfter(ledger.read.plus(REMEMBERED)))
                    && clock.instant().isBefore(limit)) {
                ledger = new Ledger(
                        now, ended(id, booking.time("start_time")), ledger == null ? new HashMap<>() : ledger.seen);
                ledgers.put(id, ledger);
            }
            if (running.isPresent() && ledger != null && ledger.ended != null) {
                for (Run run : running.get()) {
                    ledger.seen.put(run.job + " " + run.start, run);
                }
                used.put(id, coreSeconds(Stream.concat(ledger.ended.stream(), ledger.seen.values().stream())));
            }
        }
        return used;
    }

    /** Empty when it is not known of every running job which reservation it is in. */
    private static Optional<List<Run>> running(String id, Reading<List<Job>> reading, Instant now) {
        List<Job> jobs = reading.value();
        if (jobs == null) {
            return Optional.empty();
        }
        List<Run> runs = new ArrayList<>();
        for (Job job : jobs) {
            Instant start = job.times().start();
            Integer slots = job.resources().cores();
            if (start != null && reading.partial() != null && !job.extra().containsKey(Extras.SCRIPT)) {
                return Optional.empty();
            } else if (start != null
                    && slots != null
                    && id.equals(job.details().asked().reservation())) {
                runs.add(new Run(job.id(), start, now, slots));
            }
        }
        return Optional.of(runs);
    }

    /** A time counts once for a job, though it was both seen and accounted, or has a record for each parallel task. */
    private static long coreSeconds(Stream<Run> runs) {
        Map<String, Long> countedUntil = new HashMap<>();
        long total = 0;
        for (Run run : runs.sorted(Comparator.comparing(Run::start)).toList()) {
            long from = Math.max(run.start.getEpochSecond(), countedUntil.getOrDefault(run.job, 0L));
            long until = Math.max(from, run.end.getEpochSecond());
            countedUntil.put(run.job, until);
            total += (until - from) * run.slots;
        }
        return total;
    }

    private @Nullable List<Run> ended(String id, Instant since) {
        try {
            return Reporting.read(commands).accounting()
                    ? commands.transport()
                            .read(Commands.brief("qacct", "-ar", id, "-j", "*"), output -> runs(output, since))
                    : null;
        } catch (Fault e) {
            return e.sentence().contains("job name * not found") ? List.of() : null;
        }
    }

    /** Ids come round again, so earlier records are another reservation's. A job that never ran has no times. */
    private static List<Run> runs(Reader output, Instant since) throws IOException {
        List<Run> runs = new ArrayList<>();
        Map<String, String> facts = new HashMap<>();
        BufferedReader lines = new BufferedReader(output);
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            String[] sides = line.strip().split(" +", 2);
            facts.put(sides[0], sides[sides.length - 1]);
            if (sides[0].equals("slots")
                    && !facts.getOrDefault("start_time", "-").startsWith("-")) {
                String task = facts.getOrDefault("taskid", "");
                Run run = new Run(
                        facts.get("jobnumber") + (task.matches("\\d+") ? "." + task : ""),
                        time(facts.getOrDefault("start_time", "")),
                        time(facts.getOrDefault("end_time", "")),
                        Objects.requireNonNullElse(Amounts.count(facts.get("slots")), 1));
                if (!run.end.isBefore(since)) {
                    runs.add(run);
                }
            }
        }
        return runs;
    }

    private static Instant time(String text) throws IOException {
        try {
            return LocalDateTime.parse(text.replace("  ", " "), TIME).toInstant(ZoneOffset.UTC);
        } catch (DateTimeParseException e) {
            throw new IOException(Words.quote(text) + " is not a time", e);
        }
    }
}
