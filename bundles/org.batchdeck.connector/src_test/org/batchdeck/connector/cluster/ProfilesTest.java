package org.batchdeck.connector.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.driver.Installation;
import org.batchdeck.connector.driver.Mode;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Transports;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfilesTest {
    @TempDir
    Path folder;

    private Clusters clusters;

    @BeforeEach
    void open() {
        clusters = new Clusters(
                Home.open(folder.resolve("home")),
                new Transports(),
                List.of(driver("demo"), driver("north"), driver("south")));
    }

    @AfterEach
    void close() {
        clusters.close();
    }

    @Test
    void detectsTheSchedulerAndItsFolderAndNamesAnAmbiguity() throws IOException {
        assertThatThrownBy(() -> detected(null, null))
                .hasMessageContaining("no north-control or south-control on the PATH");
        Path south = install("south");
        assertThat(detected(null, null)).isEqualTo(new Profile("a", "south", south.toString()));
        Path north = install("north");
        assertThatThrownBy(() -> detected(null, null))
                .hasMessageContainingAll("several", north.toString(), south.toString());
        assertThat(detected("north", null).bin()).isEqualTo(north.toString());
        assertThat(detected(null, south.toString()).scheduler()).isEqualTo("south");
        assertThat(clusters.names()).containsExactly("demo");
    }

    @Test
    void whatTheSetUpStepPutsOnThePathWinsAndNeedsNoFolder() throws IOException {
        install("south");
        Profile profile =
                new Profile("a", null, null, Mode.CONFIRM, null, false, "PATH=$PATH:" + install("north"), null);
        try (Trial trial = clusters.tryOut(profile)) {
            assertThat(trial.profile()).isEqualTo(profile.with("north", null));
        }
    }

    @Test
    void aRemoteFolderIsSavedAsTyped() {
        Profile far = new Profile(
                "far", "north", "tools/bin", Mode.DIRECT, "me@127.0.0.1:2222", true, "module load x", "sudo");
        assertThat(clusters.add(far).profile()).isEqualTo(far);
        assertThat(clusters.add(new Profile("near", "north", "tools/bin"))
                        .profile()
                        .bin())
                .startsWith("/");
    }

    @Test
    void anEditedOrRemovedProfileClosesItsOldCluster() {
        Cluster first = clusters.add(new Profile("a", "north", null, Mode.DIRECT));
        Cluster second = clusters.edit(first.profile().with(Mode.CONFIRM));
        assertThat(clusters.get("A")).isSameAs(second);
        assertThatThrownBy(() -> first.perform(Call.of("true"))).hasMessageContaining("closed");
        clusters.remove("a");
        assertThatThrownBy(() -> second.perform(Call.of("true"))).hasMessageContaining("closed");
    }

    @Test
    void theDemoHasAModeAndNoOtherSetting() {
        Profile demo = clusters.get("demo").profile();
        assertThat(demo.mode()).isEqualTo(Mode.CONFIRM);
        clusters.edit(demo.with(Mode.READ_ONLY));
        assertThat(clusters.get("demo").profile().mode()).isEqualTo(Mode.READ_ONLY);
        assertThat(clusters.names()).containsExactly("demo");
        assertThatThrownBy(() -> clusters.edit(demo.with("north", null))).hasMessageContaining("Only the mode");
    }

    @Test
    void aProfileOfTheFirstFormatStillReads() throws IOException {
        Files.writeString(
                folder.resolve("home/clusters/old.json"),
                "{\"format\": 1, \"name\": \"old\", \"scheduler\": \"north\"}");
        assertThat(clusters.get("old").profile()).isEqualTo(new Profile("old", "north", null));
    }

    private Profile detected(String scheduler, String bin) {
        try (Trial trial = clusters.tryOut(new Profile("a", scheduler, bin))) {
            return trial.profile();
        }
    }

    private Path install(String id) throws IOException {
        Path bin = Files.createDirectories(folder.resolve(id + "-1.0"));
        Files.createFile(bin.resolve(id + "-control")).toFile().setExecutable(true);
        return bin;
    }

    private Driver driver(String id) {
        ScriptedDriver driver = new ScriptedDriver(id, Duration.ofHours(1));
        driver.installation = new Installation(id + "-control", List.of(folder + "/" + id + "-*"), List.of());
        return driver;
    }
}
