package org.batchdeck.connector.slurm.internal.credentials;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.batchdeck.connector.change.CapAction;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.connector.model.Limit.Measure;
import org.batchdeck.connector.model.Limit.Scope;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.slurm.internal.notation.Amounts;
import org.jspecify.annotations.Nullable;

/** The limits that are set on credentials, with the controller's count where the running jobs cannot tell it. */
public final class LimitReader {
    private static final Map<String, Measure> MEASURES =
            Map.of("cpu", Measure.CORES, "node", Measure.NODES, "gres/gpu", Measure.GPUS, "mem", Measure.MEMORY);

    private final Accounting slurm;
    private final List<Credential> credentials;
    private final Supplier<List<Queue>> queues;
    private final Map<String, Credential> accounts = new HashMap<>();
    private final Map<String, List<Credential>> children = new HashMap<>();
    private final List<Bound> bounds = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private @Nullable List<Queue> partitions;

    /** @param amount in Slurm's unit, of which {@code unit} gives the size */
    private record Bound(Credential holder, Field field, String resource, Measure measure, double amount, long unit) {
        boolean isCountedBySlurm() {
            return field.scope() == Scope.TOTAL
                    && (measure == Measure.OTHER || measure == Measure.CORE_SECONDS || measure == Measure.WALL_TIME);
        }
    }

    private LimitReader(Accounting slurm, List<Credential> credentials, Supplier<List<Queue>> queues) {
        this.slurm = slurm;
        this.credentials = credentials;
        this.queues = queues;
    }

    public static Reading<List<Limit>> read(
            Accounting slurm, Reading<List<Credential>> credentials, Supplier<List<Queue>> queues, Instant now) {
        if (credentials.value() == null) {
            return Reading.failed(String.valueOf(credentials.failure()), now);
        }
        LimitReader reader = new LimitReader(slurm, credentials.value(), queues);
        List<Limit> limits = reader.all();
        Stream.of(credentials.partial(), limits.isEmpty() ? null : slurm.unenforced())
                .filter(Objects::nonNull)
                .forEach(reader.notes::add);
        return Reading.of(limits, now).partly(reader.notes.isEmpty() ? null : String.join(" ", reader.notes));
    }

    private List<Limit> all() {
        for (Credential one : credentials) {
            if (one.kind().equals(Credential.USER)) {
                continue;
            }
            if (one.kind().equals(Credential.ACCOUNT)) {
                accounts.put(one.name(), one);
            }
            one.parents()
                    .forEach(parent -> children.computeIfAbsent(parent, key -> new ArrayList<>())
                            .add(one));
            for (Field field : one.kind().equals(Credential.QOS) ? LimitFields.OF_QOS : LimitFields.OF_ASSOCIATION) {
                if (one.settings().get(field.id()) instanceof String value
                        && field.measure() instanceof Measure measure) {
                    bound(one, field, measure, value);
                }
            }
        }
        Usage usage = new Usage(
                slurm,
                bounds.stream()
                        .filter(Bound::isCountedBySlurm)
                        .map(Bound::holder)
                        .toList());
        return bounds.stream().flatMap(bound -> limits(bound, usage)).toList();
    }

    private void bound(Credential holder, Field field, Measure measure, String value) {
        switch (field.spelling()) {
            case RESOURCES ->
                TresList.amounts(value).forEach((resource, amount) -> {
                    // One per node bounds each job there, which no sum over jobs would tell.
                    Measure its = field.option().contains("Mins") || field.scope() == Scope.PER_NODE
                            ? Measure.OTHER
                            : MEASURES.getOrDefault(resource, Measure.OTHER);
                    bounds.add(new Bound(
                            holder,
                            field,
                            resource,
                            its,
                            amount.doubleValue(),
                            its == Measure.MEMORY ? Amounts.MIB : 1));
                });
            case MINUTES, RESOURCE_MINUTES ->
                bounds.add(new Bound(holder, field, field.resource(), measure, Double.parseDouble(value) / 60, 60));
            default -> bounds.add(new Bound(holder, field, field.resource(), measure, Double.parseDouble(value), 1));
        }
    }

