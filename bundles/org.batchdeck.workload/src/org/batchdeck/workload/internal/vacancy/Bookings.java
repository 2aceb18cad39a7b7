package org.batchdeck.workload.internal.vacancy;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;

/** Enters running jobs and reservations in the nodes' diaries. */
final class Bookings {
    /** A job that is past its limit, or being cleaned up after, has not made room yet. */
    private static final long LINGER_SECONDS = 60;

    /** A repeating reservation is followed this far, and nothing is promised on its nodes beyond. */
    private static final int REPEAT_DAYS = 60;

    private record Tenant(long until, Amount share) {}

    private Bookings() {}

    /**
     * A scheduler tells how much of a node is allocated, but not how a job is spread over its nodes. So each job is given
     * an even share as far as the node's own figure goes, and the rest is held until the last of them ends.
     */
    static void enterJobs(Reading<List<Job>> jobs, Map<String, Diary> diaries, long now) {
        Map<Diary, List<Tenant>> tenants = new HashMap<>();
        Set<Diary> withSuspended = new HashSet<>();
        for (Job job : Objects.requireNonNull(jobs.value())) {
            if (job.hosts() == null
                    || job.state() == JobState.PENDING
                    || job.state().ended()) {
                continue;
            }
            List<String> hosts = HostList.expand(job.hosts());
            long until = Math.max(now + LINGER_SECONDS, end(job, jobs.time()));
            for (Diary diary : among(diaries, hosts)) {
                if (job.state() == JobState.SUSPENDED) {
                    withSuspended.add(diary);
                } else {
                    Amount unknown = new Amount(diary.installed().cores(), 0, 0);
                    tenants.computeIfAbsent(diary, any -> new ArrayList<>())
                            .add(new Tenant(until, Amount.share(job.resources(), hosts.size(), unknown)));
                }
            }
        }
        for (Diary diary : diaries.values()) {
            List<Tenant> latestFirst = tenants.getOrDefault(diary, List.of()).stream()
                    .sorted(Comparator.comparingLong(Tenant::until).reversed())
                    .toList();
            Amount left = Amount.share(
                    diary.node().allocated(),
                    1,
                    latestFirst.stream().map(Tenant::share).reduce(Amount.NONE, Amount::plus));
            for (Tenant tenant : latestFirst) {
                Amount share = tenant.share.atMost(left);
                diary.take(now, tenant.until, share);
                left = left.minus(share);
            }
            boolean unexplained = latestFirst.isEmpty() || jobs.partial() != null || withSuspended.contains(diary);
            diary.take(now, unexplained ? Diary.NEVER : latestFirst.getFirst().until, left);
        }
    }

    static void enter(Reservation reservation, Map<String, Diary> diaries, ZonedDateTime now) {
        List<String> hosts = HostList.expand(Objects.requireNonNullElse(reservation.hosts(), ""));
        List<Diary> held = among(diaries, hosts);
        Integer cores = reservation.resources().cores();
        boolean whole = cores == null
                || cores
                        >= held.stream()
                                .mapToLong(diary -> diary.installed().cores())
                                .sum();
        List<Span> spans = spans(reservation, now);
        for (Diary diary : held) {
            Amount amount =
                    whole ? diary.installed() : Amount.share(reservation.resources(), hosts.size(), Amount.NONE);
            spans.forEach(span -> diary.take(span.from, span.until, amount));
        }
    }

    private record Span(long from, long until) {}

    private static List<Span> spans(Reservation reservation, ZonedDateTime now) {
        long first = reservation.start().getEpochSecond();
        Instant end = reservation.end();
        List<Span> spans = new ArrayList<>(List.of(new Span(first, end == null ? Diary.NEVER : end.getEpochSecond())));
        String repeat = reservation.settings().text(ReservationSetting.REPEAT).orElse(null);
        if (repeat == null || end == null) {
            return spans;
        }
        for (int days = 1; days <= REPEAT_DAYS; days++) {
            ZonedDateTime next = reservation.start().atZone(now.getZone()).plusDays(days);
            boolean weekend = next.getDayOfWeek().compareTo(DayOfWeek.SATURDAY) >= 0;
            boolean occurs = switch (repeat) {
                case "weekdays" -> !weekend;
                case "weekends" -> weekend;
                case "weekly" -> days % 7 == 0;
                default -> true;
            };
            long from = next.toEpochSecond();
            if (occurs || days == REPEAT_DAYS) {
                spans.add(new Span(from, days == REPEAT_DAYS ? Diary.NEVER : from + end.getEpochSecond() - first));
            }
        }
        return spans;
    }

    private static long end(Job job, Instant read) {
        JobTimes times = job.times();
        if (job.state() == JobState.COMPLETING) {
            return read.getEpochSecond();
        }
        if (times.runSeconds() != null) {
            return Diary.end(read.getEpochSecond() - times.runSeconds(), times.limitSeconds());
        }
        return Diary.end(Objects.requireNonNullElse(times.start(), read).getEpochSecond(), times.limitSeconds());
    }

    private static List<Diary> among(Map<String, Diary> diaries, List<String> hosts) {
        return hosts.stream().map(diaries::get).filter(Objects::nonNull).toList();
    }
}
