package org.batchdeck.connector.history;

import java.time.Instant;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.usage.JobSample;

/**
 * Keeps clusters' history. Any number of threads and processes may use it at once: a change is committed whole or not
 * at all, and a reader sees the store as it was before a commit or after it. Every failure is a {@link Fault}.
 */
public interface Store {

    /**
     * Rows under {@link Question#columns()}, ordered by period and then by dimension. With no dimension there is a row
     * for every period, and with no step either, exactly one.
     */
    Table answer(List<String> clusters, Question question);

    /** Single attempts, latest end first. */
    List<Attempt> attempts(String cluster, AttemptSearch search);

    /** Sums for charging, in no order. Attempts that never ran, or have no end, are left out. */
    List<Usage> usage(String cluster, Usage.Query query);

    /** What ended attempts held and did not use, in no order. */
    List<Waste> waste(String cluster, Waste.Query query);

    /** A text that stays the same only while the {@link #usage} of a period does. It reads no records. */
    String stamp(String cluster, Period period);

    /** How many attempts lie in no period, since their log gave no end. */
    long undated(String cluster);

    Coverage coverage(String cluster);

    /** Starts to gather attempts. Nothing is locked, and nothing shows, until they are committed. */
    Batch begin(String cluster);

    /** The imports that can be undone, oldest first. */
    List<Import> imports(String cluster);

    /** Leaves the history as if that import had never been made, and gives the number of attempts that went. */
    long undo(String cluster, int importId);

    /** Reads every file of a cluster's history, and gives a sentence for each fault found. */
    List<String> check(String cluster);

    /** Attempts on their way in, from one thread. Closing it without a commit changes nothing. */
    interface Batch extends AutoCloseable {
        void add(Attempt attempt);

        /** Of an attempt that is imported. It is committed and undone with the import. */
        void addSample(JobSample sample);

        /** What {@link #commitImport} would return, with id 0, changing nothing. */
        Import previewImport(List<String> files);

        Import commitImport(List<String> files);

        /**
         * Commits what the collector read. Its open attempts replace the earlier ones. If another process has collected
         * further in the meantime, only its ended attempts are taken.
         */
        default void commitCollection(Session.Collected collected) {
            commitCollection(collected, false);
        }

        /**
         * As above. A slice that is not the last brings no open attempts, and so leaves the earlier ones.
         *
         * @param backfill whether the time before a first collection is yet to be read
         */
        void commitCollection(Session.Collected collected, boolean backfill);

        /** Commits the slice before a position of the backfill, and moves that back unless another process has. */
        void commitBackfill(Instant position, Session.Collected collected);

        @Override
        void close();
    }
}
