package org.batchdeck.connector.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.ClusterFiles;
import org.batchdeck.connector.transport.LocalTransport;
import org.batchdeck.connector.transport.Output;
import org.batchdeck.connector.transport.Transport;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Patches against the real patch program, and the replacing of real files. */
@EnabledOnOs(OS.LINUX)
class ConfigFilesTest {
    private final Transport transport = new LocalTransport(null);
    private final ConfigFiles files = new ConfigFiles(transport, new Profile("any", null, null).editingFiles(true));

    @TempDir
    Path folder;

    @Test
    void patchAppliesRandomEditsByteForByte() throws Exception {
        Assumptions.assumeTrue(Files.isExecutable(Path.of("/usr/bin/patch")), "patch is not installed.");
        Random random = new Random(5);
        List<FileEdit> edits = new ArrayList<>();
        for (int index = 0; index < 100; index++) {
            List<String> lines = new ArrayList<>(random.ints(1 + random.nextInt(40), 0, 12)
                    .mapToObj(number -> number == 0 ? "" : "# Größe " + number)
                    .toList());
            String end = random.nextBoolean() ? "\n" : "\r\n";
            Charset charset = random.nextBoolean() ? StandardCharsets.UTF_8 : StandardCharsets.ISO_8859_1;
            Path path = folder.toRealPath().resolve("a file " + index);
            Files.write(path, (String.join(end, lines) + (random.nextBoolean() ? end : "")).getBytes(charset));
            ConfigFile before = ConfigFile.of(path.toString(), Files.readAllBytes(path));
            for (int change = random.nextInt(4); change >= 0; change--) {
                lines.add(random.nextInt(lines.size() + 1), "new " + change);
                if (random.nextBoolean()) {
                    lines.remove(random.nextInt(lines.size()));
                }
            }
            edits.add(new FileEdit(before, before.with(String.join(end, lines) + (random.nextBoolean() ? end : ""))));
        }
        Path patch = folder.resolve("all.patch");
        Patch.of(edits).save(patch);

        Output applied = transport.run(ClusterFiles.script(Patch.COMMAND + " <\"$1\"", patch.toString()));

        assertThat(applied.status()).as(applied.toString()).isZero();
        edits.forEach(edit ->
                assertThat(Path.of(edit.path())).hasBinaryContent(edit.after().bytes()));
    }

    @Test
    void replacesAFileWholeWithABackupUnlessItHasChanged() throws Exception {
        Path real = Files.writeString(folder.toRealPath().resolve("it's $real"), "A=1\n");
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), real);
        ConfigFile before = files.read(link.toString()).orElseThrow();
        String large = "B='$(é)' \"x\"\n".repeat(20_000);
        Call replace = files.replace(new FileEdit(before, before.with(large)), List.of())
                .call();

        Output done = transport.run(replace);

        assertThat(link).isSymbolicLink();
        assertThat(Files.readString(link)).isEqualTo(large);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-r-----");
        assertThat(Path.of(done.out().strip().replaceAll("^Its backup is |\\.$", "")))
                .hasContent("A=1\n");
        Files.writeString(real, "Someone else's\n");
        assertThat(transport.run(replace).errors()).contains("changed since the preview");
        assertThat(real).hasContent("Someone else's\n");
        assertThat(real.getParent().toFile().list()).hasSize(3);
        assertThat(files.read(folder.resolve("absent").toString())).isEmpty();
    }
}
