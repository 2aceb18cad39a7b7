package org.batchdeck.ui.calendar;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing in a calendar.
 *
 * @param key finds it again after a refresh
 * @param group what its colour stands for; empty for none
 * @param to null when it has no end
 * @param size what its height stands for; 0 when that is unknown
 * @param details lines to show on hover
 */
public record Appointment(
        String key,
        String title,
        String group,
        Instant from,
        @Nullable Instant to,
        long size,
        List<String> details) {}
