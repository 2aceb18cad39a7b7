package org.batchdeck.organization.internal.access;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.model.QueueSetting;
import org.batchdeck.connector.text.Words;

/** The lists by which a queue admits jobs. A job must pass each that is set. */
public final class Gate {
    static final String OPEN = "open to all";
    static final String ACCESS_LIST = "access-list";
    static final String DENIED_LISTS = "xuser-lists";
    private static final List<Rule> RULES = List.of(
            new Rule(QueueSetting.USERS.id(), Credential.USER, false),
            new Rule(QueueSetting.GROUPS.id(), Credential.GROUP, false),
            new Rule("user-lists", ACCESS_LIST, false),
            new Rule(QueueSetting.ACCOUNTS.id(), Credential.ACCOUNT, false),
            new Rule(QueueSetting.QOS.id(), Credential.QOS, false),
            new Rule(DENIED_LISTS, ACCESS_LIST, true),
            new Rule(QueueSetting.DENIED_ACCOUNTS.id(), Credential.ACCOUNT, true),
            new Rule(QueueSetting.DENIED_QOS.id(), Credential.QOS, true));

    private final String queue;
    private final boolean known;
    private final Map<Rule, Set<String>> lists = new LinkedHashMap<>();
    private final Map<Rule, String> phrases = new HashMap<>();
    private final Set<Rule> opaque = new HashSet<>();

    private record Rule(String setting, String kind, boolean denies) {
        String words(List<String> names) {
            return kind.replace(Credential.QOS, "QoS").replace('-', ' ') + " " + Words.some(names);
        }
    }

    /** @param listed whether the scheduler tells all the members of a group or a list */
    Gate(String queue, Map<String, String> settings, Predicate<Ref> listed) {
        this.queue = queue;
        known = !settings.isEmpty();
        for (Rule rule : RULES) {
            List<String> names = Words.items(settings.getOrDefault(rule.setting, ""));
            if (!names.isEmpty()) {
                lists.put(rule, new LinkedHashSet<>(names));
                phrases.put(rule, rule.words(names));
            }
            if (isOfUsers(rule.kind) && !names.stream().allMatch(name -> listed.test(new Ref(rule.kind, name)))) {
                opaque.add(rule);
            }
        }
    }

    /** Whether a list other than that of the accounts narrows who may use a queue with these settings, and how. */
    public static List<String> besidesAccounts(Map<String, String> settings) {
        return new Gate("", settings, ref -> true).words(rule -> !rule.kind.equals(Credential.ACCOUNT) && !rule.denies);
    }

    Ref ref() {
        return new Ref(Credential.QUEUE, queue);
    }

    /** Such as "only account a, b; not QoS long". */
    String words() {
        return !known ? "its lists are unknown" : lists.isEmpty() ? OPEN : String.join("; ", words(rule -> true));
    }

    /** What its lists name, and whether that is admitted. Users and accounts are left to their seats. */
    Map<Ref, Verdict> named() {
        Map<Ref, Verdict> named = new LinkedHashMap<>();
        lists.forEach((rule, names) -> names.stream()
                .filter(name -> isOfUsers(rule.kind) || rule.kind.equals(Credential.QOS))
                .forEach(name -> named.put(
                        new Ref(rule.kind, name),
                        rule.denies ? Verdict.barred("the queue denies it") : Verdict.allowed("the queue lists it"))));
        return named;
    }

    Verdict on(Seat seat) {
        List<Verdict> checks = new ArrayList<>();
        if (!known) {
            checks.add(Verdict.depends(words()));
        }
        if (seat.doubtful()) {
            checks.add(Verdict.depends("if the scheduler takes a job with no account"));
        }
        if (seat.queues() instanceof Seat.Grant only) {
            checks.add(
                    only.names().contains(queue)
                            ? Verdict.allowed(only.why())
                            : Verdict.barred("only " + Words.some(only.names()) + ": " + only.why()));
        }
        lists.forEach(
                (rule, names) -> checks.add(rule.denies ? denying(rule, names, seat) : allowing(rule, names, seat)));
        return Verdict.ofAll(checks);
    }

    private Verdict allowing(Rule rule, Set<String> names, Seat seat) {
        List<String> held = seat.has().get(rule.kind);
        List<String> matching = held == null
                ? List.of()
                : held.stream()
                        .filter(name -> names.contains(name) && !denies(rule.kind, name))
                        .toList();
        if (!matching.isEmpty()) {
            return Verdict.allowed("admits " + rule.words(matching));
        }
        String only = "only " + phrases.get(rule);
        if (rule.kind.equals(Credential.ACCOUNT) && !Collections.disjoint(names, seat.above())) {
            return Verdict.depends(only + ", and those below if the scheduler counts them");
        }
        return held == null
                ? Verdict.depends(only)
                : opaque.contains(rule) ? Verdict.depends(only + ", whose members are unknown") : Verdict.barred(only);
    }

    /** A job chooses one QoS, so it is barred only if all are denied; of the other kinds, one is enough. */
    private Verdict denying(Rule rule, Set<String> names, Seat seat) {
        List<String> held = seat.has().get(rule.kind);
        List<String> matching =
                held == null ? List.of() : held.stream().filter(names::contains).toList();
        if (!matching.isEmpty() && (!rule.kind.equals(Credential.QOS) || matching.equals(held))) {
            return Verdict.barred("denies " + rule.words(matching));
        }
        String but = "all but " + phrases.get(rule);
        boolean doubt = held == null
                || opaque.contains(rule)
                || (rule.kind.equals(Credential.ACCOUNT) && !Collections.disjoint(names, seat.above()));
        return doubt ? Verdict.depends(but) : Verdict.allowed(but);
    }

    private boolean denies(String kind, String name) {
        return lists.entrySet().stream()
                .anyMatch(list -> list.getKey().denies
                        && list.getKey().kind.equals(kind)
                        && list.getValue().contains(name));
    }

    private List<String> words(Predicate<Rule> wanted) {
        return lists.entrySet().stream()
                .filter(list -> wanted.test(list.getKey()))
                .map(list -> (list.getKey().denies ? "not " : "only ") + phrases.get(list.getKey()))
                .toList();
    }

    private static boolean isOfUsers(String kind) {
        return kind.equals(Credential.GROUP) || kind.equals(ACCESS_LIST);
    }

    Stream<Ref> accountsAndQos() {
        return lists.entrySet().stream()
                .filter(list -> List.of(Credential.ACCOUNT, Credential.QOS).contains(list.getKey().kind))
                .flatMap(list -> list.getValue().stream().map(name -> new Ref(list.getKey().kind, name)));
    }
}
