package org.batchdeck.workload.internal.vacancy;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a search for free resources comes to. */
public sealed interface Vacancy {

    /** @param queue the one that the nodes are from; null if the need names none */
    record Found(
            Instant start, List<String> hosts, @Nullable String queue) implements Vacancy {}

    /** No time can be given, for the reason in this sentence. */
    record Unknown(String why) implements Vacancy {}
}
