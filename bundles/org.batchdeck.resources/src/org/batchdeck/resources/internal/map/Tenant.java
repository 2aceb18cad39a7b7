package org.batchdeck.resources.internal.map;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** A kind of thing that can be on a node. Each is a column of the {@link Survey}, so a filter finds its nodes. */
public enum Tenant {
    JOB("Jobs", "job"),
    RESERVATION("Reservations", "reservation"),
    USER("Users", "user"),
    GROUP("Groups", "group"),
    ACCOUNT("Accounts", "account"),
    JOB_QUEUE("Queues of its jobs", "queue"),
    QOS("QoS", "QoS level");

    private final String label;
    private final String noun;

    Tenant(String label, String noun) {
        this.label = label;
        this.noun = noun;
    }

    public String id() {
        return Words.id(name());
    }

    public String noun() {
        return noun;
    }

    public Column column() {
        return new Column(id(), label, Unit.LIST);
    }

    /** For each node that has any. Empty when the snapshot cannot tell. */
    static Map<Tenant, Map<String, Set<String>>> in(Snapshot snapshot) {
        Map<Tenant, Map<String, Set<String>>> all = new EnumMap<>(Tenant.class);
        snapshot.find(Part.JOBS).ifPresent(jobs -> {
            List<Job> started = jobs.stream()
                    .filter(job ->
                            job.state() != JobState.PENDING && !job.state().ended())
                    .toList();
            Map<Tenant, Function<Job, @Nullable String>> names = Map.of(
                    JOB,
                    Job::id,
                    USER,
                    job -> job.credentials().user(),
                    GROUP,
                    job -> job.credentials().group(),
                    ACCOUNT,
                    job -> job.credentials().account(),
                    JOB_QUEUE,
                    job -> job.queues().stream().findFirst().orElse(null),
                    QOS,
                    job -> job.credentials().qos());
            names.keySet().forEach(tenant -> all.put(tenant, new HashMap<>()));
            for (Job job : started) {
                List<String> hosts = expand(job.hosts());
                names.forEach((tenant, name) -> put(Objects.requireNonNull(all.get(tenant)), hosts, name.apply(job)));
            }
        });
        snapshot.find(Part.RESERVATIONS).ifPresent(reservations -> {
            Map<String, Set<String>> held = all.computeIfAbsent(RESERVATION, key -> new HashMap<>());
            reservations.forEach(one -> put(held, expand(one.hosts()), one.id()));
        });
        return all;
    }

    private static List<String> expand(@Nullable String hosts) {
        return hosts == null ? List.of() : HostList.expand(hosts);
    }

    private static void put(Map<String, Set<String>> byNode, List<String> hosts, @Nullable String name) {
        if (name != null) {
            hosts.forEach(host ->
                    byNode.computeIfAbsent(host, key -> new LinkedHashSet<>(2)).add(name));
        }
    }
}
