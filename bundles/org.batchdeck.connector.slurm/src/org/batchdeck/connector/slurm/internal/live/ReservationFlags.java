package org.batchdeck.connector.slurm.internal.live;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;

/** Between a reservation's settings and Slurm's flags, in both directions. */
final class ReservationFlags {
    /** @param inverse whether the flag is what "no" means */
    private record Flag(ReservationSetting setting, String name, boolean inverse) {}

    private static final List<Flag> FLAGS = List.of(
            new Flag(ReservationSetting.MAINTENANCE, "MAINT", false),
            new Flag(ReservationSetting.OVER_JOBS, "IGNORE_JOBS", false),
            new Flag(ReservationSetting.SINGLE_USE, "PURGE_COMP", false),
            new Flag(ReservationSetting.FLEXIBLE_TIME, "FLEX", false),
            new Flag(ReservationSetting.EXCLUSIVE, "OVERLAP", true),
            new Flag(ReservationSetting.BY_NAME, "MAGNETIC", true),
            new Flag(ReservationSetting.FLEXIBLE_NODES, "STATIC", true));
    private static final Map<String, String> REPEATS =
            Map.of("daily", "DAILY", "weekdays", "WEEKDAY", "weekends", "WEEKEND", "weekly", "WEEKLY");

    private ReservationFlags() {}

    /** Without their values, as in {@code PURGE_COMP=00:05:00}. */
    static List<String> of(Map<String, String> facts) {
        return Words.items(facts.getOrDefault("Flags", "").replaceAll("=[^,]*", ""));
    }

    static boolean namesItsNodes(Map<String, String> facts) {
        return !Collections.disjoint(of(facts), Set.of("SPEC_NODES", "ALL_NODES", "PART_NODES"));
    }

    static Map<ReservationSetting, String> settings(Map<String, String> facts) {
        List<String> flags = of(facts);
        Map<ReservationSetting, String> settings = new EnumMap<>(ReservationSetting.class);
        FLAGS.forEach(flag -> settings.put(
                flag.setting(), flags.contains(flag.name()) == flag.inverse() ? ValueForm.NO : ValueForm.YES));
        if (flags.contains("MAINT")) {
            settings.put(ReservationSetting.EXCLUSIVE, ValueForm.NO);
        }
        if (namesItsNodes(facts)) {
            settings.put(ReservationSetting.FLEXIBLE_NODES, ValueForm.NO);
        }
        REPEATS.forEach((word, flag) -> {
            if (flags.contains(flag)) {
                settings.put(ReservationSetting.REPEAT, word);
            }
        });
        return settings;
    }

    /** The flags that no setting stands for. */
    static List<String> beyondSettings(Map<String, String> facts) {
        List<String> flags = new ArrayList<>(Words.items(facts.getOrDefault("Flags", "")));
        flags.removeAll(REPEATS.values());
        flags.removeAll(FLAGS.stream().map(Flag::name).toList());
        flags.removeAll(Set.of("SPEC_NODES", "PART_NODES", "PURGE_COMP=00:05:00"));
        return flags;
    }

    /**
     * What {@code Flags=} must list to create a reservation.
     *
     * @param named whether its nodes are named, or are a whole partition
     */
    static List<String> toCreate(Settings<ReservationSetting> wanted, boolean named) {
        check(wanted, wanted.is(ReservationSetting.MAINTENANCE), named);
        List<String> flags = new ArrayList<>();
        for (Flag flag : FLAGS) {
            if (wanted.has(flag.setting())
                    && wanted.is(flag.setting()) != flag.inverse()
                    && !(named && flag.setting() == ReservationSetting.FLEXIBLE_NODES)) {
                flags.add(flag.name());
            }
        }
        if (flags.contains("MAINT")) {
            flags.remove("OVERLAP");
        }
        wanted.text(ReservationSetting.REPEAT).map(REPEATS::get).ifPresent(flags::add);
        return flags;
    }

    /** The flags to add and remove, each with its sign. */
    static List<String> toModify(Settings<ReservationSetting> wanted, Reservation now, boolean named) {
        Set<ReservationSetting> given = wanted.values().keySet();
        check(
                wanted,
                (given.contains(ReservationSetting.MAINTENANCE) ? wanted : now.settings())
                        .is(ReservationSetting.MAINTENANCE),
                named);
        List<String> present = of(now.extra());
        List<String> flags = new ArrayList<>();
        for (Flag flag : FLAGS) {
            boolean set = wanted.is(flag.setting()) != flag.inverse();
            if (given.contains(flag.setting()) && set != present.contains(flag.name())) {
                if (!set && flag.setting() == ReservationSetting.EXCLUSIVE) {
                    throw flag.setting().refusal("Slurm cannot take back that a reservation may overlap others.");
                }
                flags.add((set ? "+" : "-") + flag.name());
            }
        }
        if (given.contains(ReservationSetting.REPEAT)) {
            present.stream()
                    .filter(flag -> REPEATS.containsValue(flag) || flag.equals("HOURLY"))
                    .forEach(flag -> flags.add("-" + flag));
            wanted.text(ReservationSetting.REPEAT).ifPresent(word -> flags.add("+" + REPEATS.get(word)));
        }
        return flags;
    }

    private static void check(Settings<ReservationSetting> wanted, boolean maintenance, boolean named) {
        if (maintenance && wanted.is(ReservationSetting.EXCLUSIVE)) {
            throw ReservationSetting.EXCLUSIVE.refusal("Slurm always lets a maintenance overlap other reservations.");
        }
        if (named && wanted.is(ReservationSetting.FLEXIBLE_NODES)) {
            throw ReservationSetting.FLEXIBLE_NODES.refusal(
                    "Slurm exchanges only nodes that it picked itself; give a number of nodes.");
        }
    }
}