    private Stream<Limit> limits(Bound bound, Usage usage) {
        Field field = bound.field();
        Double counted =
                bound.isCountedBySlurm() ? usage.of(bound.holder().ref(), field.option(), bound.resource()) : null;
        if (bound.isCountedBySlurm() && counted == null) {
            notes.add("Slurm does not show this user all that counts against the limits.");
        }
        if (!slurm.countsUsage() && field.option().matches("GrpTRESMins|GrpWall")) {
            notes.add("Limits on usage have no effect without PriorityType=priority/multifactor.");
        }
        Optional<Ref> capped = field.equals(LimitFields.TOTAL_CORE_TIME) ? capped(bound.holder()) : Optional.empty();
        String resource = bound.measure() != Measure.OTHER
                ? ""
                : bound.resource().isEmpty()
                        ? "jobs that age"
                        : bound.resource() + (field.option().contains("Mins") ? " minutes" : "");
        return capped.map(account -> Stream.of(List.of(account)))
                .orElseGet(() -> covered(bound))
                .map(covers -> new Limit(
                        capped.orElse(bound.holder().ref()),
                        capped.isPresent() ? CapAction.SETTING : field.id(),
                        bound.measure(),
                        resource,
                        field.scope(),
                        covers,
                        null,
                        bound.amount() * bound.unit(),
                        counted == null ? null : counted * bound.unit()));
    }

    /** The account whose cap this holder's total core time is. */
    private Optional<Ref> capped(Credential holder) {
        if (holder.kind().equals(Credential.ACCOUNT)) {
            return !slurm.forgetsUsage() && slurm.enforces("safe") ? Optional.of(holder.ref()) : Optional.empty();
        }
        Optional<CapQos> cap = CapQos.of(holder.name(), holder.settings())
                .filter(one ->
                        accounts.get(one.account()) instanceof Credential account && one.binds(account.settings()));
        cap.ifPresent(one -> {
            if (below(one.account())
                    .flatMap(each -> each.reaches().stream())
                    .anyMatch(ref ->
                            ref.kind().equals(Credential.QOS) && !ref.name().equals(one.name()))) {
                notes.add("Some jobs of account " + one.account() + " can escape its cap through another QoS.");
            }
            if (!slurm.enforces("safe")) {
                notes.add("A cap kills running jobs, as AccountingStorageEnforce lacks \"safe\".");
            }
        });
        return cap.map(one -> new Ref(Credential.ACCOUNT, one.account()));
    }

    private Stream<List<Ref>> covered(Bound bound) {
        Credential holder = bound.holder();
        if (holder.kind().equals(Association.KIND)) {
            Association one = Association.of(holder);
            List<Ref> whose = List.of(
                    new Ref(Credential.USER, one.user()),
                    new Ref(Credential.ACCOUNT, one.account()),
                    new Ref(Credential.QUEUE, one.partition()));
            return Stream.of(one.partition().isEmpty() ? whose.subList(0, 2) : whose);
        }
        if (holder.kind().equals(Credential.QOS)) {
            List<Ref> through = partitions().stream()
                    .filter(queue -> holder.name().equals(queue.extra().get("QoS")))
                    .map(queue -> new Ref(Credential.QUEUE, queue.name()))
                    .toList();
            return through.isEmpty()
                    ? Stream.of(List.of(holder.ref()))
                    : credentials.stream().anyMatch(one -> one.reaches().contains(holder.ref()))
                            ? Stream.of(List.of(holder.ref()), through)
                            : Stream.of(through);
        }
        if (!bound.field().isInherited() || below(holder.name()).noneMatch(one -> overrides(one, bound))) {
            return Stream.of(List.of(holder.ref()));
        }
        List<Ref> heirs = heirs(holder.name(), bound).distinct().toList();
        return heirs.isEmpty()
                ? Stream.empty()
                : Stream.of(
                        Stream.concat(Stream.of(holder.ref()), heirs.stream()).toList());
    }

    /** The users to whom an account's limit comes down, with no other value on the way. */
    private Stream<Ref> heirs(String account, Bound bound) {
        return children.getOrDefault(account, List.of()).stream()
                .filter(one -> !overrides(one, bound))
                .flatMap(one -> one.kind().equals(Credential.ACCOUNT)
                        ? heirs(one.name(), bound)
                        : Stream.of(new Ref(Credential.USER, Association.of(one).user())));
    }

    private static boolean overrides(Credential one, Bound bound) {
        return one.settings().get(bound.field().id()) instanceof String value
                && (bound.resource().isEmpty() || bound.field().resources(value).contains(bound.resource()));
    }

    private Stream<Credential> below(String account) {
        return children.getOrDefault(account, List.of()).stream()
                .flatMap(one -> one.kind().equals(Credential.ACCOUNT)
                        ? Stream.concat(Stream.of(one), below(one.name()))
                        : Stream.of(one));
    }

    private List<Queue> partitions() {
        if (partitions == null) {
            partitions = queues.get();
        }
        return partitions;
    }
}
