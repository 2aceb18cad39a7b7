package org.batchdeck.resources.internal.license;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.License;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.osgi.service.component.annotations.Component;

/** The dataset {@code license-holders}. What is in use with no holder named has a row too. */
@Component(service = Dataset.class)
public final class HoldersDataset extends LiveDataset<HoldersDataset.Row> {
    public static final String ID = "license-holders";

    record Row(String id, String license, License.Holder holder) {}

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "Who holds each licence, on which host or by which job, and since when.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(LicensesDataset.LICENSE);
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.LICENSES);
    }

    @Override
    public List<Preset> presets() {
        return List.of(Preset.of("Summary", "checkout user host job count since"));
    }

    @Override
    protected List<Field<Row>> fields() {
        return List.of(
                Field.of("checkout", "Checkout", Unit.TEXT, Row::id),
                Field.of("license", "Licence", Unit.TEXT, Row::license),
                Field.<Row>of("user", "User", Unit.TEXT, row -> row.holder().user())
                        .leadingTo("jobs", "user"),
                Field.of("host", "Host", Unit.TEXT, row -> row.holder().host()),
                Field.<Row>of("job", "Job", Unit.TEXT, row -> row.holder().job())
                        .leadingTo("jobs", "id"),
                Field.of("count", "Licences", Unit.COUNT, row -> row.holder().count()),
                Field.of("since", "Since", Unit.TIME, row -> row.holder().since()));
    }

    @Override
    protected List<Row> rows(Snapshot snapshot, Request oneCluster) {
        List<Row> rows = new ArrayList<>();
        for (License license : LicensesDataset.asked(snapshot, oneCluster)) {
            long unnamed = Objects.requireNonNullElse(license.used(), 0L);
            int number = 0;
            for (License.Holder holder : Objects.requireNonNullElse(license.holders(), List.<License.Holder>of())) {
                rows.add(new Row(license.key() + " #" + ++number, license.key(), holder));
                unnamed -= holder.count();
            }
            if (unnamed > 0) {
                rows.add(new Row(
                        license.key() + " (holders unknown)",
                        license.key(),
                        new License.Holder(null, null, null, unnamed, null)));
            }
        }
        return rows;
    }
}
