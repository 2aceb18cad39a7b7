package org.batchdeck.workload.internal;

import java.util.List;
import java.util.Set;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.overview.Figure;
import org.batchdeck.connector.overview.FigureSource;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The Overview's counts of jobs. */
@Component
public final class JobFigures implements FigureSource {

    @Override
    public int order() {
        return 10;
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.JOBS);
    }

    @Override
    public List<Figure> figures(Snapshot snapshot) {
        Table jobs = table(snapshot);
        return List.of(
                count("Running", jobs, "state:running").headlined("Running jobs"),
                count("Pending", jobs, "state:pending").headlined("Pending jobs"),
                count("Pending, eligible", jobs, "state:pending eligibility:eligible"),
                count("Pending, blocked", jobs, "state:pending -eligibility:eligible"),
                count("Held", jobs, "eligibility:held"),
                count("Requeued", jobs, "state:pending restarts>0"),
                count("In error", jobs, "eligibility:error").toned(Tone.BAD),
                count("Suspended", jobs, "state:suspended").toned(Tone.WARNING),
                count("Total", jobs, ""));
    }

    static @Nullable Table table(Snapshot snapshot) {
        return snapshot.find(Part.JOBS)
                .map(known -> JobsDataset.table(snapshot))
                .orElse(null);
    }

    private static Figure count(String label, @Nullable Table jobs, String filter) {
        return Figure.counting("Jobs", label, jobs, new Link(JobsDataset.ID, filter));
    }
}
