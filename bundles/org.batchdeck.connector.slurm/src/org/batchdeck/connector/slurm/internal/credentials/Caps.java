package org.batchdeck.connector.slurm.internal.credentials;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.slurm.internal.credentials.Script.Phase;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * Plans an account's cap. Only "safe" enforcement spares running jobs. An association's usage decays unless the whole cluster's
 * does not; so elsewhere the cap is a QoS with NoDecay, which is all that the account's jobs may have.
 */
record Caps(Draft draft) {
    private static final Field LIMIT = LimitFields.TOTAL_CORE_TIME;

    void plan(String account, @Nullable Long coreSeconds) {
        new Memberships(draft).requireAccount(account);
        Optional<CapQos> held = draft.roster.cap(account);
        if (coreSeconds == null) {
            if (held.isPresent()) {
                lift(held.get());
            } else {
                Refusal.when(draft.slurm.forgetsUsage(), "It has no cap.");
                set(account, Map.of(LIMIT.id(), ""));
            }
            return;
        }
        boolean byQos = held.isPresent() || draft.slurm.forgetsUsage();
        Refusal.when(
                !draft.slurm.countsUsage(),
                "Slurm counts usage only with PriorityType=priority/multifactor; set that in slurm.conf.");
        Refusal.when(
                !draft.slurm.enforces("safe"),
                "Slurm would kill running jobs at the cap, or ignore it; add \"safe\" to AccountingStorageEnforce in slurm.conf and restart the controller.");
        Refusal.when(
                byQos && !draft.slurm.enforces("qos"),
                "Jobs could avoid the cap's QoS; add \"qos\" to AccountingStorageEnforce in slurm.conf and restart the controller.");
        requireNoOverride(account, byQos);
        // Rounded down, so that no more than the budget is spent.
        long seconds = Math.max(0, coreSeconds) / 60 * 60;
        if (!byQos) {
            onAssociation(account, seconds);
        } else if (held.isPresent()) {
            requireNoOtherQos(account);
            count(held.get(), Map.of(LIMIT.id(), Long.toString(seconds)));
        } else {
            bind(account, seconds);
        }
    }

    /** Slurm heeds only the first such limit of a job's partition, QoS and association. */
    private void requireNoOverride(String account, boolean byQos) {
        Set<String> usable = byQos ? Set.of() : usable(account);
        draft.roster.qos.forEach((name, values) -> Refusal.when(
                values.containsKey(LIMIT.id())
                        && (usable.contains(name)
                                || !draft.lookups.partitionsWith("QoS", name).isEmpty()),
                "The total core time of QoS " + name + " would overrule the cap; remove it first."));
    }

    private void onAssociation(String account, long seconds) {
        Credential holder = new Credential(Credential.ACCOUNT, account, List.of(), Map.of());
        Double used = new Usage(draft.slurm, List.of(holder)).of(holder.ref(), LIMIT.option(), LIMIT.resource());
        Refusal.when(
                used == null && draft.slurm.setting("PrivateData").contains("usage"),
                "Slurm does not show this user what the account has used.");
        usable(account).stream()
                .filter(name ->
                        !Fields.COST.same(Fields.of(draft.roster.qos.getOrDefault(name, Map.of()), Fields.COST), ""))
                .forEach(name -> draft.warnOf("Use counts against the cap by the usage factor of these QoS", name));
        set(account, Map.of(LIMIT.id(), Long.toString(seconds + (used == null ? 0 : used.longValue() * 60))));
    }

    private void bind(String account, long seconds) {
        Roster roster = draft.roster;
        Refusal.when(account.equals(Accounting.ROOT), "The account root stands for the whole cluster.");
        roster.lineage(account)
                .forEach(above -> Refusal.when(
                        roster.cap(above).isPresent(),
                        "A job has only one QoS, so this cap would free it from that of account " + above + "."));
        requireNoOtherQos(account);
        CapQos cap = new CapQos(account, roster.account(account));
        Refusal.when(
                roster.qos.get(cap.name()) instanceof Map<String, String> taken
                        && (CapQos.of(cap.name(), taken).isEmpty() || draft.lookups.shared()),
                "There is a QoS " + cap.name() + " already; delete it if nothing uses it.");
        String base = usual(account);
        Map<String, String> like = roster.qos.getOrDefault(base, Map.of());
        Map<String, String> values = new HashMap<>();
        roster.qos.getOrDefault(cap.name(), Map.of()).keySet().forEach(id -> values.put(id, ""));
        values.putAll(like);
        values.putAll(Map.of(
                LIMIT.id(),
                Long.toString(seconds),
                Fields.COST.id(),
                "1",
                Fields.DESCRIPTION.id(),
                cap.description(),
                Fields.FLAGS.id(),
                Fields.joined(Words.items(Fields.of(like, Fields.FLAGS) + ",no-decay"))));
        draft.warn("The jobs of account " + account + " will have only the QoS " + cap.name() + " in place of "
                + Words.some(List.copyOf(usable(account))) + ". It is a copy of " + base
                + " with a usage factor of 1, whose limits count apart. It is charged at the rates of " + base
                + ", jobs that name another QoS are refused, and jobs that run now do not count.");
        Stream.of("AllowQos", "DenyQos")
                .forEach(list -> draft.lookups.partitionsWith(list, base).stream()
                        .filter(partition ->
                                !draft.lookups.partitionsWith(list, cap.name()).contains(partition))
                        .forEach(partition -> draft.warnOf(
                                "Add " + cap.name() + " to " + list + " of these partitions, which list " + base,
                                partition)));
        count(cap, values);
        List.copyOf(roster.qos.entrySet()).stream()
                .filter(other -> Fields.names(other.getValue(), Fields.PREEMPTS).contains(base))
                .forEach(other -> new QosEdits(draft)
                        .edit(
                                other.getKey(),
                                Map.of(
                                        Fields.PREEMPTS.id(),
                                        Fields.joined(Words.items(
                                                Fields.of(other.getValue(), Fields.PREEMPTS) + "," + cap.name()))),
                                account));
        set(
                account,
                Options.completed(
                        Map.of(Fields.QOS_LIST.id(), cap.name(), CredentialSetting.DEFAULT_QOS.id(), cap.name())));
        moveWaiting(account, cap.name());
    }

