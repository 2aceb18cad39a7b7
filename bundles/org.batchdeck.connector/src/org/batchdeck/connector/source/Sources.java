package org.batchdeck.connector.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.driver.Playback;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.connector.recording.Sample;
import org.batchdeck.connector.transport.Transport;
import org.batchdeck.connector.usage.SampleSourceKind;
import org.jspecify.annotations.Nullable;

/** Reads one cluster's sources, and merges what they say into the scheduler's snapshot. Safe for any thread. */
public final class Sources {
    /** One that fails slowly would otherwise hold up each reading of the scheduler. */
    private static final int REST_PER_FAILURE = 10;

    private final SourceList list;
    private final Function<Source, Transport> machines;
    private final BiConsumer<Source, String> failed;
    private final Map<Source, Contact> latest = new ConcurrentHashMap<>();

    /**
     * How the latest request to a source went. It has an answer or a failure.
     *
     * @param restsUntil by the monotonic clock
     */
    public record Contact(
            SourceKind.@Nullable Answer<?> answer, @Nullable String failure, long restsUntil) {}

    /**
     * @param machines gives the way to the connection's machine on which a source's requests are counted
     * @param failed is told why a reading has failed
     */
    public Sources(SourceList list, Function<Source, Transport> machines, BiConsumer<Source, String> failed) {
        this.list = list;
        this.failed = failed;
        this.machines = machines;
    }

    /** Why a cluster can have no sources; empty when it can. It waits for nothing. */
    public static Optional<String> whyNone(Cluster cluster) {
        if (Frozen.timeOf(cluster).isPresent()) {
            return Optional.of(cluster.playback().isPresent() ? Playback.UNCHANGEABLE : Frozen.UNCHANGEABLE);
        }
        return cluster.machine().isPresent()
                ? Optional.empty()
                : Optional.of("Cluster " + cluster.name() + " has no machine on which a source could be read.");
    }

    public SourceList list() {
        return list;
    }

    /** Empty until this process has asked it. */
    public Optional<Contact> contact(Source source) {
        return Optional.ofNullable(latest.get(source));
    }

    /** Whether this connection's own sources add to a part. */
    public boolean addTo(Part<?> part) {
        try {
            return list.all().stream().anyMatch(source -> feeds(source, part));
        } catch (Fault damaged) {
            return isFeedable(part);
        }
    }

    /** Whether some kind of source can add to a part. */
    public boolean isFeedable(Part<?> part) {
        return list.kinds().stream().anyMatch(kind -> kind.part().equals(part));
    }

    /**
     * Asks one, saved or not. Its settings are checked again, since its file may have been edited by hand.
     *
     * @throws Fault when it does not answer
     */
    public SourceKind.Answer<?> ask(Source source) {
        return list.kind(source.kind()).read(list.with(source, Map.of()), machines.apply(source));
    }

    /**
     * Asks those that add to these parts, and gives the way to merge their answers into a snapshot that has the parts.
     *
     * @param insisting whether one that rests after a failure is asked too
     */
    public UnaryOperator<Snapshot> read(Set<Part<?>> parts, boolean insisting) {
        List<UnaryOperator<Snapshot>> merges = list.kinds().stream()
                .<Part<? extends List<?>>>map(SourceKind::part)
                .distinct()
                .filter(parts::contains)
                .map(part -> readFor(part, insisting))
                .toList();
        return snapshot -> {
            Snapshot merged = snapshot;
            for (UnaryOperator<Snapshot> merge : merges) {
                merged = merge.apply(merged);
            }
            return merged;
        };
    }

