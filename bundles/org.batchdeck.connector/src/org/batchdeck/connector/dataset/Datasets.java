package org.batchdeck.connector.dataset;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.batchdeck.connector.Fault;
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
        List<String> known = dataset.parameters().stream().map(Parameter::id).toList();
        for (String setting : request.settings().keySet()) {
            if (!known.contains(setting)) {
                throw Fault.unknown("parameter of " + id + " called", setting, known);
            }
        }
        return dataset.read(request);
    }
}