    private void count(CapQos cap, Map<String, String> values) {
        boolean exists = draft.roster.qos.containsKey(cap.name());
        new QosEdits(draft).edit(cap.name(), values, cap.account());
        // sacctmgr ignores all that is set along with RawUsage.
        draft.script.modify(
                Phase.SET, "qos", cap.name(), List.of(), exists ? List.of("RawUsage=0") : List.of(), cap.account());
    }

    private void lift(CapQos cap) {
        Map<String, String> earlier = new HashMap<>(cap.earlier());
        earlier.replaceAll((id, names) -> Fields.joined(Words.items(names).stream()
                .filter(draft.roster.qos::containsKey)
                .toList()));
        draft.roster.qos.put(
                cap.name(),
                Roster.merged(
                        draft.roster.qos.getOrDefault(cap.name(), Map.of()), Map.of(Fields.DESCRIPTION.id(), "")));
        set(cap.account(), earlier);
        moveWaiting(cap.account(), usual(cap.account()));
        if (draft.lookups.jobs().stream()
                .anyMatch(job -> cap.name().equals(job.credentials().qos()))) {
            new QosEdits(draft).edit(cap.name(), Map.of(LIMIT.id(), ""), cap.account(), Phase.FREE);
            draft.warnOf("These QoS stay, with no limit, since jobs still have them", cap.name());
        } else {
            draft.script.delete(Phase.REMOVE, "qos", cap.name(), List.of(), cap.account());
            draft.roster.qos.remove(cap.name());
        }
    }

    private void requireNoOtherQos(String account) {
        Roster roster = draft.roster;
        Predicate<Map<String, String>> chooses =
                values -> CapQos.REPLACED.stream().anyMatch(setting -> values.containsKey(setting.id()));
        List<String> others = roster.subtree(account).stream()
                .flatMap(name -> Stream.concat(
                        Stream.of(name).filter(one -> !one.equals(account) && chooses.test(roster.account(one))),
                        roster.ofAccount(name).stream()
                                .filter(one -> chooses.test(roster.associations.getOrDefault(one, Map.of())))
                                .map(Association::name)))
                .toList();
        Refusal.when(
                !others.isEmpty(),
                "Usage decays here, so the cap must be the only QoS of the account's jobs. Clear the QoS and default QoS of "
                        + Words.some(others) + ", or set PriorityDecayHalfLife=0 and PriorityUsageResetPeriod=NONE.");
    }

    /** A waiting job whose QoS is no longer allowed would never start. */
    private void moveWaiting(String account, String qos) {
        Set<String> accounts = new HashSet<>(draft.roster.subtree(account));
        Set<String> allowed = usable(account);
        List<Job> waiting = draft.lookups.jobs().stream()
                .filter(job -> job.state() == JobState.PENDING
                        && accounts.contains(job.credentials().account())
                        && !allowed.contains(job.credentials().qos()))
                .toList();
        if (!waiting.isEmpty()) {
            draft.warn("The waiting jobs of account " + account + " are moved to the QoS " + qos + ".");
            draft.lookups
                    .moving(waiting, qos)
                    .forEach(step -> draft.moves.add(new Plan.Step(step.call(), List.of(account))));
        }
    }

    private void set(String account, Map<String, String> values) {
        Map<String, String> old = draft.roster.account(account);
        Options.ofAssociation(draft, account, old, values)
                .set(draft, Phase.SET_ACCESS, "account", account, List.of(draft.here()), account);
        draft.roster.accounts.put(account, Roster.merged(old, values));
    }

    /** The QoS of a job that names none. */
    private String usual(String account) {
        return draft.roster.heritage(account).usualQos();
    }

    /** The QoS that any job of the account may have. */
    private Set<String> usable(String account) {
        Set<String> names = new TreeSet<>();
        for (String name : draft.roster.subtree(account)) {
            Heritage heritage = draft.roster.heritage(name);
            Stream.concat(
                            Stream.of(heritage),
                            draft.roster.ofAccount(name).stream()
                                    .map(one ->
                                            heritage.below("", draft.roster.associations.getOrDefault(one, Map.of()))))
                    .forEach(one -> one.qos().forEach(ref -> names.add(ref.name())));
        }
        return names;
    }
}
