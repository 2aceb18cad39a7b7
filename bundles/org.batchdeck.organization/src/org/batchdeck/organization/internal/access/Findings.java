package org.batchdeck.organization.internal.access;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.model.Limit;
import org.jspecify.annotations.Nullable;

/** What an auditor would ask about. */
final class Findings {
    private static final Set<String> PERSONAL = Set.of(Credential.USER, Credential.GROUP, Credential.ACCOUNT);

    private final Rights rights;
    private final Map<Ref, List<Limit>> limits = new HashMap<>();
    private final boolean allBounded;

    record Finding(String what, List<Ref> of) {}

    private Findings(Rights rights, List<Limit> all) {
        this.rights = rights;
        // One on a queue or a QoS is escaped by choosing another, and one per job by submitting more.
        List<Limit> binding = all.stream()
                .filter(limit -> limit.hard() != null
                        && limit.scope() != Limit.Scope.PER_JOB
                        && limit.scope() != Limit.Scope.PER_NODE
                        && limit.covers().stream().allMatch(ref -> PERSONAL.contains(ref.kind())))
                .toList();
        allBounded = binding.stream().anyMatch(limit -> limit.covers().isEmpty());
        binding.forEach(limit -> limit.covers()
                .forEach(ref ->
                        limits.computeIfAbsent(ref, key -> new ArrayList<>()).add(limit)));
    }

    /** @param limits null when they are unknown, and then nobody is said to have none */
    static List<Finding> of(Rights rights, @Nullable List<Limit> limits) {
        List<Credential> users = rights.of(Credential.USER);
        List<Credential> accounts = rights.of(Credential.ACCOUNT);
        List<Audience> unused = Audience.of(rights).stream()
                .filter(one -> one.users() + one.perhaps() == 0 && !users.isEmpty())
                .toList();
        List<Finding> found = new ArrayList<>(List.of(
                among(
                        "Users with no account",
                        users,
                        user -> !accounts.isEmpty() && rights.accountsOf(user).isEmpty()),
                among(
                        "Users whom no queue admits",
                        users,
                        user -> rights.seatsOf(user).stream()
                                .allMatch(seat -> rights.gates().stream()
                                        .allMatch(gate -> gate.on(seat).isBarred()))),
                among(
                        "Empty accounts",
                        accounts,
                        account -> rights.membersOf(account.ref()).isEmpty() && !Rights.isOpen(account)),
                among("Accounts that anyone may charge", accounts, Rights::isOpen),
                new Finding(
                        "Queues and QoS that no listed user may use",
                        unused.stream().map(Audience::target).toList()),
                new Finding(
                        "Accounts and QoS that a queue names, but that do not exist",
                        rights.gates().stream()
                                .flatMap(Gate::accountsAndQos)
                                .filter(ref -> !rights.has(ref) && !accounts.isEmpty())
                                .distinct()
                                .toList())));
        if (limits != null) {
            Findings bounds = new Findings(rights, limits);
            found.add(among("Accounts with no hard limit, on them or above", accounts, bounds::isUnbounded));
            found.add(among("Users with no hard limit in one of their accounts", users, bounds::isUnbounded));
        }
        return found.stream().filter(one -> !one.of().isEmpty()).toList();
    }

    private static Finding among(String what, List<Credential> all, Predicate<Credential> test) {
        return new Finding(what, all.stream().filter(test).map(Credential::ref).toList());
    }

    private boolean isUnbounded(Credential one) {
        List<Seat> seats = rights.seatsOf(one);
        return !allBounded
                && seats.stream()
                        .filter(seat -> !seat.doubtful() || seats.size() == 1)
                        .anyMatch(seat -> {
                            Set<Ref> its = new HashSet<>();
                            PERSONAL.forEach(kind -> seat.has()
                                    .getOrDefault(kind, List.of())
                                    .forEach(name -> its.add(new Ref(kind, name))));
                            seat.above().forEach(name -> its.add(new Ref(Credential.ACCOUNT, name)));
                            return its.stream()
                                    .flatMap(ref -> limits.getOrDefault(ref, List.of()).stream())
                                    .noneMatch(limit -> covers(limit, its));
                        });
    }

    private static boolean covers(Limit limit, Set<Ref> its) {
        return limit.covers().stream().collect(Collectors.groupingBy(Ref::kind)).values().stream()
                .noneMatch(refs -> Collections.disjoint(its, refs));
    }
}
