package org.batchdeck.connector.gridengine.internal.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.batchdeck.connector.driver.Session.Collected;
import org.batchdeck.connector.gridengine.internal.accounting.Accounting;
import org.batchdeck.connector.gridengine.internal.live.Demands;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.transport.LocalTransport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveTest {
    private static final long THEN = 1_700_000_000;

    private final Archive archive = new Archive(4);
    private final Set<Attempt> given = new HashSet<>();

    @TempDir
    Path folder;

    @Test
    void slicesAcrossRotatedFilesGiveWhatOneReadingDoes() throws IOException {
        Random random = new Random(4);
        List<String> lines = new ArrayList<>();
        for (int id = 1; id <= 9000; id++) {
            // Some are days late, and so is one long run of them.
            boolean late = random.nextInt(50) == 0 || (id > 6000 && id < 6700);
            lines.add(line(id, 1, 100, THEN + 60L * id - (late ? 200_000 : 0), "NONE"));
        }
        try (OutputStream packed = new GZIPOutputStream(Files.newOutputStream(folder.resolve("accounting.1.gz")))) {
            packed.write(String.join("", lines.subList(0, 1500)).getBytes(StandardCharsets.UTF_8));
        }
        Files.setLastModifiedTime(folder.resolve("accounting.1.gz"), FileTime.from(at(60 * 1500)));
        append("accounting-old", lines.subList(1500, 3000));
        append("accounting", lines.subList(3000, 9000));

        Instant from = archive.sliceStart(at(600_000), contents());
        since(from);
        int slices = 0;
        for (boolean more = true; more; slices++) {
            Collected covered = archive.before(from, contents(), new Demands(), given::add);
            from = covered.from();
            more = covered.more();
        }

        assertThat(slices).isGreaterThan(2);
        assertThat(given.size()).isEqualTo(9000);
        assertThat(given.equals(inOneReading(lines))).isTrue();
    }

    @Test
    void aCollectionReadsOnlyTheEndAndLeavesAHalfWrittenLineForTheNext() throws IOException {
        append("accounting", jobs(1, 5000, 0));
        String last = line(5001, 1, 100, THEN + 60 * 5001, "NONE");
        append("accounting", List.of("torn by a full disk\n", last.substring(0, last.length() - 3)));

        since(at(60 * 4990));
        assertThat(ids()).contains("4990", "5000").doesNotContain("5001").hasSizeLessThan(1000);

        append("accounting", List.of(last.substring(last.length() - 3)));
        since(at(60 * 4990));
        assertThat(ids()).contains("5001");
        assertThat(archive.damage().sentences()).singleElement().asString().contains("skipped 1 damaged line of");
    }

    @Test
    void aLongRunOfLateRecordsIsNotSkipped() throws IOException {
        append("accounting", jobs(1, 1000, 0));
        since(at(60 * 990));
        append("accounting", jobs(1001, 4000, -500_000));

        since(at(60 * 991));

        assertThat(ids())
                .containsAll(IntStream.rangeClosed(1001, 4000)
                        .mapToObj(String::valueOf)
                        .toList());
    }

    @Test
    void aParallelJobGetsTheTasksThatEndedBeforeTheSliceBegan() throws IOException {
        List<String> lines = new ArrayList<>();
        for (int id = 2; id < 2000; id++) {
            lines.add(line(1, 8, 10, THEN + 60L * id, id + ".n2"));
        }
        lines.add(line(1, 8, 60 * 1999, THEN + 60 * 2000, "NONE"));
        append("accounting", lines);

        since(at(60 * 1995));

        assertThat(given)
                .isEqualTo(inOneReading(lines))
                .extracting(job -> job.outcome().cpuSeconds())
                .containsExactly(1999.0);
    }

    @Test
    void aMissingOrBrokenFileIsNotAnEmptyHistory() throws IOException {
        assertThatThrownBy(this::contents).hasMessageContaining("no accounting file");

        append("accounting.0.gz", List.of("not packed"));
        assertThatThrownBy(() -> since(at(0))).hasMessageContaining("accounting.0.gz cannot be collected");
    }

    @Test
    void aRotationIsToldFromGrowth() throws IOException {
        append("accounting", jobs(1, 2, 0));
        Cell.Contents before = contents();
        append("accounting", jobs(3, 4, 0));
        assertThat(contents().continues(before)).isTrue();

        Files.move(folder.resolve("accounting"), folder.resolve("accounting.0"));
        append("accounting", jobs(5, 20, 0));
        assertThat(contents().continues(before)).isFalse();
        since(at(0));
        assertThat(ids()).hasSize(20);
    }

    private static Set<Attempt> inOneReading(List<String> lines) {
        Accounting accounting = new Accounting(new Demands());
        return lines.stream()
                .flatMap(line -> Stream.ofNullable(accounting.attempt(line.strip())))
                .collect(Collectors.toSet());
    }

    private static List<String> jobs(int first, int last, long shift) {
        return IntStream.rangeClosed(first, last)
                .mapToObj(id -> line(id, 1, 100, THEN + 60L * id + shift, "NONE"))
                .toList();
    }

    private static String line(int id, int slots, int run, long end, String task) {
        return "all.q:n1:hpc:alice:job:%s:sge:0:%s:%s:%s:0:0:%s:%sNONE:defaultdepartment:NONE:%s:0:1.0:0.0:0.0:-l h_rt=900000:0.0:%s:0.0:0:0\n"
                .formatted(id, end - run - 5, end - run, end, run, "0.000000:".repeat(17), slots, task);
    }

    private void append(String name, List<String> lines) throws IOException {
        Files.writeString(
                folder.resolve(name), String.join("", lines), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    private void since(Instant since) {
        archive.since(since, contents(), new Demands(), given::add);
    }

    private Cell.Contents contents() {
        return new Cell(new LocalTransport(null), folder.toString()).list();
    }

    private Set<String> ids() {
        return given.stream().map(Attempt::id).collect(Collectors.toSet());
    }

    private static Instant at(long seconds) {
        return Instant.ofEpochSecond(THEN + seconds);
    }
}
