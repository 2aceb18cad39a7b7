package org.batchdeck.resources.internal.map;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.text.Durations;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The datasets that are made from a {@link Survey}. */
public abstract class SurveyDataset implements Dataset {
    private final BundleContext context;
    private final Documents documents;

    SurveyDataset(BundleContext context, Documents documents) {
        this.context = context;
        this.documents = documents;
    }

    abstract Table read(Request request, Datasets datasets, Survey survey);

    @Override
    public Set<Part<?>> parts() {
        return Survey.PARTS;
    }

    @Override
    public final Table read(Request request) {
        // It is made of all datasets, these too, so it cannot be a reference.
        Datasets datasets = context.getService(context.getServiceReference(Datasets.class));
        return read(request, datasets, Survey.read(datasets, documents, request));
    }

    /** The dataset {@code node-map}. */
    @Component(service = Dataset.class)
    public static final class Places extends SurveyDataset {
        public static final String ID = "node-map";

        @Activate
        public Places(BundleContext context, @Reference Documents documents) {
            super(context, documents);
        }

        @Override
        public String id() {
            return ID;
        }

        @Override
        public String description() {
            return "Each node with its rack and slot, and the jobs, reservations and credentials that are on it.";
        }

        @Override
        public List<Preset> presets() {
            return List.of(Preset.of("Summary", "name rack slot size state load-per-core job user reservation"));
        }

        @Override
        Table read(Request request, Datasets datasets, Survey survey) {
            return survey.rows();
        }
    }

    /** The dataset {@code node-breakdown}. */
    @Component(service = Dataset.class)
    public static final class Counts extends SurveyDataset {
        private static final Parameter ATTRIBUTE = new Parameter(
                "attribute", "A column of node-map, or a recorded mean such as mean-memory-used.", "queues", List.of());
        private static final Parameter AGAINST = new Parameter(
                "against",
                "What the nodes are counted by.",
                Survey.STATE,
                List.of(Survey.STATE, Attribute.LOAD, Attribute.MEAN_LOAD));
        private static final Parameter OVER = new Parameter("over", "How far a mean reaches back.", "1d", List.of());

        @Activate
        public Counts(BundleContext context, @Reference Documents documents) {
            super(context, documents);
        }

        @Override
        public String id() {
            return "node-breakdown";
        }

        @Override
        public String description() {
            return "For each value of an attribute, how many nodes are in each state or class of load.";
        }

        @Override
        public List<Parameter> parameters() {
            return List.of(ATTRIBUTE, AGAINST, OVER);
        }

        @Override
        Table read(Request request, Datasets datasets, Survey survey) {
            Attributes attributes =
                    new Attributes(datasets, request, survey, Duration.ofSeconds(Durations.parse(OVER.in(request))));
            return new Breakdown(
                            survey,
                            Scale.of(attributes.get(ATTRIBUTE.in(request)), request.zone(), Integer.MAX_VALUE),
                            Scale.of(attributes.get(AGAINST.in(request)), request.zone(), Integer.MAX_VALUE))
                    .table();
        }
    }
}
