package org.batchdeck.connector.store.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.batchdeck.connector.store.internal.Draft.ran;
import static org.batchdeck.connector.store.internal.Site.row;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.history.Import;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.store.internal.engine.Engine;
import org.batchdeck.connector.store.internal.files.ClusterFolder;
import org.batchdeck.connector.store.internal.files.DataFile;
import org.batchdeck.connector.store.internal.query.Answers;
import org.batchdeck.connector.store.internal.recording.ParquetRecordings;
import org.junit.jupiter.api.Test;

class ConcurrencyTest extends StoreFixture {
    private static final int COMMITS = 8;

    /** Another process's writer: commits to the cluster in the home that it is given. */
    public static void main(String[] arguments) {
        try (ParquetStore own = new ParquetStore(new Home(Path.of(arguments[0])))) {
            System.out.println("ready");
            write(new Site(own, "alpha"), "child");
        }
    }

    @Test
    void readersBesideAWriterSeeOnlyTotalsThatACommitProduced() throws Exception {
        AtomicBoolean writing = new AtomicBoolean(true);
        try (ParquetStore other = new ParquetStore(new Home(home));
                ExecutorService threads = Executors.newCachedThreadPool()) {
            List<Future<?>> readers = new ArrayList<>();
            for (Site reader : List.of(site, new Site(other, "alpha"))) {
                readers.add(threads.submit(() -> {
                    long seen = 0;
                    do {
                        List<Object> usage = reader.usage();
                        long jobs = (Long) usage.getFirst();
                        assertThat(usage).isEqualTo(row(jobs / 3 * 3, jobs * 3600));
                        assertThat(jobs).isGreaterThanOrEqualTo(seen);
                        assertThat(reader.store().check("alpha")).isEmpty();
                        seen = jobs;
                    } while (writing.get());
                }));
            }
            try {
                for (int i = 0; i < COMMITS; i++) {
                    site.load(threeMonths("job" + i));
                    // As if every reader took more than the hour for which replaced files are kept.
                    List<String> live = liveFiles().stream().map(DataFile::name).toList();
                    dataFiles().stream()
                            .map(Path::toFile)
                            .filter(file -> !live.contains(file.getName()))
                            .forEach(File::delete);
                }
            } finally {
                writing.set(false);
            }
            for (Future<?> reader : readers) {
                reader.get();
            }
        }
    }

    @Test
    void aReaderWhoseFileIsDeletedStartsAgain() {
        Import made = site.load(threeMonths("old"));
        Question jobs = new Question(List.of(Metric.JOBS), List.of(), null, Period.ALL, ZoneOffset.UTC);
        try (Engine engine = new Engine(home)) {
            Table table = ClusterFolder.read(List.of(new ClusterFolder(folder())), editions -> {
                if (store.imports("alpha").contains(made)) {
                    site.undo(made);
                    later = Duration.ofHours(2);
                    site.load(ran("new", "03-10T08:00", "03-10T09:00"));
                }
                return new Answers(engine, new ParquetRecordings(new Home(home), engine), new Documents(new Home(home)))
                        .to(jobs, editions);
            });

            assertThat(Site.rows(table)).containsExactly(row(1L));
        }
    }

    @Test
    void writersInSeveralThreadsStoresAndProcessesLoseNothing() throws Exception {
        Process child = SecondProcess.start(getClass(), home);
        try (ParquetStore other = new ParquetStore(new Home(home));
                ExecutorService threads = Executors.newCachedThreadPool()) {
            child.inputReader().readLine();
            List<Future<?>> writers = List.of(
                    threads.submit(() -> write(site, "first")),
                    threads.submit(() -> write(site, "second")),
                    threads.submit(() -> write(new Site(other, "alpha"), "third")));
            for (Future<?> writer : writers) {
                writer.get();
            }
            String output = child.inputReader().lines().collect(Collectors.joining("\n"));
            assertThat(child.waitFor()).as(output).isZero();
        } finally {
            child.destroy();
        }

        assertThat(site.totals(Metric.JOBS)).isEqualTo(row(4L * COMMITS * 3));
        assertThat(store.imports("alpha"))
                .extracting(Import::id)
                .doesNotHaveDuplicates()
                .hasSize(4 * COMMITS);
    }

    private static void write(Site site, String writer) {
        for (int i = 0; i < COMMITS; i++) {
            site.load(threeMonths(writer + i));
        }
    }

    private static List<Draft> threeMonths(String id) {
        return Stream.of("01", "02", "03")
                .map(month -> ran(id + month, month + "-10T08:00", month + "-10T09:00"))
                .toList();
    }
}
