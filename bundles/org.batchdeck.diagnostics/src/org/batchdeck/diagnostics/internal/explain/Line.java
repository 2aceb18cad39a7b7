package org.batchdeck.diagnostics.internal.explain;

import java.util.List;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.diagnosis.Cause;
import org.batchdeck.connector.model.Job;
import org.jspecify.annotations.Nullable;

/**
 * One statement about a job.
 *
 * @param cause the one that it names; null for all but the reasons why a job waits
 * @param rows where to look
 */
public record Line(
        Topic topic,
        String text,
        Cause.@Nullable Kind cause,
        @Nullable Link rows) {
    /** More ids make a filter that nobody can read. */
    private static final int MOST_LINKED = 200;

    /** In the order in which they are told. */
    public enum Topic {
        WHY("Why"),
        LIMIT("Limits"),
        AHEAD("Jobs ahead"),
        NODES("Nodes"),
        START("Expected start"),
        REMEDY("What would help");

        private final String title;

        Topic(String title) {
            this.title = title;
        }

        public String title() {
            return title;
        }
    }

    static Line of(Topic topic, String text) {
        return new Line(topic, text, null, null);
    }

    Line leadingTo(String dataset, String filter) {
        return new Line(topic, text, cause, new Link(dataset, filter));
    }

    /** To the first of them, if they are many. */
    Line leadingTo(List<Job> jobs) {
        return jobs.isEmpty()
                ? this
                : leadingTo(
                        "jobs",
                        Filter.term(
                                "id",
                                jobs.stream().limit(MOST_LINKED).map(Job::id).toList()));
    }
}
