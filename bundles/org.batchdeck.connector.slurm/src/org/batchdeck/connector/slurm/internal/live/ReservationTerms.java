package org.batchdeck.connector.slurm.internal.live;

import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;

/** What a reservation holds and who may use it, as scontrol's arguments. */
record ReservationTerms(Config config, List<String> arguments, Set<String> warnings) {
    /** The access lists, by Slurm's keys. */
    static final Map<ReservationSetting, String> LISTS = Collections.unmodifiableMap(new EnumMap<>(Map.of(
            ReservationSetting.USERS, "Users",
            ReservationSetting.GROUPS, "Groups",
            ReservationSetting.ACCOUNTS, "Accounts",
            ReservationSetting.QOS, "QOS",
            ReservationSetting.QUEUES, "AllowedPartitions")));

    /** @return whether its nodes are named, or are a whole partition */
    boolean create(Settings<ReservationSetting> wanted) {
        boolean cores = wanted.has(ReservationSetting.TASKS);
        boolean counted = wanted.has(ReservationSetting.NODES);
        boolean listed = wanted.has(ReservationSetting.HOSTS);
        if (wanted.has(ReservationSetting.TASK_CORES) && !cores) {
            throw ReservationSetting.TASK_CORES.refusal("This needs a number of tasks.");
        }
        if (!cores && !counted && !listed) {
            String queue = wanted.text(ReservationSetting.QUEUE)
                    .orElseThrow(() ->
                            Fault.badInput("A reservation needs a node list, a number of nodes or tasks, or a queue."));
            if (wanted.has(ReservationSetting.FEATURES)) {
                throw ReservationSetting.FEATURES.refusal(
                        "Slurm needs a number of nodes or tasks to pick by features.");
            }
            warnings.add("This reserves every node of " + queue + ".");
        }
        if (LISTS.keySet().stream().noneMatch(wanted::has)) {
            // Slurm insists on an access list.
            arguments.add("Users=root");
        }
        set(wanted, wanted);
        if (cores) {
            arguments.add("CoreCnt=" + cores(wanted));
        }
        return listed || !(cores || counted);
    }

    /** @return whether its nodes will be named */
    boolean modify(Settings<ReservationSetting> wanted, Reservation now) {
        Map<ReservationSetting, String> merged = new HashMap<>(now.settings().values());
        merged.putAll(wanted.values());
        boolean relisted = wanted.values().containsKey(ReservationSetting.HOSTS);
        boolean named = relisted ? wanted.has(ReservationSetting.HOSTS) : ReservationFlags.namesItsNodes(now.extra());
        if (wanted.has(ReservationSetting.NODES) && named) {
            throw ReservationSetting.NODES.refusal("Its nodes are named: change the node list, or empty it.");
        }
        if (wanted.has(ReservationSetting.FEATURES)) {
            throw ReservationSetting.FEATURES.refusal("Slurm can only remove a reservation's features.");
        }
        if (wanted.values().containsKey(ReservationSetting.FEATURES)) {
            warnings.add("Slurm cannot set a reservation's features again, so Undo will not bring them back.");
        }
        // Asked to do both at once, it drops the groups' members along with the users.
        if (wanted.has(ReservationSetting.GROUPS) && now.settings().has(ReservationSetting.USERS)) {
            throw ReservationSetting.GROUPS.refusal(
                    "Slurm takes groups only once a reservation has no users; put an account in their place first.");
        }
        Settings<ReservationSetting> after = new Settings<>(merged);
        if (LISTS.keySet().stream().noneMatch(after::has)) {
            throw ReservationSetting.USERS.refusal("Slurm needs someone on the access list; root will do.");
        }
        set(wanted, after);
        return named;
    }

    private void set(Settings<ReservationSetting> wanted, Settings<ReservationSetting> after) {
        if (wanted.has(ReservationSetting.HOSTS) && wanted.has(ReservationSetting.NODES)) {
            throw ReservationSetting.NODES.refusal("Give a node list or a number of nodes, not both.");
        }
        if (wanted.text(ReservationSetting.HOSTS)
                .filter("ALL"::equalsIgnoreCase)
                .isPresent()) {
            warnings.add("Slurm takes ALL for every node of the cluster.");
        }
        if (after.has(ReservationSetting.USERS) && after.has(ReservationSetting.GROUPS)) {
            throw ReservationSetting.GROUPS.refusal("Slurm takes users or groups, not both.");
        }
        if (LISTS.keySet().stream().anyMatch(wanted::has)
                && LISTS.keySet().stream().filter(after::has).count() > 1) {
            warnings.add("Slurm admits only jobs that match every one of the access lists.");
        }
        wanted.values().forEach((setting, value) -> {
            if ((setting == ReservationSetting.QOS || setting == ReservationSetting.QUEUES)
                    && !config.atLeast(25, 11)) {
                throw setting.refusal("Slurm admits jobs by this only from release 25.11 on.");
            }
            switch (setting) {
                case HOSTS -> arguments.add("Nodes=" + value);
                case NODES -> wanted.text(setting).ifPresent(count -> arguments.add("NodeCnt=" + count));
                case FEATURES -> arguments.add("Features=" + value.replace(',', '&'));
                case QUEUE -> arguments.add("PartitionName=" + value);
                case USERS, GROUPS, ACCOUNTS, QOS, QUEUES -> arguments.add(LISTS.get(setting) + "=" + value);
                default -> {}
            }
        });
    }

    /** Before 23.11, named nodes each need a number of their own. */
    private String cores(Settings<ReservationSetting> wanted) {
        long tasks = wanted.number(ReservationSetting.TASKS).orElseThrow();
        long each = wanted.number(ReservationSetting.TASK_CORES).orElse(1L);
        if (tasks * each > Integer.MAX_VALUE) {
            throw ReservationSetting.TASKS.refusal("That is more cores than Slurm can count.");
        }
        int hosts = HostList.expand(wanted.text(ReservationSetting.HOSTS).orElse(""))
                .size();
        if (tasks < hosts) {
            throw ReservationSetting.TASKS.refusal("There are fewer tasks than nodes in the list.");
        }
        if (hosts > 0 && !config.atLeast(23, 11)) {
            return IntStream.range(0, hosts)
                    .mapToObj(host -> Long.toString((tasks / hosts + (host < tasks % hosts ? 1 : 0)) * each))
                    .collect(Collectors.joining(","));
        }
        if (each > 1) {
            warnings.add("Slurm reserves " + Words.count(tasks * each, "core")
                    + ", and may split a task's cores between nodes.");
        }
        return Long.toString(tasks * each);
    }
}
