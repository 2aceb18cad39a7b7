package org.batchdeck.connector.dataset;

import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;

/**
 * What a dataset is asked for.
 *
 * @param zone of the period's days and months, and of the times in notices
 * @param settings values of its parameters, by id
 * @param filter the one that the caller will apply, for a dataset that {@link Dataset#narrowsByFilter}
 */
public record Request(List<Cluster> clusters, Period period, ZoneId zone, Map<String, String> settings, String filter) {
    public Request(List<Cluster> clusters, Period period, ZoneId zone, Map<String, String> settings) {
        this(clusters, period, zone, settings, "");
    }

    /** The present state of one cluster. */
    public static Request of(Cluster cluster, ZoneId zone) {
        return new Request(List.of(cluster), Period.ALL, zone, Map.of());
    }

    public Request with(Map<String, String> otherSettings) {
        return new Request(clusters, period, zone, otherSettings, filter);
    }

    public Request filtered(String text) {
        return new Request(clusters, period, zone, settings, text);
    }

    /** For a dataset that is about one cluster at a time. */
    public Cluster onlyCluster() {
        if (clusters.size() > 1) {
            throw Fault.badInput("This dataset shows one cluster at a time.");
        }
        return clusters.getFirst();
    }
}
