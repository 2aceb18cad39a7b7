package org.batchdeck.connector.limit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Job;

/** The jobs that have not ended, by each credential that they count for. An account has those of the accounts below it. */
public final class JobIndex {
    private static final List<String> PLAIN = List.of(Credential.USER, Credential.GROUP, Credential.QOS);

    private final Lineage lineage;
    private final List<Job> all;
    private final Map<Ref, List<Job>> byRef = new HashMap<>();

    public JobIndex(List<Job> jobs, Lineage lineage) {
        this.lineage = lineage;
        all = jobs.stream().filter(job -> !job.state().ended()).toList();
        Map<Credentials, List<Ref>> known = new HashMap<>();
        for (Job job : all) {
            for (Ref ref : known.computeIfAbsent(job.credentials(), who -> refsOf(job))) {
                byRef.computeIfAbsent(ref, key -> new ArrayList<>()).add(job);
            }
        }
    }

    public Set<Ref> mentioned() {
        return byRef.keySet();
    }

    public List<Job> of(Ref ref) {
        return byRef.getOrDefault(ref, List.of());
    }

    /** The jobs that have one of each kind that is named, as {@link Limit#covers} says. */
    public List<Job> covered(List<Ref> covers) {
        if (covers.size() < 2) {
            return covers.isEmpty() ? all : of(covers.getFirst());
        }
        if (lacksJobs(covers)) {
            return List.of();
        }
        Collection<List<Ref>> kinds =
                covers.stream().collect(Collectors.groupingBy(Ref::kind)).values();
        List<Ref> rarest = Collections.min(
                kinds,
                Comparator.comparingInt(
                        refs -> refs.stream().mapToInt(ref -> of(ref).size()).sum()));
        Set<String> seen = new HashSet<>();
        return rarest.stream()
                .flatMap(ref -> of(ref).stream())
                .filter(job -> seen.add(job.id()))
                .filter(job -> {
                    List<Ref> its = refsOf(job);
                    return kinds.size() == 1 || kinds.stream().noneMatch(refs -> Collections.disjoint(refs, its));
                })
                .toList();
    }

    /** Whether a job says which it has of this kind. */
    public static boolean tells(String kind) {
        return PLAIN.contains(kind) || kind.equals(Credential.ACCOUNT) || kind.equals(Credential.QUEUE);
    }

    /** Whether none of its first kind has any, as holds for most users at any moment. */
    private boolean lacksJobs(List<Ref> covers) {
        for (Ref ref : covers) {
            if (ref.kind().equals(covers.getFirst().kind()) && byRef.containsKey(ref)) {
                return false;
            }
        }
        return true;
    }

    private List<Ref> refsOf(Job job) {
        List<Ref> refs = new ArrayList<>();
        for (String kind : PLAIN) {
            if (job.credentials().of(kind) instanceof String name) {
                refs.add(new Ref(kind, name));
            }
        }
        job.queues().forEach(queue -> refs.add(new Ref(Credential.QUEUE, queue)));
        if (job.credentials().account() instanceof String account) {
            lineage.upFrom(account).forEach(name -> refs.add(new Ref(Credential.ACCOUNT, name)));
        }
        return refs;
    }
}
