package org.batchdeck.connector.snapshot;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.policy.JobPriority;
import org.batchdeck.connector.policy.Policy;
import org.batchdeck.connector.policy.PolicyKind;
import org.batchdeck.connector.policy.Share;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.jspecify.annotations.Nullable;

/**
 * A saved snapshot's policy, fair shares and priorities.
 *
 * @param driver the id of the one that describes and models the settings
 * @param plain the ids of the settings that cannot hold a name
 * @param terms each once, since most recur from job to job
 */
public record SavedPolicy(
        String driver,
        List<String> plain,
        Reading<Policy> policy,
        Reading<List<Share>> shares,
        Reading<List<Ranked>> priorities,
        List<JobPriority.Term> terms) {

    private static final Set<ValueForm> NAMING =
            Set.of(ValueForm.TEXT, ValueForm.LINE, ValueForm.PATH, ValueForm.NAME, ValueForm.NAMES, ValueForm.HOSTS);

    /** A {@link JobPriority}, with its terms by their places in the list. */
    public record Ranked(String job, @Nullable String queue, double total, List<Integer> terms) {}

    /** Jackson reports this as damage. */
    public SavedPolicy {
        SavedSnapshot.requireAll(driver, plain, policy, shares, priorities, terms);
        SavedSnapshot.requireAll(policy.time(), shares.time(), priorities.time());
        if (policy.value() instanceof Policy it) {
            SavedSnapshot.requireAll(it.settings(), it.things());
            SavedSnapshot.requireAll(it.settings().values().toArray());
            it.things()
                    .values()
                    .forEach(all ->
                            all.forEach(one -> SavedSnapshot.requireAll(one.name(), one.values(), one.inherited())));
        }
        for (Share one : Objects.requireNonNullElse(shares.value(), List.<Share>of())) {
            SavedSnapshot.requireAll(one.holder().kind(), one.holder().name(), one.windows());
        }
        terms.forEach(one -> SavedSnapshot.requireAll(one.component(), one.name(), one.own(), one.ofComponent()));
        for (Ranked one : Objects.requireNonNullElse(priorities.value(), List.<Ranked>of())) {
            SavedSnapshot.requireAll(one.job);
            one.terms.forEach(place -> Objects.checkIndex(place, terms.size()));
        }
    }

    public static SavedPolicy none(Instant time) {
        String why = "This snapshot has no policy.";
        return new SavedPolicy(
                "",
                List.of(),
                Reading.failed(why, time),
                Reading.failed(why, time),
                Reading.failed(why, time),
                List.of());
    }

    static SavedPolicy of(Cluster cluster, Snapshot now, Instant time) {
        SavedPolicy none = none(time);
        Map<JobPriority.Term, Integer> places = new LinkedHashMap<>();
        Reading<List<Ranked>> ranked = now.reading(Part.PRIORITIES)
                .map(reading -> reading.map(all -> all.stream()
                        .map(one -> new Ranked(
                                one.job(),
                                one.queue(),
                                one.total(),
                                one.terms().stream()
                                        .map(term -> places.computeIfAbsent(term, key -> places.size()))
                                        .toList()))
                        .toList()))
                .orElse(none.priorities);
        return new SavedPolicy(
                Frozen.presentOf(cluster)
                        .driver()
                        .map(it -> it instanceof SnapshotDriver saved ? saved.originId() : it.id())
                        .orElse(""),
                Schema.of(cluster, PolicyKind.POLICY.id()).stream()
                        .flatMap(schema -> schema.settings().stream())
                        .filter(setting ->
                                !NAMING.contains(setting.description().form()))
                        .map(Setting::id)
                        .toList(),
                now.reading(Part.POLICY).orElse(none.policy),
                now.reading(Part.SHARES).orElse(none.shares),
                ranked,
                List.copyOf(places.keySet()));
    }

    Reading<List<JobPriority>> unpacked() {
        return priorities.map(all -> all.stream()
                .map(one -> new JobPriority(
                        one.job,
                        one.queue,
                        one.total,
                        one.terms.stream().map(terms::get).toList()))
                .toList());
    }
}
