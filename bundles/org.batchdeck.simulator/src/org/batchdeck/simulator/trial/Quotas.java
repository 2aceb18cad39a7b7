package org.batchdeck.simulator.trial;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.simulator.JobSpec;

/** Counts what running jobs hold against the credentials' limits. */
final class Quotas {
    private static final Set<Limit.Measure> COUNTED = EnumSet.of(
            Limit.Measure.JOBS, Limit.Measure.CORES, Limit.Measure.NODES, Limit.Measure.GPUS, Limit.Measure.MEMORY);
    private static final Set<String> KINDS =
            Set.of(Credential.USER, Credential.GROUP, Credential.ACCOUNT, Credential.QUEUE, Credential.QOS);

    private final List<Limit> limits;
    private final Map<String, String> parents = new HashMap<>();
    private final Map<Credentials, List<Meter>> ofCredentials = new HashMap<>();
    private final Map<List<Object>, Meter> meters = new HashMap<>();

    /** What some jobs hold of one limit. */
    static final class Meter {
        private final Limit limit;
        private long held;

        private Meter(Limit limit) {
            this.limit = limit;
        }

        /** A job that is over the limit by itself did run once, and so runs alone. */
        boolean stops(JobSpec job, boolean soft) {
            Double most = soft ? limit.soft() : limit.hard();
            return most != null && held > 0 && amount(job) > 0 && held + amount(job) > most;
        }

        void add(JobSpec job, int sign) {
            held += sign * amount(job);
        }

        private long amount(JobSpec job) {
            return switch (limit.measure()) {
                case CORES -> job.cores();
                case NODES -> job.nodes();
                case GPUS -> (long) job.nodes() * job.perNode().gpus();
                case MEMORY -> job.nodes() * job.perNode().memoryBytes();
                default -> 1;
            };
        }
    }

    Quotas(Plant.Rules rules) {
        limits = rules.limits();
        rules.credentials().stream()
                .filter(it ->
                        it.kind().equals(Credential.ACCOUNT) && !it.parents().isEmpty())
                .forEach(it -> parents.put(it.name(), it.parents().getFirst()));
    }

    static boolean enforces(Limit limit) {
        return COUNTED.contains(limit.measure())
                && limit.scope() != Limit.Scope.PER_NODE
                && limit.covers().stream().allMatch(ref -> KINDS.contains(ref.kind()));
    }

    /** Those that a job with these credentials counts in. */
    List<Meter> metersOf(Credentials job) {
        return limits.isEmpty()
                ? List.of()
                : ofCredentials.computeIfAbsent(job, key -> {
                    Set<Credential.Ref> own = refsOf(job);
                    return IntStream.range(0, limits.size())
                            .filter(at -> covers(limits.get(at), own))
                            .mapToObj(at -> meter(at, job))
                            .toList();
                });
    }

    /** With every account above its own. */
    Set<Credential.Ref> refsOf(Credentials job) {
        Set<Credential.Ref> refs = new HashSet<>();
        KINDS.forEach(kind -> Optional.ofNullable(kind.equals(Credential.QUEUE) ? Fitting.queueOf(job) : job.of(kind))
                .ifPresent(name -> refs.add(new Credential.Ref(kind, name))));
        String above = parents.get(job.account());
        while (above != null && refs.add(new Credential.Ref(Credential.ACCOUNT, above))) {
            above = parents.get(above);
        }
        return refs;
    }

    private static boolean covers(Limit limit, Set<Credential.Ref> own) {
        return limit.covers().stream()
                .collect(Collectors.toMap(Credential.Ref::kind, own::contains, Boolean::logicalOr))
                .values()
                .stream()
                .allMatch(has -> has);
    }

    private Meter meter(int at, Credentials job) {
        Limit limit = limits.get(at);
        String subject = switch (limit.scope()) {
            case PER_USER -> job.user();
            case PER_ACCOUNT -> job.account();
            default -> "";
        };
        return meters.computeIfAbsent(List.of(at, String.valueOf(subject)), key -> new Meter(limit));
    }
}
