package org.batchdeck.organization.internal.credential;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.limit.JobIndex;
import org.batchdeck.connector.limit.LimitUse;
import org.batchdeck.connector.limit.Lineage;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.QueueSetting;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** Everything that one snapshot tells of the credentials: those that are listed or that jobs mention, their use and limits. */
final class Directory {
    static final Set<Part<?>> PARTS = Set.of(Part.CREDENTIALS, Part.LIMITS, Part.QUEUES, Part.JOBS);

    private static final List<String> ORDER =
            List.of(Credential.ACCOUNT, Credential.USER, Credential.GROUP, Credential.QUEUE, Credential.QOS);
    private static final Map<QueueSetting, CredentialSetting> QUEUE_LISTS = Map.of(
            QueueSetting.USERS,
            CredentialSetting.MEMBERS,
            QueueSetting.ACCOUNTS,
            CredentialSetting.ACCOUNT_LIST,
            QueueSetting.QOS,
            CredentialSetting.QOS_LIST);

    private final Map<Ref, Credential> all = new LinkedHashMap<>();
    private final Set<Ref> unlisted = new HashSet<>();
    private final Map<Ref, List<Credential>> members = new HashMap<>();
    private final Map<Ref, List<LimitUse>> borne = new HashMap<>();
    private final Map<Ref, Integer> userCounts = new HashMap<>();
    private final Map<String, Notes> notes = new HashMap<>();
    private final Function<String, Notes> reader;
    private final List<LimitUse> limits;
    private final Lineage lineage;
    private final @Nullable JobIndex jobs;

    /** @param reader gives the notes of a kind */
    Directory(Snapshot snapshot, Function<String, Notes> reader) {
        this.reader = reader;
        // Without its accounting database a scheduler still has users with jobs.
        List<Credential> listed = snapshot.find(Part.JOBS).isEmpty()
                ? snapshot.get(Part.CREDENTIALS)
                : snapshot.find(Part.CREDENTIALS).orElse(List.of());
        lineage = new Lineage(listed);
        JobIndex index = snapshot.find(Part.JOBS)
                .map(found -> new JobIndex(found, lineage))
                .orElse(null);
        jobs = index;
        listed.forEach(one -> all.putIfAbsent(one.ref(), one));
        snapshot.find(Part.QUEUES)
                .orElse(List.of())
                .forEach(queue -> all.putIfAbsent(
                        new Ref(Credential.QUEUE, queue.name()),
                        new Credential(Credential.QUEUE, queue.name(), List.of(), queue.settings())));
        if (index != null) {
            index.mentioned().stream()
                    .filter(ref -> !all.containsKey(ref) && !ref.kind().equals(Credential.QUEUE))
                    .forEach(unlisted::add);
        }
        // Its notes must not go out of sight when its last job ends.
        ORDER.stream()
                .filter(kind -> !kind.equals(Credential.QUEUE))
                .flatMap(kind -> notesOf(kind).byName().keySet().stream().map(name -> new Ref(kind, name)))
                .filter(ref -> !all.containsKey(ref))
                .forEach(unlisted::add);
        unlisted.forEach(ref -> all.put(ref, mentioned(ref, index == null ? List.of() : index.of(ref))));
        for (Credential one : all.values()) {
            above(one)
                    .forEach(ref -> members.computeIfAbsent(ref, key -> new ArrayList<>())
                            .add(one));
            if (one.kind().equals(Credential.USER)) {
                count(one);
            }
        }
        limits = snapshot.find(Part.LIMITS).orElse(List.of()).stream()
                .flatMap(limit -> LimitUse.of(limit, index).stream())
                .toList();
        limits.forEach(use -> use.bearers()
                .forEach(ref ->
                        borne.computeIfAbsent(ref, key -> new ArrayList<>()).add(use)));
    }

    static Directory of(Snapshot snapshot, Documents documents, Cluster cluster) {
        return new Directory(
                snapshot, kind -> Notes.document(documents, cluster, kind).read());
    }

    /** By kind, and then by name. */
    List<Credential> credentials() {
        Map<String, List<Credential>> byKind = all.values().stream()
                .collect(
                        Collectors.groupingBy(Credential::kind, TreeMap::new, Collectors.toCollection(ArrayList::new)));
        byKind.values().forEach(alike -> alike.sort((one, other) -> NaturalOrder.compare(one.name(), other.name())));
        return Stream.concat(ORDER.stream(), byKind.keySet().stream())
                .distinct()
                .flatMap(kind -> byKind.getOrDefault(kind, List.of()).stream())
                .toList();
    }

