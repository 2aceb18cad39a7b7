package org.batchdeck.connector.recording;

import java.time.Instant;
import java.time.ZoneId;
import org.batchdeck.connector.agent.Collector;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.history.History;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Shows a cluster as it was at a past moment, from its history and its recordings. */
@Component(service = Past.class)
public final class Past {
    private final History history;
    private final Recordings recordings;
    private final Collector collector;

    @Activate
    public Past(@Reference History history, @Reference Recordings recordings, @Reference Collector collector) {
        this.collector = collector;
        this.history = history;
        this.recordings = recordings;
    }

    /**
     * A read-only cluster of the same name. Nothing is read until its parts are asked for.
     *
     * @param zone of the times in its notices
     */
    public Cluster at(Cluster cluster, Instant moment, ZoneId zone) {

        Moment then = new Moment(history, recordings, cluster, moment, zone);
        return Frozen.showing(cluster, moment, parts -> {
            collector.catchUp(cluster);
            return then.read(parts);
        });
    }
}
