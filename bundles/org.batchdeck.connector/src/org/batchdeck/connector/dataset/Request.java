package org.batchdeck.connector.dataset;

import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.cluster.Cluster;

/**
 * What a dataset is asked for.
 *
 * @param zone of the period's days and months, and of the times in notices
 * @param settings values of its parameters, by id
 */
public record Request(List<Cluster> clusters, Period period, ZoneId zone, Map<String, String> settings) {

    /** The present state of one cluster. */
    public static Request of(Cluster cluster, ZoneId zone) {
        return new Request(List.of(cluster), Period.ALL, zone, Map.of());
    }

    public Request with(Map<String, String> otherSettings) {
        return new Request(clusters, period, zone, otherSettings);
    }
}
