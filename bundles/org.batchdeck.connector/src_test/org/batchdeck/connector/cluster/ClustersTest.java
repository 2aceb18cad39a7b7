package org.batchdeck.connector.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.transport.Transports;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClustersTest {
    private Home home;
    private Clusters clusters;

    @BeforeEach
    void open(@TempDir Path folder) {
        home = Home.open(folder.resolve("home"));
        clusters = new Clusters(
                home,
                new Transports(),
                List.of(
                        new ScriptedDriver("demo", Duration.ofHours(1)),
                        new ScriptedDriver("slurm", Duration.ofHours(1))));
    }

    @Test
    void theHomeIsPrivate() throws IOException {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(home.root())))
                .isEqualTo("rwx------");
    }

    @Test
    void theDefaultIsTheDemoThenTheOnlyOtherThenNone() {
        assertThat(clusters.select(List.of())).extracting(Cluster::name).containsExactly("demo");
        clusters.add(new Profile("alpha", "slurm", null));
        assertThat(clusters.select(List.of())).extracting(Cluster::name).containsExactly("alpha");
        clusters.add(new Profile("beta", null, null));
        assertThatThrownBy(() -> clusters.select(List.of())).hasMessageContaining("--cluster: alpha, beta");
    }

    @Test
    void aNameIsTakenOnceWhateverItsLetterCase() {
        clusters.add(new Profile("alpha", "slurm", null));
        assertThatThrownBy(() -> clusters.add(new Profile("Alpha", "slurm", "/other")))
                .hasMessageContaining("already");
        assertThatThrownBy(() -> clusters.add(new Profile("DEMO", null, null))).hasMessageContaining("already");
        assertThat(clusters.get("alpha").profile().bin()).isNull();
    }

    @Test
    void aClusterOfImportedHistoryCanBeGivenAScheduler() {
        clusters.add(new Profile("alpha", null, null));
        assertThat(clusters.add(new Profile("ALPHA", "slurm", null)).profile())
                .isEqualTo(new Profile("alpha", "slurm", null));
    }

    @ParameterizedTest
    @ValueSource(strings = {"../up", "a/b", "-x", ".hidden", "", "a b"})
    void aNameCannotLeaveTheHomeOrPassAsAnOption(String name) {
        assertThatThrownBy(() -> new Profile(name, null, null)).hasMessageContaining("cannot name a cluster");
    }

    @Test
    void aNewerOrDamagedProfileIsNamedAndCanStillBeRemoved() throws IOException {
        Files.writeString(home.folder("clusters").resolve("new.json"), "{\"format\": 99}");
        Files.writeString(home.folder("clusters").resolve("cut.json"), "{\"format\": 1, \"na");
        assertThatThrownBy(() -> clusters.get("new")).hasMessageContaining("newer Batchdeck");
        assertThatThrownBy(() -> clusters.get("cut")).hasMessageContaining("cut.json is damaged");
        clusters.remove("cut");
        assertThat(clusters.names()).containsExactly("new", "demo");
    }
}
