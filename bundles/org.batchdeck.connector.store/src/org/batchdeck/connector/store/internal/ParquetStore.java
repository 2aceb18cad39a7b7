package org.batchdeck.connector.store.internal;

import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.history.AttemptSearch;
import org.batchdeck.connector.history.Coverage;
import org.batchdeck.connector.history.Import;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.history.Store;
import org.batchdeck.connector.history.Usage;
import org.batchdeck.connector.history.Waste;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.store.internal.engine.Engine;
import org.batchdeck.connector.store.internal.files.ClusterFolder;
import org.batchdeck.connector.store.internal.files.Committer;
import org.batchdeck.connector.store.internal.files.DataFile;
import org.batchdeck.connector.store.internal.files.Folder;
import org.batchdeck.connector.store.internal.files.Manifest;
import org.batchdeck.connector.store.internal.files.Span;
import org.batchdeck.connector.store.internal.query.Answers;
import org.batchdeck.connector.store.internal.query.Listing;
import org.batchdeck.connector.store.internal.query.Usages;
import org.batchdeck.connector.store.internal.query.Wastes;
import org.batchdeck.connector.store.internal.recording.ParquetRecordings;
import org.batchdeck.connector.store.internal.recording.RecordingFolder;
import org.batchdeck.connector.store.internal.usage.UsageFolder;
import org.batchdeck.connector.store.internal.write.StagedBatch;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The store: a folder of Parquet files for each cluster. {@code docs/store.md} describes it. */
@Component(service = Store.class)
public final class ParquetStore implements Store, AutoCloseable {
    private final Home home;
    private final InstantSource clock;
    private final Engine engine;
    private final Answers answers;
    private final Usages usages;

    @Activate
    public ParquetStore(@Reference Home home, @Reference Engine engine) {
        this(home, engine, InstantSource.system());
    }

    ParquetStore(Home home) {
        this(home, InstantSource.system());
    }

    ParquetStore(Home home, InstantSource clock) {
        this(home, new Engine(home), clock);
    }

    private ParquetStore(Home home, Engine engine, InstantSource clock) {
        this.home = home;
        this.engine = engine;
        this.clock = clock;
        usages = new Usages(engine);
        answers = new Answers(engine, new ParquetRecordings(home, engine), new Documents(home));
    }

    @Override
    public Table answer(List<String> clusters, Question question) {
        return ClusterFolder.read(
                clusters.stream().distinct().map(this::folder).toList(), editions -> answers.to(question, editions));
    }

    @Override
    public List<Attempt> attempts(String cluster, AttemptSearch search) {
        return ClusterFolder.read(
                List.of(folder(cluster)), editions -> new Listing(engine, editions.getFirst(), search).attempts());
    }

    @Override
    public List<Usage> usage(String cluster, Usage.Query query) {
        return ClusterFolder.read(List.of(folder(cluster)), editions -> usages.of(editions.getFirst(), query));
    }

    @Override
    public List<Waste> waste(String cluster, Waste.Query query) {
        return ClusterFolder.read(
                List.of(folder(cluster)), editions -> new Wastes(engine, editions.getFirst(), query).sums());
    }

    @Override
    public String stamp(String cluster, Period period) {
        Span span = new Span(
                period.from() instanceof Instant from ? from.getEpochSecond() : Span.ALWAYS.from(),
                period.to() instanceof Instant to ? to.getEpochSecond() : Span.ALWAYS.to());
        return folder(cluster).latest().manifest().settled().stream()
                .filter(file -> file.reach().meets(span))
                .map(DataFile::name)
                .sorted()
                .collect(Collectors.joining(" "));
    }

    @Override
    public long undated(String cluster) {
        return folder(cluster).latest().manifest().settled().stream()
                .filter(file -> file.shelf().equals(DataFile.NO_END))
                .mapToLong(DataFile::rows)
                .sum();
    }

    @Override
    public Coverage coverage(String cluster) {
        return folder(cluster).latest().manifest().coverage();
    }

    @Override
    public Batch begin(String cluster) {
        return batch(cluster);
    }

    @Override
    public List<Import> imports(String cluster) {
        return folder(cluster).latest().manifest().imports().stream()
                .map(Manifest.Entry::toImport)
                .toList();
    }

    @Override
    public long undo(String cluster, int importId) {
        try (StagedBatch batch = batch(cluster)) {
            return batch.commitUndo(importId);
        }
    }

    @Override
    public List<String> check(String cluster) {
        return Stream.<Folder<?>>of(folder(cluster), RecordingFolder.of(home, cluster), UsageFolder.of(home, cluster))
                .flatMap(folder -> folder.check().stream())
                .toList();
    }

    /** For a store with an engine of its own. The shared one is closed as a service. */
    @Override
    public void close() {
        engine.close();
    }

    private StagedBatch batch(String cluster) {
        return new StagedBatch(engine, new Committer(folder(cluster), clock));
    }

    private ClusterFolder folder(String cluster) {
        return ClusterFolder.of(home, cluster);
    }
}
