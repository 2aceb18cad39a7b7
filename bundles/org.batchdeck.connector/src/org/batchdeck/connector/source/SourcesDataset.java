package org.batchdeck.connector.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Journal;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.model.Control;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.usage.SampleSourceKind;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The dataset {@code sources}. */
@Component(service = Dataset.class)
public final class SourcesDataset extends LiveDataset<SourcesDataset.Row> {
    public static final String ID = "sources";

    /** Whether a thing answers. */
    public enum Health implements Status {
        UP(Tone.GOOD),
        DEGRADED(Tone.WARNING),
        DOWN(Tone.BAD),
        UNKNOWN(Tone.NEUTRAL);

        private final Tone tone;

        Health(Tone tone) {
            this.tone = tone;
        }

        public static Health of(@Nullable Boolean up) {
            return up == null ? UNKNOWN : up ? UP : DOWN;
        }

        @Override
        public Tone tone() {
            return tone;
        }
    }

    /** @param added null for the scheduler and what it talks to */
    public record Row(
            String name,
            String type,
            @Nullable String address,
            Health state,
            Journal.Tally tally,
            List<String> messages,
            @Nullable Source added) {}

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "What the connection talks to, with the requests that this process has made to each.";
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.CONTROL, Part.LICENSES);
    }

    /** What is missing from the licences is no fault of this table, whose rows say why. */
    @Override
    protected Set<Part<?>> noticed() {
        return Set.of(Part.CONTROL);
    }

    @Override
    public List<Preset> presets() {
        return List.of(Preset.of("Summary", "name type address state requests response-mean response-max messages"));
    }

    @Override
    protected List<Field<Row>> fields() {
        return List.of(
                Field.of("name", "Source", Unit.TEXT, Row::name),
                Field.of("type", "Type", Unit.TEXT, Row::type),
                Field.of("address", "Address", Unit.TEXT, Row::address),
                Field.of("state", "State", Unit.STATE, Row::state),
                Field.of("requests", "Requests", Unit.COUNT, row -> row.tally().requests()),
                Field.of("failures", "Failed", Unit.COUNT, row -> row.tally().failures()),
                Field.of(
                        "response-mean",
                        "Mean (s)",
                        Unit.NUMBER,
                        row -> row.tally().meanSeconds()),
                Field.of(
                        "response-max",
                        "Max (s)",
                        Unit.NUMBER,
                        row -> row.tally().requests() == 0 ? null : row.tally().longestSeconds()),
                Field.of("messages", "Messages", Unit.TEXT, row -> String.join(" ", row.messages())),
                Field.of("added", "Added here", Unit.FLAG, row -> row.added() != null));
    }

    @Override
    protected List<Row> rows(Snapshot snapshot, Request oneCluster) {
        Cluster cluster = oneCluster.onlyCluster();
        // A saved or past moment has what was so then, or nothing.
        String failure = cluster.can(Capability.SAVED)
                ? null
                : snapshot.reading(Part.CONTROL).map(Reading::failure).orElse(null);
        List<Control.Service> services = new ArrayList<>(
                cluster.can(Capability.SAVED) || cluster.driver().isEmpty()
                        ? snapshot.get(Part.CONTROL).services()
                        : snapshot.find(Part.CONTROL).map(Control::services).orElse(List.of()));
        if (services.stream().noneMatch(service -> service.id().equals(Control.SCHEDULER))) {
            services.addFirst(new Control.Service(
                    Control.SCHEDULER,
                    cluster.driver().map(Driver::title).orElse("Scheduler"),
                    cluster.profile().ssh(),
                    null,
                    List.of()));
        }
        List<Source> added = cluster.sources().list().all();
        // No reading of a snapshot asks a source of samples.
        if (added.stream()
                .anyMatch(source -> cluster.sources().contact(source).isEmpty()
                        && cluster.sources().list().kindOf(source).orElse(null) instanceof SampleSourceKind)) {
            cluster.sources().nodeSamples(shownInItsRow -> {});
        }
        return Stream.of(
                        services.stream().map(service -> of(cluster, service, failure)),
                        added.stream().map(source -> of(cluster, source)),
                        agents(cluster, snapshot, added))
                .flatMap(rows -> rows)
                .toList();
    }

    /** @param failure why the scheduler does not answer now, which leaves the rest in doubt */
    private static Row of(Cluster cluster, Control.Service service, @Nullable String failure) {
        Journal.Tally tally = cluster.journal().tally(service.id());
        boolean silent = failure != null && service.id().equals(Control.SCHEDULER);
        Boolean up = failure == null ? service.up() : silent ? Boolean.FALSE : null;
        List<String> messages = Stream.concat(
                        failure == null ? service.messages().stream() : Stream.ofNullable(silent ? failure : null),
                        Stream.ofNullable(silent ? null : tally.trouble()))
                .distinct()
                .toList();
        return new Row(service.id(), service.type(), service.address(), Health.of(up), tally, messages, null);
    }

    private static Row of(Cluster cluster, Source source) {
        Optional<SourceKind<?>> kind = cluster.sources().list().kindOf(source);
        Optional<Sources.Contact> contact = cluster.sources().contact(source);
        SourceKind.Answer<?> answer = contact.map(Sources.Contact::answer).orElse(null);
        String failure = kind.isEmpty()
                ? "Nothing that is installed reads this type."
                : contact.map(Sources.Contact::failure).orElse(null);
        Health state = answer != null
                ? answer.troubled() || answer.partial() != null ? Health.DEGRADED : Health.UP
                : contact.isPresent() ? Health.DOWN : Health.UNKNOWN;
        return new Row(
                source.name(),
                kind.map(SourceKind::title).orElse(source.kind()),
                kind.map(known -> source.value(known.settings().getFirst())).orElse(null),
                state,
                cluster.journal().tally(source.service()),
                answer != null ? answer.messages() : failure == null ? List.<String>of() : List.of(failure),
                source);
    }

    /** A follower knows the sources of its team's agent only by the rows that they give. */
    private static Stream<Row> agents(Cluster cluster, Snapshot snapshot, List<Source> added) {
        return !cluster.upstream().follows() || !added.isEmpty()
                ? Stream.empty()
                : snapshot.find(Part.LICENSES).orElse(List.of()).stream()
                        .flatMap(license -> Stream.ofNullable(license.server()))
                        .distinct()
                        .map(server -> new Row(
                                server,
                                "Licence server",
                                null,
                                Health.UP,
                                Journal.Tally.NONE,
                                List.of("The team's agent reads it."),
                                null));
    }
}
