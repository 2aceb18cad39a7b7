package org.batchdeck.diagnostics.internal.alert;

import org.batchdeck.connector.dataset.Link;
import org.jspecify.annotations.Nullable;

/**
 * What the latest {@link Finding} of an alert said.
 *
 * @param action what its remedy would do, in a few words
 */
public record Wording(
        String summary,
        String evidence,
        String advice,
        @Nullable Link rows,
        @Nullable String action) {}
