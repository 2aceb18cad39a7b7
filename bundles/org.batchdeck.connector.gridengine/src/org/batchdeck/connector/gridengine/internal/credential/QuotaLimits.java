package org.batchdeck.connector.gridengine.internal.credential;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.gridengine.internal.live.Commands;
import org.batchdeck.connector.gridengine.internal.live.Complexes;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * The limits of the quota sets and of the configuration. A rule for each user, project or queue gives one limit for each
 * that qquota lists, and one for the rest.
 */
final class QuotaLimits {
    private static final Map<String, String> KINDS =
            Map.of(Rule.USERS, Credential.USER, Rule.PROJECTS, Credential.ACCOUNT, Rule.QUEUES, Credential.QUEUE);
    private static final List<String> CREDENTIALS = List.of(Rule.USERS, Rule.PROJECTS, Rule.QUEUES);

    private final Directory directory;
    private final @Nullable Map<String, List<QuotaUse>> uses;
    private final Map<String, Set<String>> known = new HashMap<>();
    private final List<Limit> limits = new ArrayList<>();

    private QuotaLimits(Directory directory, @Nullable Map<String, List<QuotaUse>> uses) {
        this.directory = directory;
        this.uses = uses;
    }

    static Reading<List<Limit>> read(Directory directory, Commands commands, Instant now) {
        List<Bound> bounds = Bound.of(directory, set -> true);
        try {
            return Reading.of(
                    new QuotaLimits(directory, bounds.isEmpty() ? Map.of() : QuotaUse.read(commands)).of(bounds), now);
        } catch (Fault fault) {
            return Reading.of(new QuotaLimits(directory, null).of(bounds), now)
                    .partly("The use of quotas is unknown. " + fault.sentence());
        }
    }

    private List<Limit> of(List<Bound> bounds) {
        global("max_jobs", Limit.Measure.SUBMITTED_JOBS, Limit.Scope.TOTAL);
        global("max_u_jobs", Limit.Measure.SUBMITTED_JOBS, Limit.Scope.PER_USER);
        global("maxujobs", Limit.Measure.JOBS, Limit.Scope.PER_USER);
        bounds.forEach(bound ->
                bound.rule().amounts().forEach((resource, amount) -> quota(bound, resource, QuotaUse.amount(amount))));
        return List.copyOf(limits);
    }

    private void global(String key, Limit.Measure measure, Limit.Scope scope) {
        if (Amounts.number(directory.global.get(key)) instanceof Double most && most > 0) {
            String scheduler = Equipment.SCHEDULER.id();
            limits.add(new Limit(
                    new Credential.Ref(scheduler, scheduler),
                    Words.id(key),
                    measure,
                    "",
                    scope,
                    List.of(),
                    null,
                    most,
                    null));
        }
    }

    /** @param most null for a formula, whose value is known only where it is in use */
    private void quota(Bound bound, String resource, @Nullable Double most) {
        Rule rule = bound.rule();
        if (!directory.config.complexes().consumed(resource)) {
            add(bound, resource, Limit.Scope.PER_JOB, Map.of(), most, null);
            return;
        }
        List<String> each = CREDENTIALS.stream().filter(rule::isForEach).toList();
        Limit.Scope scope = rule.isForEach(Rule.HOSTS) ? Limit.Scope.PER_NODE : Limit.Scope.TOTAL;
        Map<List<String>, QuotaUse> fullest = new LinkedHashMap<>();
        for (QuotaUse use : uses == null
                ? List.<QuotaUse>of()
                : uses.getOrDefault(QuotaUse.key(bound.label(), resource), List.of())) {
            fullest.merge(
                    each.stream()
                            .map(keyword -> use.filters().getOrDefault(keyword, ""))
                            .toList(),
                    use,
                    BinaryOperator.maxBy(Comparator.comparing(QuotaUse::share)));
        }
        fullest.forEach((names, use) -> add(
                bound,
                resource,
                scope,
                each.stream()
                        .collect(Collectors.toMap(
                                keyword -> keyword, keyword -> Span.only(List.of(names.get(each.indexOf(keyword)))))),
                most == null ? use.limit() : most,
                use.used()));
        Double idle = uses == null ? null : Double.valueOf(0);
        if (each.isEmpty()) {
            if (fullest.isEmpty()) {
                add(bound, resource, scope, Map.of(), most, idle);
            }
            return;
        }
        String first = each.getFirst();
        Span rest = bound.span(first)
                .minus(Span.only(fullest.keySet().stream().map(List::getFirst).toList()));
        if (first.equals(Rule.QUEUES)) {
            known(first).stream()
                    .filter(rest::has)
                    .forEach(
                            queue -> add(bound, resource, scope, Map.of(first, Span.only(List.of(queue))), most, idle));
        } else {
            add(
                    bound,
                    resource,
                    scope == Limit.Scope.PER_NODE
                            ? scope
                            : first.equals(Rule.USERS) ? Limit.Scope.PER_USER : Limit.Scope.PER_ACCOUNT,
                    Map.of(first, rest),
                    most,
                    idle);
        }
    }

