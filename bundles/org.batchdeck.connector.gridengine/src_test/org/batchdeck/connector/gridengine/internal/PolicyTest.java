package org.batchdeck.connector.gridengine.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.change.Earlier;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.gridengine.internal.policy.Policies;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.policy.JobPriority;
import org.batchdeck.connector.policy.Policy;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.policy.Share;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Output;
import org.junit.jupiter.api.Test;

class PolicyTest {
    private static final String TREE =
            "id=0\nname=Root\nshares=1\nchildnodes=1,\\\n  3\nid=1\nname=bio\nshares=3\nchildnodes=2\nid=2\nname=ann\nshares=5\nchildnodes=NONE\nid=3\nname=default\nshares=1\nchildnodes=NONE";
    private final Scripted cluster = new Scripted()
            .answer("-sstree", TREE)
            .answer("-sprjl", "bio")
            .answer("-spl", "")
            .answer("-shgrpl", "")
            .answer("qconf -sc", "slots s INT <= YES YES 1 1000\ngpu g INT <= YES JOB 0 50")
            .answer("-sconf global", "max_jobs 0")
            .answer(
                    "-ssconf",
                    "weight_ticket 0.5\nweight_urgency 0.25\nweight_priority 0\nweight_deadline 0\nweight_waiting_time 0.5\nhalftime 24\nmaxujobs 9\nschedule_interval 0:0:20\nload_formula slots\nusage_weight_list wallclock=1,cpu=0.5");

    @Test
    void withoutTheMonitorTargetsAreKnownAndUsageIsNot() {
        assertThat(cluster.read(Part.SHARES).get(Part.SHARES))
                .extracting(one -> one.holder().words(), Share::account, Share::target, Share::usage)
                .containsExactly(
                        tuple("account bio", null, 0.75, null),
                        tuple("user ann", "bio", 0.75, null),
                        tuple("share-node /default", null, 0.25, null));
    }

    @Test
    void anEditOfTheTreeChangesTheSharesThatAReplayGets() {
        Policy policy = cluster.read(Part.POLICY).get(Part.POLICY);
        List<Share> present = cluster.read(Part.SHARES).get(Part.SHARES);
        List<Entity> nodes = new ArrayList<>(policy.things().get("share-node"));
        nodes.set(0, new Entity("/bio", Map.of("shares", "9", "below", "ann=1,ben=2")));
        assertThat(new GridEngineDriver().shares(present, policy, policy)).isEqualTo(present);
        assertThat(new GridEngineDriver()
                        .shares(present, policy, new Policy(policy.settings(), Map.of("share-node", nodes))))
                .extracting(one -> one.holder().words(), Share::shares, Share::target)
                .containsExactly(
                        tuple("account bio", 9.0, 0.9),
                        tuple("user ann", 1.0, 0.3),
                        tuple("user ben", 2.0, 0.6),
                        tuple("share-node /default", 1.0, 0.1));
    }

    @Test
    void aScaledValueIsDividedAmongItsSourcesOrIsABase() {
        cluster.listing(
                "-urg",
                Scripted.row(
                        1,
                        "qw",
                        1,
                        "<JAT_prio>0.45</JAT_prio><JAT_ntix>0.5</JAT_ntix><JB_nurg>0.8</JB_nurg><JB_rrcontr>3000</JB_rrcontr><JB_wtcontr>1000</JB_wtcontr>"),
                Scripted.row(2, "hqw", 1, ""));
        List<JobPriority> jobs = cluster.read(Part.PRIORITIES).get(Part.PRIORITIES);
        assertThat(jobs).hasSize(1);
        assertThat(jobs.getFirst().terms())
                .filteredOn(term -> term.points() > 0)
                .extracting(
                        JobPriority.Term::name,
                        term -> (float) term.points(),
                        term -> term.ofComponent().weight())
                .containsExactly(
                        tuple("Resources", 0.15f, "weight-urgency"),
                        tuple("Waiting time", 0.05f, "weight-urgency"),
                        tuple("Base tickets", 0.25f, "weight-ticket"));
    }

    @Test
    void theModelFollowsAnEditAndNamesWhatItLacks() {
        Policy policy = cluster.read(Part.POLICY).get(Part.POLICY);
        PolicyModel urgent = new GridEngineDriver().model(policy);
        assertThat(urgent.values())
                .containsAllEntriesOf(Map.of(
                        "priority",
                        "moab",
                        "cores-weight",
                        "100000",
                        "queue-time-weight",
                        "3000",
                        "reservation-policy",
                        "never",
                        "scheduling-interval",
                        "20",
                        "node-allocation",
                        "least-free"));
        assertThat(urgent.unmodelled())
                .containsExactly(
                        "urgency of gpu=50",
                        "weight_ticket=0.5 (for override tickets)",
                        "maxujobs=9",
                        "max_aj_instances=2000");
        PolicyModel shared =
                new GridEngineDriver().model(policy.with(Map.of("weight-tickets-share", "10", "max-reservation", "4")));
        assertThat(shared.values())
                .containsAllEntriesOf(Map.of(
                        "priority",
                        "multifactor",
                        "multifactor-fair-share",
                        "50000",
                        "fair-share-half-life",
                        "86400",
                        "reservation-depth",
                        "4"));
        assertThat(shared.unmodelled())
                .contains("compensation_factor=5", "max_reservation=4 (taken as if every job had -R y)");
    }

    @Test
    void anEditKeepsOtherUsageWeightsAndRefusesWhatWouldBeRounded() {
        assertThat(plan("usage-weight-io", "0.25").steps().getFirst().call().arguments())
                .contains("usage_weight_list wallclock=1,cpu=0.5,io=0.25");
        assertThatThrownBy(() -> plan("weight-user", "0.0000001")).hasMessageContaining("six decimal places");
        assertThatThrownBy(() -> plan("halftime", "5000000000")).hasMessageContaining("at most");
        assertThatThrownBy(() -> plan("load-formula", "a + b")).hasMessageContaining("without spaces");
    }

    @Test
    void aRefusalOfTheTreeIsNotHiddenByItsEcho() {
        String why = "found user \"bob\" twice in share tree\n";
        assertThat(Policies.withoutEcho(
                                Call.of("qconf", "-astnode", "/bob=1"), new Output(0, "", "setting \n/bob=1\n" + why))
                        .errors())
                .isEqualTo(why);
    }

    private Plan plan(String... pairs) {
        return cluster.session.plan(
                OnTheBed.edit("policy", EditAction.Verb.MODIFY, "policy", pairs),
                cluster.read(Part.POLICY),
                Earlier.NOTHING);
    }
}
