package org.batchdeck.organization.internal.access;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.limit.Lineage;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** The credentials and queues of one snapshot, and the ways in which each can submit. */
public final class Rights {
    public static final Set<Part<?>> PARTS = Set.of(Part.CREDENTIALS, Part.QUEUES);

    private static final String DEPARTMENT = "department";
    private static final String ASSOCIATION = "association";
    /** The flag of an account that anyone may charge. */
    private static final String OPEN = "open";

    private final Map<Ref, Credential> all = new LinkedHashMap<>();
    private final Map<Ref, List<Credential>> members = new HashMap<>();
    private final Map<Ref, List<Seat>> seats = new HashMap<>();
    private final List<Gate> gates;
    private final List<Credential> accounts;
    private final List<Credential> open;
    private final Lineage lineage;

    public Rights(Snapshot snapshot) {
        this(snapshot.get(Part.CREDENTIALS), snapshot.get(Part.QUEUES));
    }

    Rights(List<Credential> credentials, List<Queue> queues) {
        lineage = new Lineage(credentials);
        credentials.forEach(one -> all.putIfAbsent(one.ref(), one));
        accounts = of(Credential.ACCOUNT);
        open = accounts.stream().filter(Rights::isOpen).toList();
        gates = queues.stream()
                .map(queue -> new Gate(queue.name(), queue.settings(), this::tellsMembers))
                .toList();
        gates.forEach(gate -> all.putIfAbsent(
                gate.ref(), new Credential(Credential.QUEUE, gate.ref().name(), List.of(), Map.of())));
        credentials.forEach(one -> above(one)
                .forEach(ref ->
                        members.computeIfAbsent(ref, key -> new ArrayList<>()).add(one)));
    }

    public List<Ref> refs() {
        return List.copyOf(all.keySet());
    }

    /**
     * @param typed such as "account physics", or a name that only one credential has
     * @throws Fault as bad input when that is none, or several
     */
    public Ref named(String typed) {
        String wanted = typed.strip().replaceFirst("\\s+", " ");
        List<Ref> found = all.keySet().stream()
                .filter(ref -> ref.words().equals(wanted) || ref.name().equals(wanted))
                .toList();
        if (found.size() != 1) {
            throw Fault.badInput(
                    found.isEmpty()
                            ? "The scheduler lists no credential " + Words.quote(wanted)
                                    + "; name one as in \"account physics\"."
                            : Words.quote(wanted) + " could be "
                                    + Words.oneLine(
                                            found.stream().map(Ref::words).collect(Collectors.joining(" or ")))
                                    + "; say which.");
        }
        return found.getFirst();
    }

    /** One that is only mentioned has nothing but its name. */
    Credential get(Ref ref) {
        return all.get(ref) instanceof Credential one
                ? one
                : new Credential(ref.kind(), ref.name(), List.of(), Map.of());
    }

    List<Credential> of(String kind) {
        return all.values().stream().filter(one -> one.kind().equals(kind)).toList();
    }

    boolean has(Ref ref) {
        return all.containsKey(ref);
    }

    List<Gate> gates() {
        return gates;
    }

    /** Those that directly belong to it. */
    List<Credential> membersOf(Ref ref) {
        return members.getOrDefault(ref, List.of());
    }

    /** What it directly belongs to. A QoS or a queue is used, which follows from its seats. */
    List<Ref> above(Credential one) {
        Stream<Ref> anyones = !one.kind().equals(Credential.USER)
                ? Stream.empty()
                : open.stream()
                        .filter(account -> Collections.disjoint(
                                Words.items(account.settings().getOrDefault(Gate.DENIED_LISTS, "")), listsOf(one)))
                        .map(Credential::ref);
        return Stream.concat(named(one), anyones).distinct().toList();
    }

    static boolean isOpen(Credential account) {
        return ValueForm.YES.equals(account.settings().get(OPEN));
    }

    /** A department can stand where an access list is named. */
    Ref resolved(Ref ref) {
        Ref department = new Ref(DEPARTMENT, ref.name());
        return ref.kind().equals(Gate.ACCESS_LIST) && !all.containsKey(ref) && all.containsKey(department)
                ? department
                : ref;
    }

    /** Those that a user may charge, also through a list. */
    List<String> accountsOf(Credential user) {
        return above(user).stream()
                .flatMap(ref -> ref.kind().equals(Credential.ACCOUNT)
                        ? Stream.of(ref.name())
                        : reached(get(ref), Credential.ACCOUNT).stream())
                .distinct()
                .toList();
    }

    private boolean tellsMembers(Ref ref) {
        return all.get(resolved(ref)) instanceof Credential one
                && Words.items(one.settings().getOrDefault(CredentialSetting.MEMBERS.id(), "")).stream()
                        .noneMatch(member -> member.startsWith("@"));
    }

    private static List<String> listsOf(Credential user) {
        return Stream.concat(reached(user, Gate.ACCESS_LIST).stream(), reached(user, DEPARTMENT).stream())
                .toList();
    }

