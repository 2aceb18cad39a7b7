package org.batchdeck.connector.model;

import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.batchdeck.connector.setting.Settings;
import org.jspecify.annotations.Nullable;

/**
 * Resources set aside for a time. Of one that repeats, this is the present or next occurrence.
 *
 * @param id what the scheduler's commands and jobs know it by: its name, or a number
 * @param end null when it has none
 * @param hosts a {@link HostList} of the nodes that it holds, wholly or in part
 * @param settings all that the scheduler tells of it, such that creating it again with these would give the same
 * @param usedCoreSeconds by its jobs, ended ones too, from its start until it was read
 * @param extra what only this scheduler has, by its own names
 */
public record Reservation(
        String id,
        String name,
        ReservationState state,
        Instant start,
        @Nullable Instant end,
        @Nullable String hosts,
        Resources resources,
        Settings<ReservationSetting> settings,
        @Nullable Long usedCoreSeconds,
        Map<String, String> extra) {

    /** Of a running job's cores, those on its nodes. A job may lie partly outside, and is then taken to be spread evenly. */
    public @Nullable Integer coresHeldBy(Job job) {
        Integer cores = job.resources().cores();
        List<String> nodes = HostList.expand(Objects.requireNonNullElse(job.hosts(), ""));
        if (cores == null || nodes.size() < 2 || hosts == null || hosts.isEmpty()) {
            return cores;
        }
        Set<String> own = new HashSet<>(HostList.expand(hosts));
        return (int) (cores * nodes.stream().filter(own::contains).count() / nodes.size());
    }
}