    /** @param narrowed in place of the rule's own filters */
    private void add(
            Bound bound,
            String resource,
            Limit.Scope scope,
            Map<String, Span> narrowed,
            @Nullable Double most,
            @Nullable Double used) {
        Map<String, List<Credential.Ref>> covers = new HashMap<>();
        for (String keyword : CREDENTIALS) {
            Span span = narrowed.getOrDefault(keyword, bound.span(keyword));
            if (!span.equals(Span.ALL) && !span.equals(Span.only(List.of(Bound.NO_PROJECT)))) {
                List<Credential.Ref> refs = (span.allBut() ? known(keyword) : span.names())
                        .stream()
                                .filter(name -> !name.isEmpty() && span.has(name))
                                .map(name -> name.startsWith("@")
                                        ? new Credential.Ref(Credential.GROUP, name.substring(1))
                                        : new Credential.Ref(KINDS.getOrDefault(keyword, ""), name))
                                .toList();
                if (refs.isEmpty()) {
                    return;
                }
                covers.put(keyword, refs);
            }
        }
        if (most == null) {
            return;
        }
        Optional<Credential.Ref> holder = directory.holder(bound.set());
        Setting setting = holder.map(own -> directory.counted().get(resource)).orElse(CredentialSchemas.RULES);
        Limit.Measure measure = measure(resource);
        // A job needs one of each kind that a limit names, so users and Unix groups cannot stand in the same one.
        Collection<List<Credential.Ref>> owners = covers.remove(Rule.USERS) instanceof List<Credential.Ref> named
                ? named.stream()
                        .collect(Collectors.groupingBy(Credential.Ref::kind, LinkedHashMap::new, Collectors.toList()))
                        .values()
                : List.of(List.of());
        for (List<Credential.Ref> some : owners) {
            limits.add(new Limit(
                    holder.orElse(new Credential.Ref(CredentialSchemas.QUOTA, bound.set())),
                    setting.id(),
                    measure,
                    measure == Limit.Measure.OTHER ? resource : "",
                    scope,
                    Stream.concat(some.stream(), covers.values().stream().flatMap(List::stream))
                            .toList(),
                    null,
                    most,
                    used));
        }
    }

    private Limit.Measure measure(String resource) {
        Complexes complexes = directory.config.complexes();
        if (resource.equals(complexes.gpu())) {
            return Limit.Measure.GPUS;
        }
        return switch (resource) {
            case "slots" -> Limit.Measure.CORES;
            case "h_rt" -> Limit.Measure.WALL_TIME;
            default -> resource.equals(complexes.memory()) ? Limit.Measure.MEMORY : Limit.Measure.OTHER;
        };
    }

    private Set<String> known(String keyword) {
        return known.computeIfAbsent(keyword, key -> Bound.known(key, directory));
    }
}
