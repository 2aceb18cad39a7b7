package org.batchdeck.connector.dataset;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.diagnosis.LogLevel;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** Every installed dataset. Areas read each other's through this, by id. */
@Component(service = Datasets.class)
public final class Datasets {
    private final List<Dataset> all;

    @Activate
    public Datasets(@Reference(policyOption = ReferencePolicyOption.GREEDY) List<Dataset> datasets) {
        all = datasets.stream().sorted(Comparator.comparing(Dataset::id)).toList();
    }

    public List<Dataset> all() {
        return all;
    }

    /** Empty when its area is not installed. */
    public Optional<Dataset> find(String id) {
        return all.stream().filter(dataset -> dataset.id().equals(id)).findFirst();
    }

    /** @throws Fault listing the datasets, when none has that id */
    public Dataset get(String id) {
        return Words.choose("dataset", id, all, Dataset::id);
    }

    /** Reads a dataset, refusing a setting that it would silently ignore. */
    public Table read(String id, Request request) {
        Dataset dataset = get(id);
        LogLevel.DEBUG.log(Datasets.class, () -> "Reading the dataset " + id);
        List<String> known = dataset.parameters().stream().map(Parameter::id).toList();
        for (String setting : request.settings().keySet()) {
            if (!known.contains(setting)) {
                throw Fault.unknown("parameter of " + id + " called", setting, known);
            }
        }
        if (dataset.parts().isEmpty()
                && request.clusters().stream()
                        .anyMatch(cluster -> Frozen.timeOf(cluster).isPresent()
                                && cluster.playback().isEmpty())) {
            // A dataset of history has its own period, and reads the same from any moment.
            return dataset.read(new Request(
                            request.clusters().stream().map(Frozen::presentOf).toList(),
                            request.period(),
                            request.zone(),
                            request.settings(),
                            request.filter()))
                    .noting(List.of(new Notice(
                            Notice.Kind.PARTIAL, "This covers its own period, whichever past moment is shown.")));
        }
        return dataset.read(request);
    }
}
