package org.batchdeck.simulator.priority;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.QosSetting;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.simulator.Owner;
import org.jspecify.annotations.Nullable;

/** What the jobs of one user, group, account, queue and QoS have in common, looked up once. */
final class Party {
    static final int USER = 0;
    static final int GROUP = 1;
    static final int ACCOUNT = 2;
    static final int QUEUE = 3;
    static final int QOS = 4;
    /** Keeps the meters from overflowing. */
    private static final double HIGHEST_COST = 10_000;

    final Owner owner;
    final int queue;
    /** By the constants above. An account without one has that of the nearest above it. */
    final double[] priorities = new double[QOS + 1];

    final Target[] targets = new Target[QOS + 1];
    final long tier;
    final boolean nextToRun;
    final double waitWeight;
    final double waitTarget;
    final double expansionWeight;
    final double expansionTarget;
    final double cost;
    final double useCost;
    final Meter user;
    /** All that its jobs are charged to, but its seat's. */
    final Meter[] meters;

    /** Null until a stranger has joined the tree. */
    @Nullable
    Branch seat;

    Party(Owner owner, int queue, Community community, ShareTree tree, Usage usage) {
        this.owner = owner;
        this.queue = queue;
        seat = tree.seat(owner.user(), owner.account());
        List<Ref> accounts =
                tree.lineage(seat == null ? owner.account() : Objects.requireNonNullElse(tree.above(seat), ""));
        Ref qos = new Ref(Credential.QOS, owner.qos());
        Ref line = new Ref(
                Credential.QUEUE,
                queue < community.queues().size() ? community.queues().get(queue) : "");
        List<List<Ref>> chains = List.of(
                List.of(new Ref(Credential.USER, owner.user())),
                List.of(new Ref(Credential.GROUP, owner.group())),
                accounts,
                List.of(line),
                List.of(qos));
        List<Meter> charged = new ArrayList<>(List.of(usage.total()));
        for (int kind = USER; kind <= QOS; kind++) {
            List<Ref> chain = chains.get(kind);
            priorities[kind] = community.priority(nearest(chain, CredentialSetting.PRIORITY, community));
            targets[kind] = new Target(nearest(chain, CredentialSetting.SHARE, community), community, usage);
            for (Ref holder : chain) {
                charged.add(usage.meter(holder));
            }
        }
        meters = charged.toArray(new Meter[0]);
        user = usage.meter(chains.get(USER).getFirst());
        tier = (long) community.number(line, Community.TIER, 1);
        nextToRun =
                List.of(community.text(qos, QosSetting.FLAGS.id()).split(",")).contains("next-to-run");
        waitWeight = community.number(qos, QosSetting.WAIT_WEIGHT.id(), 0);
        waitTarget = community.number(qos, QosSetting.WAIT_TARGET.id(), 0);
        expansionWeight = community.number(qos, QosSetting.EXPANSION_WEIGHT.id(), 0);
        expansionTarget = community.number(qos, QosSetting.EXPANSION_TARGET.id(), 0);
        cost = Math.min(HIGHEST_COST, community.number(qos, QosSetting.COST.id(), 1));
        useCost = Math.min(HIGHEST_COST, community.number(qos, QosSetting.USE_COST.id(), cost));
    }

    private static Ref nearest(List<Ref> chain, Setting setting, Community community) {
        for (Ref holder : chain) {
            if (!community.text(holder, setting.id()).isEmpty()) {
                return holder;
            }
        }
        return chain.getFirst();
    }
}