    /** @throws Fault when there is none */
    Credential get(Ref ref) {
        return find(ref).orElseThrow(() -> Fault.failed("There is no " + Words.oneLine(ref.words()) + "."));
    }

    Optional<Credential> find(Ref ref) {
        return Optional.ofNullable(all.get(ref));
    }

    /** Those that directly belong to it, or may use it. */
    List<Credential> membersOf(Ref ref) {
        return members.getOrDefault(ref, List.of());
    }

    Lineage lineage() {
        return lineage;
    }

    List<LimitUse> limits() {
        return limits;
    }

    /** Its own, and those of the accounts above it, which stop its jobs as well. */
    List<LimitUse> limitsOn(Credential one) {
        Stream<LimitUse> shared = one.parents().stream()
                .flatMap(parent -> lineage.upFrom(parent).stream())
                .flatMap(account -> own(new Ref(Credential.ACCOUNT, account)).stream())
                .filter(use -> use.subject() == null || !use.subject().kind().equals(Credential.USER));
        return Stream.concat(own(one.ref()).stream(), shared).distinct().toList();
    }

    /** Empty when that cannot be told. */
    Optional<List<Job>> jobsOf(Credential one) {
        JobIndex index = jobs;
        if (index == null) {
            return Optional.empty();
        }
        if (userOf(one).filter(user -> index.of(user).isEmpty()).isPresent()) {
            return Optional.of(List.of());
        }
        Optional<List<Job>> covered = coverOf(one).map(index::covered);
        // A user's place in an account has none of that user's jobs in the accounts below.
        return userOf(one).isEmpty()
                ? covered
                : covered.map(found -> found.stream()
                        .filter(job -> one.parents()
                                .getFirst()
                                .equals(job.credentials().account()))
                        .toList());
    }

    /** What its jobs have, in the manner of {@link Limit#covers}; empty where jobs do not tell. */
    private Optional<List<Ref>> coverOf(Credential one) {
        if (JobIndex.tells(one.kind())) {
            return Optional.of(List.of(one.ref()));
        }
        List<Ref> cover = new ArrayList<>(usersOf(one));
        if (userOf(one).isPresent()) {
            cover.add(new Ref(Credential.ACCOUNT, one.parents().getFirst()));
            cover.addAll(queuesOf(one));
        }
        return cover.isEmpty() ? Optional.empty() : Optional.of(cover);
    }

    private List<Ref> usersOf(Credential one) {
        return membersOf(one.ref()).stream()
                .filter(member -> member.kind().equals(Credential.USER))
                .map(Credential::ref)
                .toList();
    }

    private static List<Ref> queuesOf(Credential one) {
        return one.reaches().stream()
                .filter(ref -> ref.kind().equals(Credential.QUEUE))
                .toList();
    }

    /** The user whose place in an account this is, such as an association's. */
    Optional<Ref> userOf(Credential one) {
        List<Credential> its = JobIndex.tells(one.kind()) || one.parents().isEmpty() ? List.of() : membersOf(one.ref());
        return its.size() == 1 && its.getFirst().kind().equals(Credential.USER)
                ? Optional.of(its.getFirst().ref())
                : Optional.empty();
    }

    /** What holds for a user in one account: its own values, and those of its place there if the scheduler has such. */
    Map<String, String> valuesWithin(Credential user, String account) {
        for (Ref ref : user.reaches()) {
            Credential place = JobIndex.tells(ref.kind()) ? null : all.get(ref);
            if (place != null
                    && place.parents().contains(account)
                    && queuesOf(place).isEmpty()) {
                Map<String, String> values = new HashMap<>(valuesOf(user));
                values.putAll(valuesOf(place));
                return values;
            }
        }
        return valuesOf(user);
    }

    /** The filter that picks its jobs from the dataset {@code jobs}. */
    Optional<String> jobFilterOf(Credential one) {
        return coverOf(one)
                .map(cover -> cover.stream()
                        .collect(Collectors.groupingBy(
                                Ref::kind, TreeMap::new, Collectors.mapping(Ref::name, Collectors.toList())))
                        .entrySet()
                        .stream()
                        .map(entry -> Filter.term(
                                entry.getKey(),
                                entry.getKey().equals(Credential.ACCOUNT)
                                                && userOf(one).isEmpty()
                                        ? withThoseBelow(entry.getValue())
                                        : entry.getValue()))
                        .collect(Collectors.joining(" ")));
    }

