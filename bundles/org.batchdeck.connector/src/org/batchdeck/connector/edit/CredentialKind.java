package org.batchdeck.connector.edit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Earlier;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;

/**
 * One kind of {@link Credential}, such as the accounts.
 *
 * @param id its {@link Credential#kind}
 */
public record CredentialKind(String id) implements EntityKind {
    public static final CredentialKind USER = new CredentialKind(Credential.USER);
    public static final CredentialKind GROUP = new CredentialKind(Credential.GROUP);
    public static final CredentialKind ACCOUNT = new CredentialKind(Credential.ACCOUNT);
    public static final CredentialKind QOS = new CredentialKind(Credential.QOS);

    /** What Batchdeck keeps of any credential, where the scheduler does not. */
    public static final List<CredentialSetting> KEEPABLE = List.of(
            CredentialSetting.MAIL,
            CredentialSetting.COMMENT,
            CredentialSetting.CREDITS,
            CredentialSetting.NO_STATISTICS);

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.CREDENTIALS);
    }

    @Override
    public List<Entity> entities(Snapshot snapshot) {
        return snapshot.get(Part.CREDENTIALS).stream()
                .filter(one -> one.kind().equals(id))
                .map(one -> new Entity(one.name(), one.settings(), one.inherited()))
                .toList();
    }

    @Override
    public Set<String> mentioned(Cluster cluster) {
        return cluster.snapshot(Set.of(Part.JOBS)).find(Part.JOBS).orElse(List.of()).stream()
                .flatMap(job -> Stream.ofNullable(job.credentials().of(id)))
                .collect(Collectors.toSet());
    }

    @Override
    public Set<Part<?>> partsFor(EditAction edit) {
        return edit.verb() == EditAction.Verb.DELETE ? Set.of(Part.CREDENTIALS, Part.JOBS) : parts();
    }

    @Override
    public List<String> warnings(EditAction edit, Snapshot before) {
        return warnings(edit, before, Earlier.NOTHING);
    }

    @Override
    public List<String> warnings(EditAction edit, Snapshot before, Earlier earlier) {
        if (edit.verb() != EditAction.Verb.DELETE) {
            return List.of();
        }
        Set<String> names = new HashSet<>(edit.items());
        List<String> jobs = jobsOf(edit, before);
        Set<Credential.Ref> gone = leaving(names, before.get(Part.CREDENTIALS), earlier);
        List<String> children = before.get(Part.CREDENTIALS).stream()
                .filter(one -> !gone.contains(one.ref()))
                .filter(one -> (equals(ACCOUNT) && one.parents().stream().anyMatch(names::contains))
                        || one.reaches().stream().anyMatch(ref -> ref.kind().equals(id) && names.contains(ref.name())))
                .map(one -> one.ref().words())
                .toList();
        List<String> warnings = new ArrayList<>();
        if (!jobs.isEmpty()) {
            warnings.add("What is deleted has " + Words.count(jobs.size(), "job") + ", which may be lost: "
                    + Words.some(jobs) + ".");
        }
        if (!children.isEmpty()) {
            warnings.add("These belong to what is deleted, or use it: " + Words.some(children) + ".");
        }
        return warnings;
    }

    @Override
    public boolean isGrave(EditAction edit, Snapshot before) {
        return edit.verb() == EditAction.Verb.DELETE && !jobsOf(edit, before).isEmpty();
    }

    /** Those that earlier actions delete, or take out of these accounts. A user and the user's places there leave together. */
    private Set<Credential.Ref> leaving(Set<String> names, List<Credential> all, Earlier earlier) {
        Set<Credential.Ref> gone = new HashSet<>();
        for (Action action : earlier.actions()) {
            if (action instanceof EditAction edit
                    && (edit.verb() == EditAction.Verb.DELETE
                            || (equals(ACCOUNT)
                                    && edit.value(CredentialSetting.ACCOUNT_LIST)
                                            .filter(list -> Collections.disjoint(Words.items(list), names))
                                            .isPresent()))) {
                edit.items()
                        .forEach(name ->
                                gone.add(new Credential.Ref(edit.schema().kind().id(), name)));
            }
        }
        if (equals(ACCOUNT) && !gone.isEmpty()) {
            Set<Credential.Ref> within = all.stream()
                    .filter(one -> !Collections.disjoint(one.parents(), names))
                    .map(Credential::ref)
                    .collect(Collectors.toSet());
            all.stream().filter(one -> one.kind().equals(Credential.USER)).forEach(user -> {
                List<Credential.Ref> places =
                        user.reaches().stream().filter(within::contains).toList();
                if (gone.contains(user.ref()) || (!places.isEmpty() && gone.containsAll(places))) {
                    gone.add(user.ref());
                    gone.addAll(places);
                }
            });
        }
        return gone;
    }

    private List<String> jobsOf(EditAction edit, Snapshot before) {
        Set<String> names = new HashSet<>(edit.items());
        return before.get(Part.JOBS).stream()
                .filter(job ->
                        !job.state().ended() && names.contains(job.credentials().of(id)))
                .map(Job::id)
                .toList();
    }
}
