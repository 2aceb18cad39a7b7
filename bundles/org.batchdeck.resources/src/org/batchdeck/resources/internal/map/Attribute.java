package org.batchdeck.resources.internal.map;

import java.util.List;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Notice;
import org.jspecify.annotations.Nullable;

/** Something to colour nodes by, with a value for each row of the {@link Survey}. */
public record Attribute(Column column, List<@Nullable Object> values, List<Notice> notices) {
    /** The load average for each core: now, and as a mean over a period. */
    public static final String LOAD = "load-per-core";

    public static final String MEAN_LOAD = "mean-load-per-core";

    boolean isLoad() {
        return column.id().equals(LOAD) || column.id().equals(MEAN_LOAD);
    }
}
