package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportTest {
    @TempDir
    Path folder;

    private Product product;

    @BeforeEach
    void install() {
        product = Product.in(folder);
    }

    @Test
    void undoingOneOfTwoOverlappingImportsLeavesTheOther() throws IOException {
        product.run("import", Logs.write(folder.resolve("first"), 1, 30)).succeeded();
        Path zipped = Files.write(folder.resolve("second.gz"), zipped(21, 20));
        JsonNode summary = product.row("import", zipped);
        assertThat(List.of(summary.get("added").asInt(), summary.get("known").asInt()))
                .containsExactly(10, 10);
        assertThat(jobs()).isEqualTo(40);

        product.run(
                        "store",
                        "undo",
                        product.rows("store", "imports").getFirst().get("id").asText())
                .succeeded();
        assertThat(jobs()).isEqualTo(20);
        product.run("store", "check").succeeded();
    }

    @Test
    void aBadRecordIsNamedByLineAndTheRestIsKept() throws IOException {
        Path log = Files.write(
                folder.resolve("jobs.txt"),
                List.of(
                        Logs.HEADER,
                        Logs.line(1, "u"),
                        Logs.line(2, "u").replace("01:00:00", "soon"),
                        Logs.line(3, "u")));
        Product.Run run = product.run("import", log);
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.err()).contains("jobs.txt, line 3: ");
        assertThat(jobs()).isEqualTo(2);
    }

    @Test
    void aFolderIsReadAtAnyDepthAndWhatIsNoLogIsNamed() throws IOException {
        Path logs = folder.resolve("logs");
        Path below = Files.createDirectories(logs.resolve("2026"));
        Files.writeString(logs.resolve("README"), "Dear all,\n");
        product.run("import", logs).refused(2, "every file in it is empty, hidden or in no known format");
        Logs.write(logs.resolve("first"), 1, 3);
        Files.write(below.resolve("second.gz"), zipped(4, 5));
        Files.createFile(below.resolve("empty"));
        Files.createSymbolicLink(below.resolve("loop"), logs);
        assertThat(product.run("import", logs).succeeded().err())
                .contains("README was skipped", "empty was skipped", "loop was skipped");
        assertThat(jobs()).isEqualTo(8);
    }

    @Test
    void standardInputIsReadAndGzipThatBreaksOffKeepsWhatCameBefore() throws IOException {
        Path piped = Files.write(folder.resolve("piped"), zipped(1, 30));
        Files.write(piped, Arrays.copyOf(zipped(31, 30), 12), StandardOpenOption.APPEND);
        Product.Run run = Product.finish(product.command("import", "-").redirectInput(piped.toFile()));
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.err()).contains("Standard input: the gzip data breaks off");
        assertThat(jobs()).isEqualTo(30);
    }

    private byte[] zipped(int first, int count) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            Files.copy(Logs.write(folder.resolve("plain"), first, count), out);
        }
        return bytes.toByteArray();
    }

    @Test
    void aFileWithNoHeaderIsReadByItsColumnList() throws IOException {
        product.run(
                        "import",
                        Files.writeString(folder.resolve("bare"), Logs.line(1, "u") + "\n"),
                        "--columns",
                        Logs.HEADER.replace('|', ','))
                .succeeded();
        assertThat(product.row("stats").get("core-seconds").asLong()).isEqualTo(Logs.CORE_SECONDS_EACH);
    }

    @Test
    void badInputGivesOneSentenceAndChangesNothing() throws IOException {
        Path good = Logs.write(folder.resolve("good"), 1, 5);
        product.run("import", good, "--cluster", "alpha").succeeded();
        Map<Path, Long> before = product.stored();
        Path more = Logs.write(folder.resolve("more"), 6, 5);
        Path cutShort =
                Files.write(folder.resolve("cut.gz"), new byte[] {0x1f, (byte) 0x8b, 8, 0, 0, 0, 0, 0, 0, 3, 1});

        product.run("import", more, folder.resolve("absent"))
                .refused(2, "absent cannot be read: there is no such file");
        product.run("import", more, cutShort).refused(2, "cut.gz cannot be read");
        product.run("import", Files.writeString(folder.resolve("letter"), "Dear all,\n"), "--cluster", "new")
                .refused(2, "no known format");
        product.run("import", more, "--columns", "jobid,colour").refused(2, "colour");
        product.run("import", more, "--timezone", "Mars/Base").refused(2, "not a time zone");
        product.run("import", more, "--cluster", "demo").refused(2, "demo");
        product.run("cluster", "add", "beta", "--scheduler", "slurm", "--bin", folder)
                .refused(1, "cannot be reached");
        product.run("store", "undo", "7").refused(2, "no import \"7\"");
        product.run("import", more, "--dry-run").succeeded();
        assertThat(product.stored()).isEqualTo(before);
    }

    private int jobs() {
        return product.row("stats").get("jobs").asInt();
    }

    @Test
    void theSameLogInAnotherTimeZoneIsRefusedRatherThanCountedTwice() throws IOException {
        Path log = Logs.write(folder.resolve("log"), 1, 30);
        product.run("import", log, "--timezone", "Asia/Kolkata").succeeded();
        product.run("import", log, "--timezone", "UTC").refused(2, "would count twice");
        assertThat(jobs()).isEqualTo(30);
        assertThat(product.run("store", "undo", "1").succeeded().err()).contains("30 records removed.");
        product.run("import", log, "--timezone", "UTC").succeeded();
    }

    @Test
    void disputedRecordsAPartlyCoveredPeriodAndAnUnknownSizeAreAllSaid() throws IOException {
        product.run(
                        "import",
                        Files.write(folder.resolve("first"), List.of(Logs.HEADER, Logs.line(1, "u"))),
                        "--timezone",
                        "UTC")
                .succeeded();
        Path second = Files.write(
                folder.resolve("second"),
                List.of(Logs.HEADER, Logs.line(1, "other"), Logs.line(1000, "u").replaceFirst("4$", "")));
        assertThat(product.row("import", second, "--timezone", "UTC")
                        .get("disputed")
                        .asInt())
                .isEqualTo(1);
        assertThat(product.run("stats", "--from", "2026-01", "--to", "2026-02").err())
                .contains("only a part of this period");
        assertThat(product.rows("show", "usage-series", "--timezone", "UTC")
                        .getLast()
                        .get("value")
                        .isNull())
                .isTrue();
    }

    @Test
    void aFileNameOutsideAsciiOpensUnderALocaleThatIsNotInstalled() throws IOException {
        Logs.write(folder.resolve("log"), 1, 3);
        ProcessBuilder command = product.command();
        command.command(
                "bash",
                "-c",
                "f=$'m\\303\\244rz'; mv log $f; LC_ALL=xx_XX.UTF-8 \"$0\" import $f",
                command.command().getFirst());
        Product.finish(command.directory(folder.toFile())).succeeded();
    }
}
