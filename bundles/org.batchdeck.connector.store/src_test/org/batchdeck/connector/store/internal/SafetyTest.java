package org.batchdeck.connector.store.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.batchdeck.connector.store.internal.Draft.ran;
import static org.batchdeck.connector.store.internal.Site.row;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.Import;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.store.internal.files.DataFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SafetyTest extends StoreFixture {
    private final Draft march = ran("1", "03-10T08:00", "03-10T09:00");
    private final Draft april = ran("2", "04-10T08:00", "04-10T09:00");

    @Test
    void anAbandonedBatchChangesNothing() {
        site.staged(List.of(march)).close();

        assertThat(home).isEmptyDirectory();
    }

    @Test
    void aCommitThatFailsHalfwayChangesNothingAndLeavesNoFile() throws IOException {
        site.load(april);
        List<Path> files = dataFiles();
        byte[] sound = flipAByte(files.getFirst());

        assertThatThrownBy(() -> site.load(march, ran("3", "04-20T08:00", "04-20T09:00")))
                .isInstanceOf(Fault.class)
                .hasMessageContaining("is damaged");

        Files.write(files.getFirst(), sound);
        assertThat(dataFiles()).isEqualTo(files);
        assertThat(site.usage()).isEqualTo(row(1L, 3600L));
        assertThat(store.imports("alpha")).hasSize(1);
    }

    @Test
    void aNewerFormatIsRefusedUntouched() throws IOException {
        Path manifest = Files.createDirectories(folder()).resolve("manifest.json");
        Files.writeString(manifest, "{\"format\": 99}");

        for (Runnable use : List.<Runnable>of(
                site::usage, () -> site.load(march), () -> store.undo("alpha", 1), () -> store.coverage("alpha"))) {
            assertThatThrownBy(use::run).isInstanceOf(Fault.class).hasMessageContaining("newer Batchdeck");
        }
        assertThat(store.check("alpha")).singleElement().asString().contains("newer Batchdeck");
        assertThat(folder().toFile().list()).containsExactly("manifest.json");
        assertThat(manifest).hasContent("{\"format\": 99}");
    }

    @Test
    void aMissingOrTruncatedFileIsNamedRatherThanLeftOutOfATotal() throws IOException {
        site.load(march, april);
        List<Path> files = dataFiles();
        assertThat(store.check("alpha")).isEmpty();

        Files.delete(files.getLast());
        assertThatThrownBy(site::usage)
                .isInstanceOf(Fault.class)
                .hasMessageStartingWith(files.getLast() + " is missing");

        Files.writeString(files.getFirst(), "PAR1");
        assertThatThrownBy(site::usage)
                .isInstanceOf(Fault.class)
                .hasMessageStartingWith(files.getFirst() + " is damaged");
        assertThat(store.check("alpha"))
                .containsExactly(
                        files.getFirst() + " is damaged; restore it from a backup.",
                        files.getLast() + " is missing; restore it from a backup.");
    }

    @Test
    void checkFindsASingleChangedByte() throws IOException {
        site.load(march);
        flipAByte(dataFiles().getFirst());

        assertThat(store.check("alpha"))
                .singleElement()
                .asString()
                .startsWith(dataFiles().getFirst() + " is damaged");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{\"format\": 1}", "{\"format\": 1, \"files\": [{"})
    void aDamagedManifestIsNamed(String text) throws IOException {
        site.load(march);
        Files.writeString(folder().resolve("manifest.json"), text);

        assertThatThrownBy(site::usage).isInstanceOf(Fault.class).hasMessageContaining("manifest.json is damaged");
    }

    @Test
    void filesWhoseManifestIsLostAreNeitherIgnoredNorDeleted() throws IOException {
        site.load(march);
        Files.delete(folder().resolve("manifest.json"));
        later = Duration.ofDays(1);

        assertThatThrownBy(site::usage).hasMessageContaining("manifest.json is missing");
        assertThatThrownBy(() -> site.load(april)).hasMessageContaining("manifest.json is missing");
        assertThat(dataFiles()).hasSize(1);
    }

    @Test
    void aFileIsDeletedAnHourAfterItLeftTheManifestAndSoIsAKilledWritersOwn() throws IOException {
        Import made = site.load(march);
        Path retired = dataFiles().getFirst();
        later = Duration.ofHours(5);
        site.undo(made);
        later = later.plusMinutes(59);
        site.load(april);
        assertThat(retired).exists();

        Path orphan = Files.writeString(folder().resolve(DataFile.newName("2026-03", false)), "half");
        Path notes = Files.writeString(folder().resolve("notes.parquet"), "mine");
        later = later.plusMinutes(2);
        site.load(april);
        assertThat(retired).doesNotExist();
        assertThat(orphan).doesNotExist();
        assertThat(notes).exists();
    }

    @Test
    void theSpillFolderOfAKilledProcessIsRemoved() throws IOException {
        Path dead = Files.createDirectory(home.resolve("spill-999999999-" + UUID.randomUUID()));
        Path alive = Files.createDirectory(
                home.resolve("spill-" + ProcessHandle.current().pid() + "-" + UUID.randomUUID()));
        for (Path old : List.of(Files.createFile(dead.resolve("block.tmp")), dead, alive)) {
            Files.setLastModifiedTime(old, FileTime.fromMillis(0));
        }
        site.load(march);

        assertThat(dead).doesNotExist();
        assertThat(alive).exists();
    }

    @Test
    void hostileNamesStayText() {
        List<String> names = List.of(
                "'); DROP TABLE staged; --", "%s %1$d", "a\0b", "two\nlines|\"\\", "日本語 😀", "x".repeat(100_000));
        List<Draft> log = names.stream()
                .map(name -> march.with(it -> {
                    it.id = name;
                    it.name = name;
                }))
                .toList();
        site.load(log);

        assertThat(site.load(log).known()).isEqualTo(names.size());
        assertThat(site.by(Dimension.NAME, Metric.JOBS).stream().map(List::getFirst))
                .containsExactlyInAnyOrderElementsOf(names);
    }

    @Test
    void aClusterNameCannotLeadOutOfTheStore() {
        assertThatThrownBy(() -> store.begin("../elsewhere"))
                .isInstanceOf(Fault.class)
                .hasMessageContaining("cannot name a cluster");
    }

    @ParameterizedTest
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows allows few of these in a name")
    @ValueSource(strings = {"it's \"mine\"", "a*", "a[bc]", "a?", "**", "cores=7", "100%s {x},$0", "back\\slash"})
    void anyHomeWorksEvenBesideACopyThatItsNameWouldMatch(String name) throws IOException {
        try (ParquetStore odd = new ParquetStore(new Home(home.resolve(name)))) {
            Site there = new Site(odd, "alpha");
            Import made = there.load(march);
            there.load(march, april);
            there.undo(made);
            Path copy = Files.createDirectories(home.resolve("ab/store/alpha"));
            for (File file : home.resolve(name).resolve("store/alpha").toFile().listFiles()) {
                Files.copy(file.toPath(), copy.resolve(file.getName()));
            }

            assertThat(there.usage()).isEqualTo(row(2L, 7200L));
        }
    }

    /** Gives the bytes as they were. */
    private static byte[] flipAByte(Path file) throws IOException {
        byte[] sound = Files.readAllBytes(file);
        byte[] changed = sound.clone();
        changed[changed.length / 4] ^= 1;
        Files.write(file, changed);
        return sound;
    }
}
