package org.batchdeck.connector.gridengine.internal.control;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.change.ReservationAction;
import org.batchdeck.connector.gridengine.internal.live.Commands;
import org.batchdeck.connector.gridengine.internal.live.Config;
import org.batchdeck.connector.gridengine.internal.notation.Extras;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;

/** The commands that create and delete advance reservations. */
public final class ReservationPlans {
    public static final String NO_MODIFY = "Grid Engine cannot modify a reservation; delete it and create another.";

    private static final Pattern ID = Pattern.compile("Your advance reservation (\\d+) has been granted");

    private ReservationPlans() {}

    /** Why Grid Engine has no such setting; empty when it has. */
    public static Optional<String> whyNot(ReservationSetting setting) {
        return Optional.ofNullable(
                switch (setting) {
                    case ENDLESS -> "Grid Engine's reservations must have an end.";
                    case REPEAT -> "Grid Engine's reservations do not repeat.";
                    case ACCOUNTS, QUEUES -> "Grid Engine admits to a reservation only by user and group.";
                    case QOS -> "Grid Engine has no QoS.";
                    case MAINTENANCE -> "Grid Engine has no maintenance flag.";
                    case OVER_JOBS -> "Grid Engine reserves only slots whose jobs will have ended.";
                    case EXCLUSIVE -> "Grid Engine never gives a slot to two reservations at once.";
                    case SINGLE_USE -> "Grid Engine keeps a reservation until its end, whatever its jobs do.";
                    case BY_NAME -> "In Grid Engine, always only the jobs that ask for a reservation run in it.";
                    case OWNER_PREEMPTS -> "Grid Engine gives a reservation's owner no precedence in it.";
                    case FLEXIBLE_NODES -> "Grid Engine never exchanges a reservation's nodes.";
                    case FLEXIBLE_TIME -> "Grid Engine runs a reservation's jobs only within its time.";
                    default -> null;
                });
    }

    public static Plan plan(ReservationAction action, Snapshot before, Config config, Instant now) {
        return switch (action.verb()) {
            case CREATE -> create(action, before, config, now);
            case MODIFY -> throw Fault.badInput(NO_MODIFY);
            case DELETE -> delete(action, before);
        };
    }

    private static Plan create(ReservationAction action, Snapshot before, Config config, Instant now) {
        Settings<ReservationSetting> settings = action.settings();
        Instant start = settings.time(ReservationSetting.START).orElseThrow();
        Instant end =
                start.plusSeconds(settings.number(ReservationSetting.DURATION).orElseThrow());
        if (!end.isAfter(now)) {
            throw ReservationSetting.DURATION.refusal("The reservation would have ended already.");
        }
        Options options = new Options(config);
        options.add("qrsub");
        options.name(
                ReservationSetting.NAME, settings.text(ReservationSetting.NAME).orElseThrow());
        // qrsub refuses a start that has passed, and with none starts at once.
        if (start.isAfter(now)) {
            options.time(ReservationSetting.START, "-a", start);
        }
        options.time(ReservationSetting.DURATION, "-e", end);
        List<String> warnings = new ArrayList<>(
                new ReservationShape(settings, before, config, options).add(start.isAfter(now) ? start : now, end));

        List<Plan.Step> steps = new ArrayList<>();
        List<String> access = new ArrayList<>(settings.list(ReservationSetting.USERS));
        for (String group : settings.list(ReservationSetting.GROUPS)) {
            String list = Extras.GROUP_LIST + group;
            access.add("@" + list);
            if (!config.accessLists().contains(list)) {
                steps.add(new Plan.Step(
                        Commands.call(List.of("qconf", "-au", "@" + group, list))
                                .asPrivileged(),
                        action.items()));
                warnings.add("Grid Engine admits a group through an access list, so this also makes the list " + list
                        + ", which stays.");
            }
        }
        if (access.isEmpty()) {
            warnings.add("With no users or groups named, Grid Engine lets anyone's jobs into it.");
        } else {
            options.add("-u", String.join(",", access));
        }
        steps.add(new Plan.Step(Commands.call(options.words()).asPrivileged(), action.items(), ID));
        return new Plan(steps, warnings);
    }

    private static Plan delete(ReservationAction action, Snapshot before) {
        List<String> warnings = new ArrayList<>();
        List<Job> all = before.get(Part.JOBS);
        List<Job> inside = all.stream()
                .filter(job -> Optional.ofNullable(job.details().asked().reservation())
                        .filter(action.items()::contains)
                        .isPresent())
                .toList();
        long started =
                inside.stream().filter(job -> job.state() != JobState.PENDING).count();
        if (all.stream().anyMatch(job -> !job.extra().containsKey(Extras.SCRIPT))
                && before.reading(Part.JOBS).map(Reading::partial).isPresent()) {
            warnings.add(
                    "Grid Engine deletes a reservation's jobs with it, running ones too. How many there are is unknown.");
        } else {
            warnings.addAll(JobPlans.about(
                    JobPlans.ids(inside, job -> true),
                    "Grid Engine deletes a reservation's jobs with it. This kills "
                            + Words.count(started, "started job") + " and removes "
                            + Words.count(inside.size() - started, "waiting job") + ", which Undo cannot bring back"));
        }
        for (Reservation one : action.foundIn(before)) {
            String beyond = one.extra().get(Extras.BEYOND_SETTINGS);
            if (beyond != null) {
                warnings.add("Undo would create reservation " + one.id() + " without " + Words.oneLine(beyond) + ".");
            }
        }
        return new Plan(
                Plan.inBulk(
                        action.items(),
                        ids -> Commands.call(Stream.concat(Stream.of("qrdel"), ids.stream())
                                        .toList())
                                .asPrivileged()),
                warnings);
    }
}
