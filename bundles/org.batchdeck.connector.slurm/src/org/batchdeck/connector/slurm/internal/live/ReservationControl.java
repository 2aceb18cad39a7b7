package org.batchdeck.connector.slurm.internal.live;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.change.ReservationAction;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;

/** The commands that create, modify and delete reservations. */
final class ReservationControl {
    private final Commands commands;
    private final Config config;
    private final Instant now;
    private final Set<String> warnings = new LinkedHashSet<>();

    ReservationControl(Commands commands, Config config, Instant now) {
        this.commands = commands;
        this.config = config;
        this.now = now;
    }

    Plan plan(ReservationAction action, Snapshot before) {
        List<Plan.Step> steps = new ArrayList<>();
        Map<String, String> refused = new LinkedHashMap<>();
        if (action.verb() == ReservationAction.Verb.CREATE) {
            String name = action.items().getFirst();
            steps.add(step(name, create(name, action.settings())));
            return new Plan(steps, List.copyOf(warnings));
        }
        for (Reservation one : action.foundIn(before)) {
            try {
                steps.add(step(
                        one.id(),
                        action.verb() == ReservationAction.Verb.DELETE
                                ? delete(one)
                                : modify(one, action.settings().differingFrom(one.settings()))));
            } catch (Fault fault) {
                refused.put(one.id(), fault.sentence());
            }
        }
        return new Plan(steps, List.copyOf(warnings), refused);
    }

    private List<String> create(String name, Settings<ReservationSetting> wanted) {
        List<String> arguments =
                new ArrayList<>(List.of("scontrol", "create", "reservation", "ReservationName=" + name));
        new ReservationTimes(commands, now, arguments, warnings).create(wanted);
        boolean named = new ReservationTerms(config, arguments, warnings).create(wanted);
        return flagged(arguments, ReservationFlags.toCreate(wanted, named));
    }

    private List<String> modify(Reservation present, Settings<ReservationSetting> wanted) {
        List<String> arguments = new ArrayList<>(List.of("scontrol", "update", "ReservationName=" + present.id()));
        new ReservationTimes(commands, now, arguments, warnings).modify(wanted, present);
        boolean named = new ReservationTerms(config, arguments, warnings).modify(wanted, present);
        List<String> flags = ReservationFlags.toModify(wanted, present, named);
        if (flags.contains("+OVERLAP")) {
            warnings.add("Once a reservation may overlap others, Slurm cannot take that back; nor can Undo.");
        }
        return flagged(arguments, flags);
    }

    private List<String> delete(Reservation present) {
        List<String> lost = new ArrayList<>(ReservationFlags.beyondSettings(present.extra()));
        Stream.of("Licenses", "BurstBuffer", "Watts", "MaxStartDelay", "Comment")
                .filter(present.extra()::containsKey)
                .forEach(lost::add);
        if (present.extra().getOrDefault("TRES", "").contains("gres/")) {
            lost.add("generic resources");
        }
        if (!lost.isEmpty()) {
            warnings.add("Undo would bring " + Words.oneLine(present.name()) + " back without "
                    + String.join(", ", lost) + ".");
        }
        return List.of("scontrol", "delete", "ReservationName=" + present.id());
    }

    private List<String> flagged(List<String> arguments, List<String> flags) {
        if (flags.contains("PURGE_COMP") || flags.contains("+PURGE_COMP")) {
            warnings.add(
                    "Slurm ends a single-use reservation once it has had no job for five minutes, even before its first.");
        }
        if (!flags.isEmpty()) {
            arguments.add("Flags=" + String.join(",", flags));
        }
        return arguments;
    }

    private static Plan.Step step(String item, List<String> arguments) {
        return new Plan.Step(
                Commands.call(Commands.LONG, List.copyOf(arguments)).asPrivileged(), List.of(item));
    }
}
