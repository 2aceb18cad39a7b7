package org.batchdeck.connector.task;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;

/** A cluster's recent runs, newest first. Failures are kept apart from the rest, which would soon push them out. */
public record Runs(List<Run> all) {
    private static final int KEPT = 120;

    public static Document<Runs> of(Documents documents, Cluster cluster) {
        return documents.open(cluster.name(), "collections", Runs.class, 1, new Runs(List.of()));
    }

    public Optional<Run> latest(String task) {
        return all.stream().filter(run -> run.task().equals(task)).findFirst();
    }

    Runs with(Run newest) {
        int[] seen = new int[2];
        List<Run> kept = new ArrayList<>();
        for (Run run : Stream.concat(Stream.of(newest), all.stream()).toList()) {
            if (++seen[run.failure() == null ? 0 : 1] <= KEPT) {
                kept.add(run);
            }
        }
        return new Runs(kept);
    }
}
