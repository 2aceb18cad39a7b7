package org.batchdeck.workload.internal.insight;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The parts of a {@link Review}, as datasets. */
public final class ReviewDatasets {
    private ReviewDatasets() {}

    /** What they share. */
    abstract static class OfReview implements Dataset {
        private final Reviews reviews;
        private final String id;
        private final String description;

        OfReview(Reviews reviews, String id, String description) {
            this.reviews = reviews;
            this.id = id;
            this.description = description;
        }

        abstract Table rows(Review review);

        @Override
        public String id() {
            return id;
        }

        @Override
        public String description() {
            return description;
        }

        @Override
        public List<Parameter> parameters() {
            return List.of(Reviews.JOB, Reviews.ENDED);
        }

        @Override
        public Set<Part<?>> parts() {
            return Set.of(Part.JOBS);
        }

        @Override
        public Table read(Request request) {
            Review review = reviews.of(request)
                    .orElseThrow(() -> Fault.failed("Job " + Words.oneLine(Reviews.JOB.in(request))
                            + " has not started, and so has used nothing."));
            return rows(review).noting(review.notices());
        }
    }

    @Component(service = Dataset.class)
    public static final class OfInsights extends OfReview {
        @Activate
        public OfInsights(@Reference Reviews reviews) {
            super(reviews, "job-insights", "What one job's use says of its request, the gravest first.");
        }

        @Override
        Table rows(Review review) {
            return Table.of(
                    List.<Field<Finding>>of(
                            Field.of("resource", "Resource", Unit.TEXT, Finding::subject),
                            Field.of(
                                    "severity",
                                    "Severity",
                                    Unit.TEXT,
                                    finding -> Words.id(finding.severity().name())),
                            Field.of("summary", "Insight", Unit.TEXT, Finding::summary),
                            Field.of("evidence", "Evidence", Unit.TEXT, Finding::evidence),
                            Field.of("advice", "Advice", Unit.TEXT, Finding::advice)),
                    review.findings());
        }
    }

    @Component(service = Dataset.class)
    public static final class OfSizes extends OfReview {
        @Activate
        public OfSizes(@Reference Reviews reviews) {
            super(reviews, "job-size", "What one job had and used of each resource, and should ask for next time.");
        }

        @Override
        Table rows(Review review) {
            return review.sizes();
        }
    }

    @Component(service = Dataset.class)
    public static final class OfRequest extends OfReview {
        @Activate
        public OfRequest(@Reference Reviews reviews) {
            super(reviews, "job-request", "The size that one job should ask for next time, with the options to paste.");
        }

        @Override
        Table rows(Review review) {
            List<Field<Review>> fields = new ArrayList<>(List.of(
                    Field.of("id", "Job", Unit.TEXT, row -> row.attempt().id())));
            new TreeMap<>(Map.of(
                            JobSetting.CORES,
                            Unit.COUNT,
                            JobSetting.NODES,
                            Unit.COUNT,
                            JobSetting.GPUS,
                            Unit.COUNT,
                            JobSetting.MEMORY,
                            Unit.BYTES,
                            JobSetting.DURATION,
                            Unit.SECONDS))
                    .forEach((setting, unit) -> fields.add(Field.of(
                            setting.id(),
                            setting.description().label(),
                            unit,
                            row -> row.request().number(setting).orElse(null))));
            fields.add(Field.of("options", "Options for next time", Unit.TEXT, Review::options));
            return Table.of(fields, List.of(review));
        }
    }

    @Component(service = Dataset.class)
    public static final class OfCores extends OfReview {
        @Activate
        public OfCores(@Reference Reviews reviews) {
            super(
                    reviews,
                    "job-cores",
                    "The cores that one job kept busy, as the means of up to 48 stretches of its run.");
        }

        @Override
        Table rows(Review review) {
            return review.cores();
        }
    }
}
