package org.batchdeck.workload.internal.submit;

import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code outlines}. */
@Component(service = Dataset.class)
public final class OutlinesDataset implements Dataset {
    private static final List<Field<OutlineFile>> FIELDS = List.of(
            Field.of("outline", "Outline", Unit.TEXT, file -> file.name().toString()),
            Field.of("place", "Place", Unit.TEXT, file -> file.name().place().id()),
            Field.of(
                    "author",
                    "Author",
                    Unit.TEXT,
                    file -> file.content() == null ? null : file.content().author()),
            Field.of("owner", "File's owner", Unit.TEXT, OutlineFile::owner),
            Field.of(
                    "saved",
                    "Saved",
                    Unit.TIME,
                    file -> file.content() == null ? null : file.content().saved()),
            Field.of(
                    "values",
                    "Values",
                    Unit.LIST,
                    file -> file.content() == null
                            ? null
                            : file.typed().entrySet().stream()
                                    .map(value -> value.getKey().id() + "=" + value.getValue())
                                    .toList()),
            Field.of("damage", "Damage", Unit.TEXT, OutlineFile::damage));

    private final Outlines outlines;

    @Activate
    public OutlinesDataset(@Reference Outlines outlines) {
        this.outlines = outlines;
    }

    @Override
    public String id() {
        return "outlines";
    }

    @Override
    public String description() {
        return "The saved forms for submitting jobs: local, and personal or shared on one cluster.";
    }

    @Override
    public Table read(Request request) {
        if (request.clusters().size() != 1 || !request.period().equals(Period.ALL)) {
            throw Fault.badInput("The dataset outlines takes one cluster, and no period.");
        }
        Outlines.Listing listing = outlines.list(request.clusters().getFirst());
        return Table.of(FIELDS, listing.files()).noting(listing.gaps());
    }
}
