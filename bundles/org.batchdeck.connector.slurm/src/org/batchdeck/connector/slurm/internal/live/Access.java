package org.batchdeck.connector.slurm.internal.live;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Identity;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** What the caller may use: the accounts and QoS of its associations, and the partitions that admit them. */
final class Access {
    /** @param partition empty when it holds for all */
    private record Association(String account, String partition, List<String> qos) {}

    private final Commands commands;
    private final Config config;
    private final Caller caller;
    private @Nullable Map<String, String> parents;

    Access(Commands commands, Config config, Caller caller) {
        this.commands = commands;
        this.config = config;
        this.caller = caller;
    }

    Reading<Identity> identity(List<Queue> partitions, Instant now) {
        List<Queue> accepting = partitions.stream()
                .filter(queue -> queue.state() == QueueState.OPEN || queue.state() == QueueState.STOPPED)
                .filter(this::admitsUser)
                .toList();
        boolean groupsSuffice = caller.groups() != null
                || caller.superuser()
                || accepting.stream()
                        .allMatch(queue -> list(queue, "AllowGroups").isEmpty());
        try {
            List<Association> associations = config.accounting() ? associations() : List.of();
            List<String> queues = accepting.stream()
                    .filter(queue -> admitsAny(queue, associations))
                    .map(Queue::name)
                    .toList();
            return Reading.of(
                    new Identity(
                            caller.name(),
                            caller.groups(),
                            sorted(associations.stream().map(Association::account)),
                            groupsSuffice ? queues : null,
                            sorted(associations.stream().flatMap(association -> association.qos().stream()))),
                    now);
        } catch (Fault e) {
            return Reading.of(new Identity(caller.name(), caller.groups(), null, null, null), now)
                    .partly("Your accounts, queues and QoS are unknown, as Slurm's accounting does not answer. "
                            + e.sentence());
        }
    }

    private List<Association> associations() {
        return query(caller.name(), "Account,Partition,QOS")
                .filter(cells -> cells.length == 3)
                .map(cells -> new Association(cells[0], cells[1], Words.items(cells[2])))
                .toList();
    }

    private Stream<String[]> query(String user, String fields) {
        return commands.text(
                        "sacctmgr",
                        "--noheader",
                        "--parsable2",
                        "show",
                        "associations",
                        "where",
                        "cluster=" + config.cluster(),
                        "user=" + user,
                        "format=" + fields)
                .lines()
                .map(line -> line.split("\\|", -1));
    }

    private boolean admitsUser(Queue queue) {
        if (caller.superuser()) {
            return !caller.name().equals("root") || !"YES".equals(queue.extra().get("DisableRootJobs"));
        }
        List<String> groups = caller.groups();
        return !"YES".equals(queue.extra().get("RootOnly")) && (groups == null || admits(queue, "Groups", groups));
    }

    private boolean admitsAny(Queue queue, List<Association> associations) {
        if (associations.isEmpty()) {
            return !config.enforcesAssociations();
        }
        return associations.stream()
                .filter(it -> it.partition().isEmpty()
                        || it.partition().equals(queue.name())
                        || !config.enforcesAssociations())
                .filter(it ->
                        it.qos().isEmpty() || it.qos().stream().anyMatch(qos -> admits(queue, "Qos", List.of(qos))))
                .anyMatch(it -> admitsAccount(queue, it.account()));
    }

    private boolean admitsAccount(Queue queue, String account) {
        List<String> lineage = new ArrayList<>(List.of(account));
        boolean restricted = !list(queue, "AllowAccounts").isEmpty()
                || !list(queue, "DenyAccounts").isEmpty();
        if (restricted && config.accountsInheritAccess()) {
            for (String parent = parentOf(account);
                    parent != null && !lineage.contains(parent);
                    parent = parentOf(parent)) {
                lineage.add(parent);
            }
        }
        return admits(queue, "Accounts", lineage);
    }

    private @Nullable String parentOf(String account) {
        if (parents == null) {
            parents = query("", "Account,ParentName")
                    .filter(cells -> cells.length == 2 && !cells[1].isEmpty())
                    .collect(Collectors.toMap(cells -> cells[0], cells -> cells[1], (first, again) -> first));
        }
        return parents.get(account);
    }

    /** A partition that lists whom it allows ignores its list of the denied. */
    private static boolean admits(Queue queue, String kind, List<String> names) {
        List<String> allowed = list(queue, "Allow" + kind);
        return allowed.isEmpty()
                ? Collections.disjoint(list(queue, "Deny" + kind), names)
                : !Collections.disjoint(allowed, names);
    }

    private static List<String> list(Queue queue, String setting) {
        String names = queue.extra().getOrDefault(setting, "ALL");
        return names.equals("ALL") ? List.of() : Words.items(names);
    }

    private static List<String> sorted(Stream<String> names) {
        return names.distinct().sorted().toList();
    }
}
