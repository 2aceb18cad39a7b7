package org.batchdeck.connector.document;

import java.nio.file.Path;
import java.util.function.Function;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.cluster.Upstream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Keeps each document as one JSON file in {@code state/CLUSTER/}, with who last changed it and when. */
@Component(service = Documents.class)
public final class Documents {
    private final Home home;
    private final Function<String, Upstream> upstreams;

    @Activate
    public Documents(@Reference Home home, @Reference Clusters clusters) {
        this.home = home;
        upstreams = name -> clusters.find(name).map(Cluster::upstream).orElse(Upstream.NONE);
    }

    /** For a home that mirrors nothing. */
    public Documents(Home home) {
        this.home = home;
        upstreams = name -> Upstream.NONE;
    }

    /**
     * @param name lower case with dashes
     * @param type a record that {@link JsonFile} can hold
     * @param format rises when the record changes its meaning
     * @param empty its content until it is first written
     */
    public <T extends Record> Document<T> open(String cluster, String name, Class<T> type, int format, T empty) {
        return new Document<>(folder(cluster), name, type, format, empty, () -> upstreams.apply(cluster));
    }

    /** As {@link #open}, but in this home's {@code own/CLUSTER/}, which no team shares or mirrors. */
    public <T extends Record> Document<T> own(String cluster, String name, Class<T> type, int format, T empty) {
        return new Document<>(
                home.root().resolve("own").resolve(cluster), name, type, format, empty, () -> Upstream.NONE);
    }

    /** See {@link Home#cache}. No team shares it. */
    public Path cache(String cluster) {
        return home.cache(cluster);
    }

    /** Where a cluster's documents are. It may not exist yet. */
    public Path folder(String cluster) {
        return home.root().resolve("state").resolve(cluster);
    }
}
