package org.batchdeck.connector.store.internal.usage;

import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.engine.Staging;
import org.batchdeck.connector.store.internal.files.Committer;
import org.batchdeck.connector.store.internal.files.Transaction;
import org.batchdeck.connector.usage.JobSample;
import org.jspecify.annotations.Nullable;

/** The samples of one import, on their way in or out. */
public final class ImportedSamples {
    private final Sql sql;
    private final Committer committer;
    private @Nullable Staging staging;

    public ImportedSamples(Sql sql, Committer committer) {
        this.sql = sql;
        this.committer = committer;
    }

    public void add(JobSample sample) {
        if (staging == null) {
            staging = ParquetJobSamples.staging(sql);
        }
        ParquetJobSamples.stage(staging, sample);
    }

    /** Makes those that were added, if any, all that this import has. That also drops what a killed import of that id has left. */
    public void commit(int id) {
        UsageFolder folder = UsageFolder.in(committer.folder());
        String table = staging == null ? null : staging.table();
        if (table != null || !folder.manifest().ofImport(id).isEmpty()) {
            new Transaction<>(folder, committer.clock())
                    .commit(
                            folder::version,
                            state -> new Baling(sql, state, Baling.Sizing.USUAL).withImport(id, table));
        }
    }
}