    private <L extends List<?>> UnaryOperator<Snapshot> readFor(Part<L> part, boolean insisting) {
        List<List<?>> answers = new ArrayList<>();
        List<String> gaps = new ArrayList<>();
        try {
            List<Source> all = list.all();
            latest.keySet().retainAll(all);
            for (Source source : all.stream().filter(one -> feeds(one, part)).toList()) {
                Contact contact = reach(source, insisting, () -> ask(source));
                SourceKind.Answer<?> answer = contact.answer();
                if (answer == null) {
                    gaps.add("The rows of source " + source.name() + " are missing. " + contact.failure());
                } else {
                    answers.add(answer.things());
                    Optional.ofNullable(answer.partial())
                            .ifPresent(why -> gaps.add("Source " + source.name() + " may lack rows. " + why));
                }
            }
        } catch (Fault fault) {
            gaps.add("The sources' rows are missing. " + fault.sentence());
        }
        return snapshot -> snapshot.reading(part)
                .filter(own -> !answers.isEmpty() || !gaps.isEmpty())
                .map(own -> snapshot.replacing(part, merged(own, answers, gaps)))
                .orElse(snapshot);
    }

    /** Rows of whatever failed are left out and not kept, or they would be sampled as if they still held. */
    @SuppressWarnings("unchecked") // each answer is from a kind whose part this is
    private static <L extends List<?>> Reading<L> merged(Reading<L> own, List<List<?>> answers, List<String> gaps) {
        L held = own.failure() == null ? own.value() : null;
        String missing = held != null
                ? own.partial()
                : answers.isEmpty() ? own.failure() : "The scheduler's own rows are missing. " + own.failure();
        String why = Stream.concat(Stream.ofNullable(missing), gaps.stream()).collect(Collectors.joining(" "));
        if (held == null && answers.isEmpty()) {
            return Reading.failed(why, own.time());
        }
        List<Object> things = new ArrayList<>();
        Stream.concat(Stream.ofNullable(held), answers.stream()).forEach(things::addAll);
        return Reading.of((L) List.copyOf(things), own.time()).partly(why.isEmpty() ? null : why);
    }

    private Contact reach(Source source, boolean insisting, Supplier<SourceKind.Answer<?>> asking) {
        long began = System.nanoTime();
        Contact contact = latest.get(source);
        if (contact == null || insisting || began - contact.restsUntil() >= 0) {
            try {
                contact = new Contact(asking.get(), null, began);
            } catch (RuntimeException e) {
                String why = Fault.of(e).sentence();
                failed.accept(source, why);
                contact = new Contact(null, why, began + (System.nanoTime() - began) * REST_PER_FAILURE);
            }
            latest.put(source, contact);
        }
        return contact;
    }

    private boolean feeds(Source source, Part<?> part) {
        return list.kindOf(source).filter(kind -> kind.part().equals(part)).isPresent();
    }

    /** A question for a source of samples. */
    @FunctionalInterface
    public interface Sampling<T> {
        List<T> ask(SampleSourceKind kind, Source source, Transport machine);
    }

    /**
     * Asks each source of samples once, unless it rests after a failure.
     *
     * @param failure is given a sentence for each that has no answer
     */
    public <T> List<T> samples(Sampling<T> question, Consumer<String> failure) {
        List<T> all = new ArrayList<>();
        List<Source> sources = List.of();
        try {
            sources = isFeedable(SampleSourceKind.SAMPLES) ? list.all() : sources;
        } catch (Fault damaged) {
            failure.accept(damaged.sentence());
        }
        for (Source source : sources) {
            if (list.kindOf(source).orElse(null) instanceof SampleSourceKind kind) {
                Contact contact = reach(source, false, () -> {
                    all.addAll(question.ask(kind, list.with(source, Map.of()), machines.apply(source)));
                    return contact(source)
                            .<SourceKind.Answer<?>>map(Contact::answer)
                            .orElse(new SourceKind.Answer<>(List.of(), List.of(), false, null));
                });
                Optional.ofNullable(contact.failure())
                        .ifPresent(why -> failure.accept("Source " + source.name() + " gave no samples. " + why));
            }
        }
        return all;
    }

    /** What the sources of samples say of the nodes now. */
    public List<Sample> nodeSamples(Consumer<String> failure) {
        return samples(
                (kind, source, machine) -> {
                    SourceKind.Answer<Sample> answer = kind.read(source, machine);
                    list.all().stream()
                            .filter(saved -> saved.name().equals(source.name()))
                            .forEach(saved -> latest.put(saved, new Contact(answer, null, System.nanoTime())));
                    return answer.things();
                },
                failure);
    }
}
