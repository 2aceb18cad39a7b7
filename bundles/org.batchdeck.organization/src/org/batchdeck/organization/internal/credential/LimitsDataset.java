package org.batchdeck.organization.internal.credential;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.limit.LimitUse;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code limits}. */
@Component(service = Dataset.class)
public final class LimitsDataset extends LiveDataset<LimitsDataset.Row> {
    public static final String ID = "limits";
    public static final Parameter OF =
            new Parameter("of", "Only those that bear on one credential, such as \"user ana\".", "", List.of());

    private final Documents documents;

    /** @param label tells it from the others */
    record Row(String label, LimitUse use) {
        Limit limit() {
            return use.limit();
        }
    }

    @Activate
    public LimitsDataset(@Reference Documents documents) {
        this.documents = documents;
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(OF);
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "Each limit that the scheduler enforces, with its use, the nearest first.";
    }

    @Override
    public Set<Part<?>> parts() {
        return Directory.PARTS;
    }

    @Override
    public List<Preset> presets() {
        return List.of(
                Preset.of("Summary", "state fullness used soft hard covers"),
                Preset.of("Origin", "holder setting measure subject covers counted-by"));
    }

    @Override
    protected List<Field<Row>> fields() {
        return List.of(
                Field.of("limit", "Limit", Unit.TEXT, Row::label),
                Field.<Row>of(
                                "holder",
                                "Set on",
                                Unit.TEXT,
                                row -> row.limit().holder().words())
                        .leadingTo(CredentialsDataset.ID, "credential"),
                Field.of("kind", "Kind", Unit.TEXT, row -> row.limit().holder().kind()),
                Field.of("name", "Name", Unit.TEXT, row -> row.limit().holder().name()),
                Field.of("setting", "Setting", Unit.TEXT, row -> row.limit().setting()),
                Field.of("measure", "Measure", Unit.TEXT, row -> row.use().measure()),
                Field.of(
                        "subject",
                        "Counted for",
                        Unit.TEXT,
                        row -> row.use().subject() == null
                                ? null
                                : row.use().subject().words()),
                Field.of("state", "State", Unit.STATE, row -> row.use().state()),
                Field.of("fullness", "Taken", Unit.RATIO, row -> row.use().fullness()),
                Field.of(
                        "used",
                        "Used",
                        Unit.MIXED,
                        row -> row.use().quantity(row.use().used())),
                Field.of(
                        "soft",
                        "Soft limit",
                        Unit.MIXED,
                        row -> row.use().quantity(row.limit().soft())),
                Field.of(
                        "hard",
                        "Hard limit",
                        Unit.MIXED,
                        row -> row.use().quantity(row.limit().hard())),
                Field.<Row>of(
                                "covers",
                                "Covers jobs of",
                                Unit.LIST,
                                row -> row.limit().covers().isEmpty()
                                        ? null
                                        : row.limit().covers().stream()
                                                .map(Credential.Ref::words)
                                                .toList())
                        .leadingTo(CredentialsDataset.ID, "credential"),
                Field.of(
                        "counted-by",
                        "Counted by",
                        Unit.TEXT,
                        row -> row.use().used() == null
                                ? null
                                : row.limit().used() == null ? "Batchdeck" : "the scheduler"));
    }

    @Override
    protected List<Row> rows(Snapshot snapshot, Request oneCluster) {
        snapshot.get(Part.LIMITS);
        Directory directory = Directory.of(snapshot, documents, oneCluster.onlyCluster());
        String of = OF.in(oneCluster).strip();
        String[] words = of.split(" ", 2);
        if (!of.isEmpty() && words.length < 2) {
            throw Fault.badInput("Give the credential with its kind, as in \"account physics\".");
        }
        List<LimitUse> limits = of.isEmpty()
                ? directory.limits()
                : directory.limitsOn(directory.get(new Credential.Ref(words[0], words[1])));
        Map<String, Integer> seen = new HashMap<>();
        List<Row> rows = new ArrayList<>();
        for (LimitUse use : limits) {
            String label = use.limit().holder().words() + ": " + use.measure()
                    + (use.subject() == null ? "" : " " + use.subject().name());
            int nth = seen.merge(label, 1, Integer::sum);
            rows.add(new Row(nth == 1 ? label : label + " (" + nth + ")", use));
        }
        rows.sort(Comparator.comparingDouble(
                row -> -Objects.requireNonNullElse(row.use().fullness(), -1.0)));
        return rows;
    }
}
