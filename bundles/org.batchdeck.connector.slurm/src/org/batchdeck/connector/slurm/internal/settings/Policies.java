package org.batchdeck.connector.slurm.internal.settings;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.config.Patch;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.policy.Policy;

/** Reads the policy of the running controller. */
public final class Policies {
    private Policies() {}

    /** What scontrol does not show comes from the file: all of a priority that is not in use, and which NO_NORMAL flags are set. */
    public static Reading<Policy> read(Site site, Instant now) {
        Policy shown = shown(site.config());
        boolean basic = isBasic(site.config());
        if (!basic && !site.setting(PriorityKeys.FLAGS).contains("NO_NORMAL_ALL")) {
            return Reading.of(shown, now);
        }
        List<Key> unshown = basic
                ? PriorityKeys.ALL.stream()
                        .filter(key -> !key.equals(PriorityKeys.TYPE))
                        .toList()
                : List.of(PriorityKeys.NOT_NORMALIZED);
        try {
            SlurmConf conf = site.conf(Patch.of(List.of()));
            return Reading.of(
                    shown.with(unshown.stream()
                            .collect(Collectors.toMap(Key::id, key -> key.read(conf.global(key.word()))))),
                    now);
        } catch (Fault unread) {
            return Reading.of(shown, now)
                    .partly((basic
                                    ? "Slurm does not show the settings of a priority that is not in use, so these are its defaults. "
                                    : "Slurm may show all factors as not normalized when only some are. ")
                            + unread.sentence());
        }
    }

    static Policy shown(Map<String, String> config) {
        Map<String, String> words = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        words.putAll(config);
        return new Policy(PolicyKeys.values(word -> words.getOrDefault(word, "")), Map.of());
    }

    /** Whether jobs are taken in the order of their submission. */
    public static boolean isBasic(Map<String, String> config) {
        return "priority/basic".equals(config.get("PriorityType"));
    }

    /** A factor of the multifactor priority, with its weight in force and the id of that setting. */
    public record Weight(String setting, double value) {}

    /** By sprio's names in lower case: its columns, and the trackable resources that have settings. */
    public static Map<String, Weight> weights(Map<String, String> config) {
        Map<String, String> values = shown(config).settings();
        return Stream.concat(
                        PriorityKeys.FACTORS.stream(),
                        Stream.of(PriorityKeys.CORES, PriorityKeys.MEMORY, PriorityKeys.NODES, PriorityKeys.GPUS))
                .collect(Collectors.toMap(
                        key -> key.title()
                                .replaceFirst("PriorityWeight(TRES )?", "")
                                .toLowerCase(Locale.ROOT),
                        key -> new Weight(key.id(), Double.parseDouble(values.getOrDefault(key.id(), "0")))));
    }
}
