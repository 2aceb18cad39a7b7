package org.batchdeck.connector.change;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.text.Words;

/**
 * Creates, modifies or deletes reservations.
 *
 * @param items their {@link Reservation#id}s; for one that is to be created, its name
 * @param settings to create: with a name, a start, a duration unless it is endless, and no empty value; to modify: only
 *     what changes
 * @param expected for an undoing, what the reservation must still have: its name may have passed to another since
 */
public record ReservationAction(
        Verb verb, List<String> items, Settings<ReservationSetting> settings, Settings<ReservationSetting> expected)
        implements Action {
    /** Schedulers keep times in whole minutes, and move a start that has passed up to the present. */
    private static final Duration ROUNDING = Duration.ofMinutes(1);

    /** The settings that say when and where it is. */
    private static final Set<ReservationSetting> EXTENT =
            EnumSet.range(ReservationSetting.START, ReservationSetting.QUEUE);

    private static final Set<ReservationSetting> LENGTH =
            EnumSet.of(ReservationSetting.DURATION, ReservationSetting.ENDLESS);
    private static final Set<ReservationSetting> SIZE =
            EnumSet.range(ReservationSetting.HOSTS, ReservationSetting.TASK_CORES);

    /** What is done. */
    public enum Verb {
        CREATE,
        MODIFY,
        DELETE;

        /** What {@link Driver#whyNot} is asked about, such as {@code reservation create}. */
        public String kind() {
            return "reservation " + Words.id(name());
        }
    }

    public ReservationAction(Verb verb, List<String> items, Settings<ReservationSetting> settings) {
        this(verb, items, settings, new Settings<ReservationSetting>(Map.of()));
    }

    public static ReservationAction create(Settings<ReservationSetting> settings) {
        String name =
                settings.text(ReservationSetting.NAME).orElseThrow(() -> Fault.badInput("A reservation needs a name."));
        if (!settings.has(ReservationSetting.START)
                || settings.has(ReservationSetting.DURATION) == settings.is(ReservationSetting.ENDLESS)) {
            throw Fault.badInput("A reservation needs a start, and either a duration or to be without end.");
        }
        return new ReservationAction(Verb.CREATE, List.of(name), settings.only(settings::has));
    }

    public static ReservationAction delete(List<String> ids) {
        return new ReservationAction(Verb.DELETE, ids, new Settings<ReservationSetting>(Map.of()));
    }

    @Override
    public String kind() {
        return verb.kind();
    }

    @Override
    public List<String> needs() {
        return Stream.concat(Stream.of(kind()), settings.kinds(kind()).stream()).toList();
    }

    @Override
    public String describe() {
        String what = items.size() == 1
                ? "reservation " + Words.oneLine(verb == Verb.CREATE ? name() : items.getFirst())
                : Words.count(items.size(), "reservation");
        return switch (verb) {
            case CREATE -> "Create " + what;
            case MODIFY -> "Modify " + what;
            case DELETE -> "Delete " + what;
        };
    }

    @Override
    public ReservationAction only(List<String> some) {
        return new ReservationAction(verb, some, settings, expected);
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.RESERVATIONS, Part.JOBS, Part.NODES);
    }

    /** Its reservations as a snapshot has them. Those that are not there are left out. */
    public List<Reservation> foundIn(Snapshot snapshot) {
        return snapshot.get(Part.RESERVATIONS).stream()
                .filter(one -> verb != Verb.CREATE || one.state() != ReservationState.ENDED)
                .filter(one -> items.contains(one.id()) || (verb == Verb.CREATE && items.contains(one.name())))
                .toList();
    }

    @Override
    public Map<String, Result> passedOver(Snapshot before) {
        List<Reservation> found = foundIn(before);
        Map<String, Result> results = new LinkedHashMap<>();
        for (String item : items) {
            Optional<Reservation> it = found.stream()
                    .filter(one -> verb == Verb.CREATE || one.id().equals(item))
                    .findFirst();
            if (it.isPresent() == (verb == Verb.CREATE)) {
                String why = it.isPresent() ? "There is a reservation of that name." : "There is no such reservation.";
                results.put(item, new Result(Result.Verdict.FAILED, why));
            } else if (verb == Verb.MODIFY
                    && settings.differingFrom(it.orElseThrow().settings())
                            .values()
                            .isEmpty()) {
                results.put(item, new Result(Result.Verdict.UNCHANGED, "It is so already."));
            } else if (it.filter(one -> one.id().equals(one.name()) && !holds(expected, one))
                    .isPresent()) {
                results.put(item, new Result(Result.Verdict.FAILED, "It has been changed or replaced since."));
            }
        }
        return results;
    }

    @Override
    public List<String> warnings(Snapshot before) {
        return switch (verb) {
            // One that the driver refuses has no item left, and then what is in its way matters most.
            case CREATE ->
                !only(List.of(name())).foundIn(before).isEmpty()
                        ? List.of()
                        : new Collisions(settings, before, null).sentences();
            case MODIFY ->
                foundIn(before).stream()
                        .flatMap(one -> collisionsOf(one, before).stream())
                        .toList();
            case DELETE ->
                foundIn(before).stream()
                        .flatMap(one -> jobsIn(one, before).stream())
                        .toList();
        };
    }

    @Override
    public Optional<Set<String>> reached(Snapshot before, Snapshot after) {
        List<Reservation> found = foundIn(after);
        return Optional.of(items.stream()
                .filter(item -> switch (verb) {
                    case CREATE -> !found.isEmpty();
                    case MODIFY -> found.stream().anyMatch(one -> one.id().equals(item) && holds(settings, one));
                    case DELETE ->
                        found.stream().noneMatch(one -> one.id().equals(item) && one.state() != ReservationState.ENDED);
                })
                .collect(Collectors.toSet()));
    }

    @Override
    public List<Action> undoing(Snapshot before) {
        if (verb == Verb.CREATE) {
            return items.isEmpty()
                    ? List.of()
                    : List.of(new ReservationAction(
                            Verb.DELETE, items, new Settings<ReservationSetting>(Map.of()), telling(settings, before)));
        }
        return foundIn(before).stream()
                .<Action>map(earlier -> verb == Verb.DELETE ? again(earlier, before) : restoring(earlier, before))
                .toList();
    }

    private List<String> collisionsOf(Reservation one, Snapshot before) {
        if (Collections.disjoint(settings.values().keySet(), EXTENT)) {
            return List.of();
        }
        Map<ReservationSetting, String> values = new HashMap<>(one.settings().values());
        values.put(ReservationSetting.START, one.start().toString());
        if (settings.has(ReservationSetting.NODES) || settings.has(ReservationSetting.TASKS)) {
            values.remove(ReservationSetting.HOSTS);
        } else if (one.hosts() != null) {
            values.put(ReservationSetting.HOSTS, one.hosts());
        }
        values.putAll(settings.values());
        return new Collisions(new Settings<>(values), before, one.id()).sentences();
    }

    private static Optional<String> jobsIn(Reservation one, Snapshot before) {
        List<String> jobs = before.get(Part.JOBS).stream()
                .filter(job -> !job.state().ended()
                        && one.id().equals(job.details().asked().reservation()))
                .map(Job::id)
                .sorted(NaturalOrder::compare)
                .toList();
        return jobs.isEmpty()
                ? Optional.empty()
                : Optional.of("Reservation " + Words.oneLine(one.id()) + " has " + Words.count(jobs.size(), "job")
                        + " running in it or waiting for it: " + Words.some(jobs) + ".");
    }

    /** One that had begun comes back for the time that it had left. */
    private static ReservationAction again(Reservation deleted, Snapshot before) {
        Settings<ReservationSetting> was = deleted.settings();
        if (!was.has(ReservationSetting.NAME)) {
            was = was.with(ReservationSetting.NAME, "r" + deleted.id());
        }
        Instant now = before.reading(Part.RESERVATIONS).orElseThrow().time().truncatedTo(ChronoUnit.SECONDS);
        Instant end = deleted.end();
        if (deleted.start().isBefore(now) && end != null && end.isAfter(now) && !was.has(ReservationSetting.REPEAT)) {
            was = was.with(ReservationSetting.START, now.toString())
                    .with(
                            ReservationSetting.DURATION,
                            Long.toString(Duration.between(now, end).toSeconds()));
        }
        return create(was);
    }

    private String name() {
        return settings.text(ReservationSetting.NAME).orElseThrow();
    }

    /** Settings that stand in for each other come back together. */
    private ReservationAction restoring(Reservation earlier, Snapshot before) {
        Map<ReservationSetting, String> values = new HashMap<>(settings.values());
        values.replaceAll((setting, value) -> earlier.settings().text(setting).orElse(""));
        for (Set<ReservationSetting> group : List.of(LENGTH, SIZE)) {
            if (!Collections.disjoint(values.keySet(), group)) {
                values.putAll(earlier.settings().only(group::contains).values());
            }
        }
        Map<ReservationSetting, String> after = new HashMap<>(
                earlier.settings().only(Predicate.not(SIZE::contains)).values());
        after.putAll(settings.values());
        return new ReservationAction(
                Verb.MODIFY, List.of(earlier.id()), new Settings<>(values), telling(new Settings<>(after), before));
    }

    /** What tells a reservation from another of its name. The scheduler moves the times of one that repeats or starts at once. */
    private static Settings<ReservationSetting> telling(Settings<ReservationSetting> all, Snapshot before) {
        Instant settled = before.reading(Part.RESERVATIONS).orElseThrow().time().plus(ROUNDING);
        boolean fixed = !all.has(ReservationSetting.REPEAT)
                && all.time(ReservationSetting.START).filter(settled::isBefore).isPresent();
        return all.only(setting -> all.has(setting)
                && switch (setting) {
                    case USERS, GROUPS, ACCOUNTS, HOSTS -> true;
                    case START, DURATION -> fixed;
                    default -> false;
                });
    }

    private static boolean holds(Settings<ReservationSetting> settings, Reservation now) {
        return settings.differingFrom(now.settings()).values().keySet().stream().allMatch(setting -> switch (setting) {
            case START ->
                isNear(
                        settings.time(setting).map(Instant::getEpochSecond),
                        Optional.of(now.start().getEpochSecond()));
            case DURATION -> isNear(settings.number(setting), now.settings().number(setting));
            default -> false;
        });
    }

    private static boolean isNear(Optional<Long> wanted, Optional<Long> found) {
        return wanted.isPresent() && found.isPresent() && Math.abs(wanted.get() - found.get()) < ROUNDING.toSeconds();
    }
}
