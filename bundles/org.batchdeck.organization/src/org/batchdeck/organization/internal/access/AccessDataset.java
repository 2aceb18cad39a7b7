package org.batchdeck.organization.internal.access;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import org.batchdeck.organization.internal.credential.CredentialsDataset;
import org.osgi.service.component.annotations.Component;

/** The dataset {@code access}. */
@Component(service = Dataset.class)
public final class AccessDataset extends LiveDataset<Reach.Step> {
    public static final String ID = "access";
    public static final String CREDENTIAL = "credential";
    public static final List<Preset> PRESETS = List.of(
            Preset.of("Summary", "side state why"), Preset.of("Ends", "side credential kind name through state why"));
    private static final String BOTH = "both";
    private static final Parameter WHOSE =
            new Parameter(CREDENTIAL, "Such as \"account physics\", or a name that only one has.", "", List.of());
    private static final Parameter SIDE = new Parameter(
            "side", "Who can reach it, or what it can reach.", BOTH, List.of(BOTH, "reached-by", "reaches"));
    private static final List<Field<Reach.Step>> FIELDS = List.of(
            Field.of(
                    "link",
                    "Link",
                    Unit.TEXT,
                    step -> step.from().words() + " → " + step.to().words()),
            Field.of("side", "Side", Unit.TEXT, step -> Words.id(step.side().name())),
            Field.<Reach.Step>of(
                            CREDENTIAL,
                            "Credential",
                            Unit.TEXT,
                            step -> step.outer().words())
                    .leadingTo(CredentialsDataset.ID, CREDENTIAL),
            Field.of("kind", "Kind", Unit.TEXT, step -> step.outer().kind()),
            Field.of("name", "Name", Unit.TEXT, step -> step.outer().name()),
            Field.<Reach.Step>of(
                            "through",
                            "Through",
                            Unit.TEXT,
                            step -> step.inner().words())
                    .leadingTo(CredentialsDataset.ID, CREDENTIAL),
            Field.of("state", "State", Unit.STATE, step -> step.verdict().state()),
            Field.of("why", "Why", Unit.TEXT, step -> step.verdict().why()));

    public static Table table(List<Reach.Step> steps) {
        return Table.of(FIELDS, steps);
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "Who can reach one credential, and what it can reach, with the reason for each link.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(WHOSE, SIDE);
    }

    @Override
    public Set<Part<?>> parts() {
        return Rights.PARTS;
    }

    @Override
    public List<Preset> presets() {
        return PRESETS;
    }

    @Override
    protected List<Field<Reach.Step>> fields() {
        return FIELDS;
    }

    /** With no credential named, these are the direct links to each queue. */
    @Override
    protected List<Reach.Step> rows(Snapshot snapshot, Request oneCluster) {
        Rights rights = new Rights(snapshot);
        String side = SIDE.in(oneCluster);
        Set<Reach.Side> sides = side.equals(BOTH)
                ? EnumSet.allOf(Reach.Side.class)
                : Set.of(Words.choose("side", side, Reach.Side.class));
        if (!WHOSE.in(oneCluster).isBlank()) {
            return Reach.of(rights, rights.named(WHOSE.in(oneCluster)), sides);
        }
        return rights.gates().stream()
                .flatMap(gate -> Reach.of(rights, gate.ref(), sides).stream()
                        .filter(step -> step.to().equals(gate.ref())))
                .toList();
    }
}
