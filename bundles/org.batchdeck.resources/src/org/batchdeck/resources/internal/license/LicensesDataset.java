package org.batchdeck.resources.internal.license;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Control;
import org.batchdeck.connector.model.License;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Component;

/** The dataset {@code licenses}, and with one row that of a licence's editor. */
@Component(service = Dataset.class)
public final class LicensesDataset extends LiveDataset<License> {
    public static final String ID = "licenses";
    public static final Parameter LICENSE =
            new Parameter("license", "One licence, by its name. By default all.", "", List.of());

    /** The editor of the licence that a row names in its first column. */
    static Optional<Subject> editorOf(Table row) {
        String name = String.valueOf(row.value(0, "name"));
        return Optional.of(new Subject("Licence " + name, ID, Map.of(LICENSE.id(), name), ID));
    }

    /** Those that a request asks for. */
    static List<License> asked(Snapshot snapshot, Request request) {
        List<License> all = snapshot.get(Part.LICENSES);
        String name = LICENSE.in(request);
        List<License> named = all.stream()
                .filter(license -> name.isEmpty() || license.key().equals(name))
                .toList();
        if (named.isEmpty() && !name.isEmpty()) {
            throw Fault.failed(("There is no licence " + Words.quote(name) + " now. "
                            + snapshot.reading(Part.LICENSES)
                                    .map(Reading::partial)
                                    .orElse(""))
                    .strip());
        }
        return named;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "The licences that the scheduler and the licence servers count, and how many are in use.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(LICENSE);
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.LICENSES);
    }

    @Override
    public List<Preset> presets() {
        return List.of(
                Preset.of("Summary", "name state configured used reserved available use holders"),
                Preset.of("Origin", "name feature server counted"));
    }

    @Override
    public Optional<Subject> subjectOf(Table row) {
        return editorOf(row);
    }

    @Override
    protected List<Field<License>> fields() {
        return List.of(
                Field.of("name", "Licence", Unit.TEXT, License::key),
                Field.of("state", "State", Unit.STATE, LicenseState::of),
                Field.of("configured", "Configured", Unit.COUNT, License::total),
                Field.of("used", "Used", Unit.COUNT, License::used),
                Field.of("reserved", "Reserved", Unit.COUNT, License::reserved),
                Field.of("available", "Available", Unit.COUNT, License::available),
                Field.of("use", "Use", Unit.RATIO, LicenseState::useOf),
                Field.of(
                        "holders",
                        "Holders",
                        Unit.LIST,
                        license -> license.holders() instanceof List<License.Holder> all
                                ? all.stream()
                                        .flatMap(holder -> Stream.ofNullable(holder.user()))
                                        .distinct()
                                        .toList()
                                : null),
                Field.of("feature", "Feature", Unit.TEXT, License::name),
                Field.of(
                        "server",
                        "Counted by",
                        Unit.TEXT,
                        license -> Objects.requireNonNullElse(license.server(), Control.SCHEDULER)),
                Field.of(
                        "counted",
                        "Limited",
                        Unit.FLAG,
                        license -> license.total() != null
                                ? Boolean.TRUE
                                : license.used() != null ? Boolean.FALSE : null));
    }

    @Override
    protected List<License> rows(Snapshot snapshot, Request oneCluster) {
        return asked(snapshot, oneCluster);
    }
}
