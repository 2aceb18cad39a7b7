package org.batchdeck.resources.internal.flexlm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.driver.Mode;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.driver.Team;
import org.batchdeck.connector.model.License;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Scheduler;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.snapshot.SavedSnapshot;
import org.batchdeck.connector.source.Source;
import org.batchdeck.connector.source.SourceList;
import org.batchdeck.connector.source.SourcesDataset;
import org.batchdeck.connector.team.Bulletin;
import org.batchdeck.connector.transport.Transport;
import org.batchdeck.connector.transport.Transports;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From a script that stands in for lmstat to the snapshot, beside a scheduler that counts one licence itself. */
class FlexLmTest implements Driver {
    private static final Set<Part<?>> PARTS = Set.of(Part.LICENSES);

    @TempDir
    Path folder;

    private boolean down;

    @Test
    void aSourceAddsItsRowsAndItsFailureHidesNoOthers() throws IOException {
        Path program = Files.writeString(folder.resolve("lmutil"), """
                #!/bin/sh
                echo "$TZ $*" > "$0.asked"
                cat "$0.out" 2>/dev/null || { echo 'Error getting status: Cannot connect to license server system.'; exit 1; }
                """);
        assertThat(program.toFile().setExecutable(true)).isTrue();
        Path answer = Files.writeString(
                folder.resolve("lmutil.out"),
                "Users of cad:  (Total of 5 licenses issued;  Total of 2 licenses in use)\n");
        Clusters clusters =
                new Clusters(Home.open(folder.resolve("home")), new Transports(), List.of(this), List.of(new FlexLm()));
        Cluster cluster = clusters.add(new Profile("alpha", "toy", null, Mode.READ_ONLY));
        SourceList list = cluster.sources().list();
        Source source = list.with(
                new Source("lic", "flexlm", Map.of()), Map.of("server", "/opt/a b.lic", "program", program.toString()));
        list.replace(null, source);

        Snapshot both = cluster.fresh(PARTS);
        assertThat(both.get(Part.LICENSES)).extracting(License::key).containsExactly("cad", "cad@lic");
        assertThat(folder.resolve("lmutil.asked")).hasContent("UTC0 lmstat -a -c /opt/a b.lic");
        assertThat(SavedSnapshot.of(cluster).licenses().value()).hasSize(2);

        // A follower with no sources keeps the agent's rows, even when it reads for itself.
        Files.createDirectories(folder.resolve("team"));
        Clusters others = new Clusters(
                Home.open(folder.resolve("other")), new Transports(), List.of(this), List.of(new FlexLm()));
        Cluster follower = others.add(new Profile(
                "alpha",
                "toy",
                null,
                Mode.CONFIRM,
                null,
                false,
                null,
                null,
                new Team(folder.resolve("team").toString(), null, null)));
        new Bulletin(folder.resolve("team/state/alpha")).publish(both);
        assertThat(follower.fresh(PARTS).get(Part.LICENSES)).hasSize(2);
        others.close();

        down = true;
        assertThat(reading(cluster).value()).extracting(License::key).containsExactly("cad@lic");
        assertThat(reading(cluster).partial()).isEqualTo("The scheduler's own rows are missing. It is down.");
        Files.delete(answer);
        assertThatThrownBy(() -> cluster.fresh(PARTS)).hasMessageContainingAll("It is down.", "Cannot connect");
        down = false;
        assertThat(reading(cluster).value()).extracting(License::key).containsExactly("cad");
        assertThat(reading(cluster).partial())
                .startsWith("The rows of source lic are missing. lmstat says: Error getting status");

        Table sources = new SourcesDataset().read(Request.of(cluster, ZoneOffset.UTC));
        assertThat(sources.value(1, "state")).isEqualTo(SourcesDataset.Health.DOWN);
        assertThat(sources.notices()).noneMatch(notice -> notice.toString().contains("are missing"));
        assertThat((Long) sources.value(1, "requests")).isGreaterThanOrEqualTo(6);
        assertThat((Long) sources.value(1, "failures")).isGreaterThanOrEqualTo(3);
        assertThat((Double) sources.value(1, "response-mean")).isPositive().isLessThanOrEqualTo((Double)
                sources.value(1, "response-max"));

        for (String other : List.of("touch", "/bin/touch", "./lmstat", "/opt/lmstat.sh")) {
            assertThatThrownBy(() -> list.with(source, Map.of("program", other)))
                    .hasMessageContaining("is not lmutil or lmstat");
        }
        assertThatThrownBy(() -> list.with(source, Map.of("server", "-x"))).hasMessageStartingWith("Server:");
        assertThatThrownBy(() -> list.replace(null, new Source("twin", "flexlm", source.settings())))
                .hasMessage("Source lic reads the same already.");
        list.replace(source, new Source("lic", "flexlm", Map.of("server", "x", "program", "true")));
        assertThat(reading(cluster).partial()).contains("is not lmutil or lmstat");
        assertThatThrownBy(() -> list.replace(source, null)).hasMessageContaining("changed meanwhile");
        clusters.remove("alpha");
        assertThat(list.all()).isEmpty();
    }

    private static Reading<List<License>> reading(Cluster cluster) {
        return cluster.fresh(PARTS).reading(Part.LICENSES).orElseThrow();
    }

    @Override
    public String id() {
        return "toy";
    }

    @Override
    public String title() {
        return "Toy";
    }

    @Override
    public Set<Capability> capabilities() {
        return Set.of(Capability.WATCH);
    }

    @Override
    public Session open(Profile profile, Transport transport) {
        return parts -> {
            if (down) {
                throw Fault.failed("It is down.");
            }
            return Snapshot.EMPTY
                    .with(Part.LICENSES, Reading.of(List.of(new License("cad", null, 1L, 0L, 0L, null)), Instant.now()))
                    .with(
                            Part.SCHEDULER,
                            Reading.of(new Scheduler("Toy", null, null, null, null, null, "up", false), Instant.now()));
        };
    }
}