    /** These accounts, and all under them. */
    List<String> withThoseBelow(List<String> accounts) {
        return Stream.concat(
                        accounts.stream(),
                        all.keySet().stream()
                                .filter(ref -> ref.kind().equals(Credential.ACCOUNT))
                                .map(Ref::name)
                                .filter(name -> !Collections.disjoint(lineage.upFrom(name), accounts)))
                .distinct()
                .toList();
    }

    CredentialRow row(Credential one) {
        return row(one.ref().words(), one);
    }

    CredentialRow row(String label, Credential one) {
        return row(label, one, valuesOf(one), jobsOf(one).map(Use::of).orElse(Use.UNKNOWN), own(one.ref()));
    }

    /** A user with only its use of one account, and the limits that hold there. */
    CredentialRow rowWithin(String label, Credential user, String account) {
        Ref within = new Ref(Credential.ACCOUNT, account);
        Use use = jobs == null
                ? Use.UNKNOWN
                : Use.of(jobs.of(user.ref()).stream()
                        .filter(job -> account.equals(job.credentials().account()))
                        .toList());
        return row(
                label,
                user,
                valuesWithin(user, account),
                use,
                own(user.ref()).stream()
                        .filter(one -> one.limit().covers().stream()
                                        .noneMatch(ref -> ref.kind().equals(Credential.ACCOUNT))
                                || one.limit().covers().contains(within))
                        .toList());
    }

    private CredentialRow row(
            String label, Credential one, Map<String, String> values, Use use, List<LimitUse> bounds) {
        LimitUse nearest = null;
        double fullest = -1;
        for (LimitUse bound : bounds) {
            if (bound.fullness() instanceof Double fullness && fullness > fullest) {
                fullest = fullness;
                nearest = bound;
            }
        }
        Integer users = userCounts.get(one.ref());
        if (unlisted.contains(one.ref())) {
            // Its jobs name only some of its members.
            users = null;
        } else if (users == null
                && (one.kind().equals(Credential.ACCOUNT) || one.kind().equals(Credential.GROUP))) {
            users = 0;
        }
        return new CredentialRow(
                label,
                one,
                !unlisted.contains(one.ref()),
                notesOf(one.kind()).of(one.name()),
                values,
                users,
                use,
                nearest,
                null);
    }

    /** One may use a queue or a QoS through an account too, so those have no count. */
    private void count(Credential user) {
        Set<Ref> in = new HashSet<>(user.reaches());
        in.removeIf(ref -> ref.kind().equals(Credential.QUEUE) || ref.kind().equals(Credential.QOS));
        user.parents()
                .forEach(parent ->
                        lineage.upFrom(parent).forEach(account -> in.add(new Ref(Credential.ACCOUNT, account))));
        in.forEach(ref -> userCounts.merge(ref, 1, Integer::sum));
    }

    private List<LimitUse> own(Ref ref) {
        return borne.getOrDefault(ref, List.of());
    }

    private Notes notesOf(String kind) {
        return notes.computeIfAbsent(kind, reader);
    }

    /** What holds for it, wherever that is from. */
    Map<String, String> valuesOf(Credential one) {
        Map<String, String> kept = notesOf(one.kind()).of(one.name());
        boolean queue = one.kind().equals(Credential.QUEUE);
        if (kept.isEmpty() && one.inherited().isEmpty() && !queue) {
            return one.settings();
        }
        Map<String, String> values = new HashMap<>(kept);
        one.inherited().forEach((id, inherited) -> values.put(id, inherited.value()));
        values.putAll(one.settings());
        if (queue) {
            QUEUE_LISTS.forEach((own, common) -> values.put(common.id(), values.getOrDefault(own.id(), "")));
        }
        return values;
    }

    private static Set<Ref> above(Credential one) {
        Set<Ref> refs = new HashSet<>(one.reaches());
        one.parents().forEach(name -> refs.add(new Ref(Credential.ACCOUNT, name)));
        return refs;
    }

    /** A user that only jobs mention belongs where those jobs are. */
    private static Credential mentioned(Ref ref, List<Job> jobs) {
        List<Credentials> seen = ref.kind().equals(Credential.USER)
                ? jobs.stream().map(Job::credentials).distinct().toList()
                : List.of();
        return new Credential(
                ref.kind(),
                ref.name(),
                seen.stream()
                        .flatMap(who -> Stream.ofNullable(who.account()))
                        .distinct()
                        .toList(),
                seen.stream()
                        .flatMap(who -> Stream.ofNullable(who.group()))
                        .distinct()
                        .map(group -> new Ref(Credential.GROUP, group))
                        .toList(),
                Map.of(),
                Map.of());
    }
}
