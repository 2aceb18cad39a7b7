package org.batchdeck.connector.store.internal.write;

import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.history.Import;
import org.batchdeck.connector.history.Store;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.store.internal.engine.Engine;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.files.ClusterFolder;
import org.batchdeck.connector.store.internal.files.Committer;
import org.batchdeck.connector.store.internal.files.Edition;
import org.batchdeck.connector.store.internal.files.Manifest;
import org.batchdeck.connector.store.internal.usage.ImportedSamples;
import org.batchdeck.connector.team.TeamLink;
import org.batchdeck.connector.usage.JobSample;

/** Gathers attempts in the temporary table {@code staged}, which spills to disk, and commits them at most once. */
public final class StagedBatch implements Store.Batch {
    /** The collector is source 0. */
    private static final Change ENDED_ONLY = Change.importing(0);

    private final Sql sql;
    private final Committer committer;
    private final Relay staged;
    private final ImportedSamples samples;
    private boolean spent;

    public StagedBatch(Engine engine, Committer committer) {
        this.committer = committer;
        sql = engine.connect();
        sql.run("CREATE TEMP TABLE staged (%s)", JobColumn.DEFINITIONS);
        staged = new Relay(sql, "staged");
        samples = new ImportedSamples(sql, committer);
    }

    @Override
    public void addSample(JobSample sample) {
        requireUnspent();
        samples.add(sample);
    }

    @Override
    public void add(Attempt attempt) {
        requireUnspent();
        try {
            staged.add(attempt);
        } catch (SQLException e) {
            spent = true;
            throw Sql.fault(e);
        }
    }

    @Override
    public Import previewImport(List<String> files) {
        flush();
        return ClusterFolder.read(List.of(committer.folder()), editions -> {
            Edition edition = editions.getFirst();
            Change change = Change.importing(edition.manifest().lastImport() + 1);
            return entry(0, files, edition, new Revision(sql, edition, change)).toImport();
        });
    }

    @Override
    public Import commitImport(List<String> files) {
        Manifest committed = commit(edition -> {
            int id = edition.manifest().lastImport() + 1;
            Revision revision = new Revision(sql, edition, Change.importing(id));
            Manifest.Entry entry = entry(id, files, edition, revision);
            Manifest next = edition.manifest().withImport(entry).withFiles(revision.write());
            samples.commit(id);
            return next;
        });
        return committed.imports().getLast().toImport();
    }

    @Override
    public void commitCollection(Session.Collected collected, boolean backfill) {
        long until = collected.until().getEpochSecond();
        commit(edition -> {
            new RawIds(sql, edition).adopt();
            Long position = edition.manifest().collectedUntil();
            boolean overtaken = position != null && position > until;
            Change change = overtaken || collected.more() ? ENDED_ONLY : Change.collecting(until);
            return (overtaken ? edition.manifest() : edition.manifest().withCollection(collected, backfill))
                    .withFiles(new Revision(sql, edition, change).write());
        });
    }

    @Override
    public void commitBackfill(Instant position, Session.Collected collected) {
        commit(edition -> {
            new RawIds(sql, edition).adopt();
            return edition.manifest()
                    .withBackfill(position, collected)
                    .withFiles(new Revision(sql, edition, ENDED_ONLY).write());
        });
    }

    /** Commits the removal of an import instead of anything staged, and gives the number of attempts that went. */
    public long commitUndo(int id) {
        // Fails on a wrong id before a folder is made for the lock.
        committer.folder().latest().manifest().withoutImport(id);
        AtomicLong before = new AtomicLong();
        Manifest after = commit(edition -> {
            before.set(edition.manifest().coverage().attempts());
            return edition.manifest()
                    .withoutImport(id)
                    .withFiles(new Revision(sql, edition, Change.undoing(id)).write());
        });
        samples.commit(id);
        return before.get() - after.coverage().attempts();
    }

    @Override
    public void close() {
        spent = true;
        staged.close();
        sql.close();
    }

    private Manifest commit(Function<Edition, Manifest> change) {
        flush();
        spent = true;
        TeamLink link = new TeamLink(committer.folder().path());
        link.requireWritable();
        try {
            return committer.commit(edition -> {
                Manifest next = change.apply(edition);
                link.share();
                return next;
            });
        } finally {
            link.share();
        }
    }

    private Manifest.Entry entry(int id, List<String> files, Edition edition, Revision revision) {
        Doubts doubts = new Doubts(sql);
        doubts.refuseAnotherTimeZone();
        doubts.refuseOtherCuts();
        doubts.refuseOtherIds(edition);
        long added = revision.attemptsGained();
        long time = committer.clock().instant().getEpochSecond();
        return new Manifest.Entry(
                id,
                time,
                System.getProperty("user.name"),
                files,
                added,
                sql.count("incoming") - added,
                doubts.disputed());
    }

    private void flush() {
        requireUnspent();
        try {
            staged.flush();
        } catch (SQLException e) {
            spent = true;
            throw Sql.fault(e);
        }
    }

    private void requireUnspent() {
        if (spent) {
            throw new IllegalStateException("The batch has been committed, has failed or is closed");
        }
    }
}
