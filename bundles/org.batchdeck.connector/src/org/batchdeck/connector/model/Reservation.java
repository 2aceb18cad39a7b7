package org.batchdeck.connector.model;

import java.time.Instant;
import java.util.Map;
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
        Map<String, String> extra) {}
