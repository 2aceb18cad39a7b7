package org.batchdeck.connector.store.internal;

import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.history.AttemptSearch;
import org.batchdeck.connector.history.Coverage;
import org.batchdeck.connector.history.Import;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.history.Store;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.store.internal.engine.Engine;
import org.batchdeck.connector.store.internal.files.ClusterFolder;
import org.batchdeck.connector.store.internal.files.Committer;
import org.batchdeck.connector.store.internal.files.Manifest;
import org.batchdeck.connector.store.internal.query.Answer;
import org.batchdeck.connector.store.internal.query.Listing;
import org.batchdeck.connector.store.internal.write.StagedBatch;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** The store: a folder of Parquet files for each cluster. {@code docs/store.md} describes it. */
@Component(service = Store.class)
public final class ParquetStore implements Store, AutoCloseable {
    private final Path root;
    private final InstantSource clock;
    private final Engine engine;

    @Activate
    public ParquetStore(@Reference Home home) {
        this(home, InstantSource.system());
    }

    ParquetStore(Home home, InstantSource clock) {
        this.clock = clock;
        root = home.root().toAbsolutePath().resolve("store");
        engine = new Engine(home.root().toAbsolutePath());
    }

    @Override
    public Table answer(List<String> clusters, Question question) {
        return ClusterFolder.read(
                clusters.stream().distinct().map(this::folder).toList(),
                editions -> new Answer(engine, editions, question).table());
    }

    @Override
    public List<Attempt> attempts(String cluster, AttemptSearch search) {
        return ClusterFolder.read(
                List.of(folder(cluster)), editions -> new Listing(engine, editions.getFirst(), search).attempts());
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
        return folder(cluster).check();
    }

    @Deactivate
    @Override
    public void close() {
        engine.close();
    }

    private StagedBatch batch(String cluster) {
        return new StagedBatch(engine, new Committer(folder(cluster), clock));
    }

    /** A profile accepts only names that are safe as a folder's. */
    private ClusterFolder folder(String cluster) {
        return new ClusterFolder(root.resolve(new Profile(cluster, null, null).name()));
    }
}
