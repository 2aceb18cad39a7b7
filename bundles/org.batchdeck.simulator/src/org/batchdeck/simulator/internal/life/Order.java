package org.batchdeck.simulator.internal.life;

import java.util.List;
import java.util.Objects;
import org.batchdeck.connector.change.JobVerb;

/**
 * What someone told the demo to do to some jobs. It takes effect after all else that happens in its second.
 *
 * @param time in epoch seconds
 */
public record Order(long time, JobVerb verb, String argument, List<String> ids) {
    public Order {
        Objects.requireNonNull(verb, "it has no verb");
        Objects.requireNonNull(argument, "it has no argument");
        ids = List.copyOf(ids);
    }
}
