package org.batchdeck.connector.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A job that the scheduler holds now. Each array task is one, and so is each component of a heterogeneous job.
 *
 * @param nativeState the state as the scheduler printed it
 * @param resources allocated once it runs, requested before
 * @param hosts a {@link HostList}
 * @param extra what only this scheduler has, by its own names
 */
public record Job(
        String id,
        String name,
        JobState state,
        String nativeState,
        Credentials credentials,
        Resources resources,
        JobTimes times,
        Standing standing,
        @Nullable String hosts,
        Map<String, String> extra) {

    /** The key in {@code extra} of the comment that users can set. */
    public static final String COMMENT = "Comment";
}
