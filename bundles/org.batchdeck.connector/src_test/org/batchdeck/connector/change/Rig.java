package org.batchdeck.connector.change;

import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.transport.Transport;
import org.batchdeck.connector.transport.Transports;

/** A home with the toy scheduler as cluster alpha, and a driver that runs real programs as cluster here. */
record Rig(Home home, ToyScheduler toy, Clusters clusters, AuditLog audit, Changes changes) {
    static Rig in(Path folder) {
        Rig rig = over(Home.open(folder), new ToyScheduler());
        rig.clusters.add(new Profile("alpha", "toy", null));
        rig.clusters.add(new Profile("here", "plain", null));
        return rig;
    }

    /** As a later process finds it. */
    Rig restarted() {
        return over(home, toy);
    }

    Cluster alpha() {
        return clusters.get("alpha");
    }

    Preview preview(JobVerb verb, String... ids) {
        return changes.preview(alpha(), List.of(JobAction.of(verb, List.of(ids), "")));
    }

    Outcome run(JobVerb verb, String... ids) {
        return changes.apply(preview(verb, ids), true);
    }

    Table log(String cluster) {
        return audit.read(Request.of(clusters.get(cluster), ZoneOffset.UTC));
    }

    private static Rig over(Home home, ToyScheduler toy) {
        Driver plain = new Driver() {
            @Override
            public String id() {
                return "plain";
            }

            @Override
            public String title() {
                return "Plain";
            }

            @Override
            public Set<Capability> capabilities() {
                return Set.of(Capability.WATCH);
            }

            @Override
            public Session open(Profile profile, Transport transport) {
                return parts -> Snapshot.EMPTY;
            }
        };
        Clusters clusters = new Clusters(home, new Transports(), List.of(toy, plain));
        AuditLog audit = new AuditLog(home);
        return new Rig(home, toy, clusters, audit, new Changes(clusters, audit));
    }
}