    private static Stream<Ref> named(Credential one) {
        return Stream.concat(
                one.parents().stream().map(name -> new Ref(Credential.ACCOUNT, name)),
                one.reaches().stream()
                        .filter(ref -> !ref.kind().equals(Credential.QOS)
                                && !ref.kind().equals(Credential.QUEUE)));
    }

    /** Whether it is a user's place in an account, with rights of its own, such as an association. */
    static boolean isPlace(Credential one) {
        return !one.parents().isEmpty() && one.kind().equals(ASSOCIATION);
    }

    /** One with no account comes last. */
    List<Seat> seatsOf(Credential one) {
        return seats.computeIfAbsent(one.ref(), key -> findSeats(one));
    }

    private List<Seat> findSeats(Credential one) {
        if (one.kind().equals(Credential.USER)) {
            List<Credential> places = one.reaches().stream()
                    .map(this::get)
                    .filter(Rights::isPlace)
                    .toList();
            if (!places.isEmpty()) {
                return places.stream()
                        .map(place -> seat(one, place, place.parents().getFirst()))
                        .toList();
            }
            List<Seat> found = new ArrayList<>();
            accountsOf(one).forEach(account -> found.add(seat(one, one, account)));
            if (found.isEmpty() || !one.settings().containsKey(CredentialSetting.DEFAULT_ACCOUNT.id())) {
                found.add(seat(one, one, null));
            }
            return found;
        }
        if (isPlace(one)) {
            return List.of(seat(
                    membersOf(one.ref()).stream().findFirst().orElse(null),
                    one,
                    one.parents().getFirst()));
        }
        return List.of(seat(null, one, one.kind().equals(Credential.ACCOUNT) ? one.name() : null));
    }

    private Seat seat(@Nullable Credential user, Credential holder, @Nullable String account) {
        List<String> line = account == null ? List.of() : lineage.upFrom(account);
        List<Credential> chain = new ArrayList<>(List.of(holder));
        line.forEach(name -> chain.add(get(new Ref(Credential.ACCOUNT, name))));
        Map<String, List<String>> has =
                new HashMap<>(Map.of(holder.kind().replace(DEPARTMENT, Gate.ACCESS_LIST), List.of(holder.name())));
        if (user != null) {
            has.put(Credential.USER, List.of(user.name()));
            has.put(Credential.GROUP, reached(user, Credential.GROUP));
            has.put(Gate.ACCESS_LIST, listsOf(user));
            reached(user, Credential.GROUP).stream()
                    .limit(1)
                    .forEach(name -> chain.add(get(new Ref(Credential.GROUP, name))));
        }
        if (user != null || account != null) {
            has.put(Credential.ACCOUNT, line.stream().limit(1).toList());
        }
        Seat.Grant qos = qosOf(chain, account);
        if (!qos.names().isEmpty()) {
            has.putIfAbsent(Credential.QOS, qos.names());
        }
        return new Seat(
                has,
                line.stream().skip(1).toList(),
                qos,
                queuesOf(chain),
                user != null && account == null && !accounts.isEmpty());
    }

    /** The nearest list holds, and those further up do not add to it. */
    private Seat.Grant qosOf(List<Credential> chain, @Nullable String account) {
        Credential holder = chain.getFirst();
        Credential source = listing(chain, CredentialSetting.QOS_LIST);
        Credential within = account == null ? holder : get(new Ref(Credential.ACCOUNT, account));
        Credential giver = source == null || source.kind().equals(Credential.ACCOUNT) ? within : source;
        List<String> names = reached(isPlace(holder) ? holder : giver, Credential.QOS);
        boolean amended = !names.equals(reached(giver, Credential.QOS));
        return new Seat.Grant(
                names,
                amended ? holder.ref() : giver.ref(),
                amended
                        ? listedOn(holder)
                        : source == null
                                ? "given where none is listed"
                                : source.equals(giver)
                                        ? listedOn(source)
                                        : "inherited from " + source.ref().words());
    }

    private static Seat.@Nullable Grant queuesOf(List<Credential> chain) {
        Credential holder = chain.getFirst();
        if (isPlace(holder) && !reached(holder, Credential.QUEUE).isEmpty()) {
            return new Seat.Grant(
                    reached(holder, Credential.QUEUE),
                    holder.ref(),
                    "by " + holder.ref().words());
        }
        Credential source = listing(chain, CredentialSetting.QUEUE_LIST);
        return source == null
                ? null
                : new Seat.Grant(
                        Words.items(source.settings().getOrDefault(CredentialSetting.QUEUE_LIST.id(), "")),
                        source.ref(),
                        listedOn(source));
    }

    private static @Nullable Credential listing(List<Credential> chain, Setting list) {
        String id = list.id();
        return chain.stream()
                .filter(one -> !one.settings().getOrDefault(id, "").isEmpty())
                .findFirst()
                .orElse(null);
    }

    private static String listedOn(Credential one) {
        return "listed on " + one.ref().words();
    }

    private static List<String> reached(Credential one, String kind) {
        return one.reaches().stream()
                .filter(ref -> ref.kind().equals(kind))
                .map(Ref::name)
                .toList();
    }
}
