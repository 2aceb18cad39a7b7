package org.batchdeck.workload.internal.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.setting.Outline;
import org.batchdeck.connector.transport.LocalTransport;
import org.batchdeck.connector.transport.Transport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShelfTest {
    private static final OutlineName NAME = OutlineName.parse("shared/big run");
    private static final Outline<JobSetting> CONTENT = new Outline<>(
            "someone else",
            Instant.parse("2027-01-01T00:00:00Z"),
            Map.of(JobSetting.ARGUMENTS, "'$(id) %s' \"ü\"\n\\\\"));

    private final Transport machine = new LocalTransport(null);

    @TempDir
    Path folder;

    @Test
    void anOutlineIsWrittenWholeAndReadBackWithItsTrueOwner() throws Exception {
        Path made = folder.resolve("the team's $HOME");
        Shelf shelf = new Shelf(Place.SHARED, made.toString(), machine);
        assertThat(shelf.list()).isEmpty();
        assertThat(machine.run(shelf.writing(NAME, CONTENT.text())).status()).isZero();
        assertThat(made.toFile().list()).containsExactly("big run.json");
        assertThat(Files.getPosixFilePermissions(made.resolve("big run.json")))
                .contains(PosixFilePermission.GROUP_READ);
        OutlineFile found = shelf.find(NAME).orElseThrow();
        assertThat(found.content()).isEqualTo(CONTENT);
        assertThat(found.label()).contains("by someone else", "file of " + System.getProperty("user.name"));
        machine.run(shelf.removing(NAME));
        assertThat(shelf.list()).isEmpty();
    }

    @Test
    void damagedFilesDoNotHideTheRest() throws Exception {
        Files.writeString(folder.resolve("good.json"), CONTENT.text());
        Files.writeString(folder.resolve("cut.json"), "{\"format\": 1,\036\036");
        Files.writeString(folder.resolve("huge.json"), " ".repeat(Outline.LONGEST) + CONTENT.text());
        Files.write(folder.resolve("binary.json"), new byte[] {0, -1, -2});
        Files.createSymbolicLink(folder.resolve("link.json"), folder.resolve("good.json"));
        Files.createDirectory(folder.resolve("folder.json"));
        List<OutlineFile> files = new Shelf(Place.SHARED, folder.toString(), machine).list();
        assertThat(files)
                .hasSize(6)
                .filteredOn(file -> file.damage().isEmpty())
                .map(file -> file.name().name())
                .containsExactly("good");
    }

    @Test
    void aNameCannotLeaveItsFolder() {
        for (String name : List.of("shared/../x", "../x", "local/a/b", "-x", "", "a\nb")) {
            assertThatThrownBy(() -> OutlineName.parse(name), name).isInstanceOf(Fault.class);
        }
    }
}
