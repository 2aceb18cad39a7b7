package org.batchdeck.connector.change;

import java.util.ArrayList;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.jspecify.annotations.Nullable;

/**
 * What came of changes that ran one after another.
 *
 * @param outcomes of the first so many
 * @param halt why the rest did not run; null when all did
 */
public record Series(List<Outcome> outcomes, @Nullable String halt) {
    /** Each is planned again and read back by itself, since it may build on the one before. So a failure ends it. */
    public static Series run(Changes changes, List<Preview> previews, boolean agreed) {
        List<Outcome> outcomes = new ArrayList<>();
        for (Preview preview : previews) {
            if (!outcomes.isEmpty() && !outcomes.getLast().succeeded()) {
                return new Series(outcomes, "The change before it did not wholly succeed.");
            }
            try {
                outcomes.add(changes.apply(preview, agreed));
            } catch (Fault fault) {
                if (outcomes.isEmpty()) {
                    throw fault;
                }
                return new Series(outcomes, fault.sentence());
            }
        }
        return new Series(outcomes, null);
    }
}
