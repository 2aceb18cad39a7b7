package org.batchdeck.simulator.internal.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.batchdeck.connector.edit.EditAction.Verb.CREATE;
import static org.batchdeck.connector.edit.EditAction.Verb.MODIFY;
import static org.batchdeck.simulator.internal.demo.Visitor.edit;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.edit.CredentialKind;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Standing;
import org.batchdeck.connector.policy.JobPriority;
import org.batchdeck.connector.policy.PolicyKind;
import org.batchdeck.connector.policy.Share;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoPolicyTest {
    private Visitor visitor;
    private Duration age = Duration.ZERO;

    @Test
    void eachEditChangesWhatRuns(@TempDir Path home) {
        visitor = new Visitor(home);
        change(edit(Equipment.NODE, CREATE, "new1", "cores=8 memory=64G"));
        change(edit(Equipment.QUEUE, CREATE, "trial", "hosts=new1 default-limit=10h"));
        pass(120);
        fairShareDecides();
        limitsAndPreemptionApply();
        change(edit(CredentialKind.USER, MODIFY, "chem07", "level=none"));
        assertThat(visitor.reserve("mine", "start=+9d duration=1h nodes=1 users=chem07"))
                .isEmpty();
        set("reservation-creators=administrators");
        assertThat(visitor.reserve("more", "start=+9d duration=1h nodes=1 users=chem07"))
                .contains("only administrators");

        Visitor later = new Visitor(home, Visitor.START.plus(age));
        assertThat(later.state()).isEqualTo(visitor.state());
        Snapshot again = later.snapshot(Part.SHARES, Part.PRIORITIES);
        assertThat(again.get(Part.SHARES)).isEqualTo(look().get(Part.SHARES));
        assertThat(again.get(Part.PRIORITIES)).isEqualTo(look().get(Part.PRIORITIES));
    }

    @Test
    void overrunViolationsDeferralAndPartitionsChangeWhatRuns(@TempDir Path home) {
        visitor = new Visitor(home);
        set("disk-violation=always disk-violation-action=cancel swap-violation=after-duration swap-violation-time=7s");
        set(
                "job-overrun=1h  cores-violation=always cores-violation-action=requeue defer-starts=1 defer-time=10h partition-allocation=round-robin");
        List<Job> before = visitor.jobs();
        pass(8 * 3600);
        List<Job> after = visitor.jobs();
        List<Attempt> since = visitor.history(Visitor.START).stream()
                .filter(one -> one.times().start() instanceof Instant start && start.isAfter(Visitor.START))
                .toList();
        assertThat(since)
                .filteredOn(one -> one.state() == JobState.TIMEOUT)
                .isNotEmpty()
                .allSatisfy(one -> assertThat(one.times().runSeconds())
                        .isEqualTo(one.times().limitSeconds() + 3600));
        assertThat(since)
                .filteredOn(one -> one.state() == JobState.CANCELLED)
                .extracting(one -> one.times().runSeconds())
                .contains(1L, 7L);
        List<String> offenders = since.stream()
                .filter(one -> one.state() == JobState.REQUEUED && one.times().runSeconds() == 1)
                .map(Attempt::id)
                .toList();
        List<Job> deferred =
                after.stream().filter(job -> offenders.contains(job.id())).toList();
        assertThat(deferred)
                .isNotEmpty()
                .allSatisfy(job -> assertThat(job.standing())
                        .extracting(Standing::eligibility, Standing::reason)
                        .containsExactly(Eligibility.BLOCKED, "Deferred"));

        assertThat(spanning(before, Instant.MIN)).isNotEmpty();
        assertThat(spanning(after, Visitor.START)).isEmpty();
    }

    /** The small jobs that have started since then on nodes of several partitions, which are three racks each. */
    private List<String> spanning(List<Job> jobs, Instant since) {
        Map<String, Integer> partitions = visitor.nodes().stream()
                .collect(Collectors.toMap(
                        Node::name,
                        node -> Math.ceilDiv(
                                Integer.parseInt(node.extra().get("rack").substring(1)), 3)));
        return jobs.stream()
                .filter(job -> job.state() == JobState.RUNNING
                        && job.times().start().isAfter(since)
                        && job.resources().nodes() <= 16)
                .filter(job -> HostList.expand(job.hosts()).stream()
                                .map(partitions::get)
                                .distinct()
                                .count()
                        > 1)
                .map(Job::id)
                .toList();
    }

    private void fairShareDecides() {
        Snapshot first = look();
        assertThat(first.get(Part.PRIORITIES))
                .hasSizeGreaterThan(10)
                .allSatisfy(one -> assertThat(one.terms().stream()
                                .mapToDouble(JobPriority.Term::points)
                                .sum())
                        .isCloseTo(one.total(), within(1e-6)));
        assertThat(share("university").usage()).isEqualTo(1);
        Share chemistry = share("chemistry");
        assertThat(chemistry.factor()).isCloseTo(22 - 100 * chemistry.usage(), within(1e-9));
        assertThat(chemistry.windows()).hasSize(7);

        String tenant = submit("cores=8");
        String chemist = submit("cores=8");
        String other = submit("cores=8 user=neuro02");
        change(edit(CredentialKind.ACCOUNT, MODIFY, "chemistry", "share=0"));
        assertThat(visitor.job(other).standing().reason()).isEqualTo("Resources");
        List<Action> back = set("priority=submit-order");
        assertThat(visitor.job(chemist).standing().reason()).isEqualTo("Resources");
        back.forEach(this::change);
        assertThat(share("chemistry").coreSeconds()).isEqualTo(chemistry.coreSeconds());
        set("fair-share-window=12h fair-share-depth=20 fair-share-decay=1");
        assertThat(share("chemistry").windows()).hasSize(20);
        assertThat(share("chemistry").coreSeconds()).isGreaterThan(chemistry.coreSeconds());

        set("priority=multifactor");
        change(edit(CredentialKind.ACCOUNT, MODIFY, "natural-sciences", "share=0"));
        assertThat(share("natural-sciences").level()).isZero();
        visitor.order(new JobAction(JobVerb.CANCEL, List.of(tenant), ""));
        assertThat(visitor.job(other).state()).isEqualTo(JobState.RUNNING);
        visitor.order(new JobAction(JobVerb.CANCEL, List.of(chemist, other), ""));
    }

    private void limitsAndPreemptionApply() {
        List<Action> back = set("job-max-cores=4");
        String low = submit("cores=8 qos=low");
        assertThat(visitor.job(low).standing())
                .extracting(Standing::eligibility, Standing::reason)
                .containsExactly(Eligibility.BLOCKED, "SystemMaxCores");
        back.forEach(this::change);

        set("preempt-by=qos");
        String urgent = submit("cores=8 user=clim01 qos=urgent duration=1h");
        pass(299);
        assertThat(visitor.job(urgent).state()).isEqualTo(JobState.PENDING);
        pass(1);
        assertThat(visitor.job(urgent).state()).isEqualTo(JobState.RUNNING);
        assertThat(visitor.job(low).standing().restarts()).isOne();
        pass(3 * 3600);
        assertThat(visitor.history(Visitor.START))
                .anyMatch(one -> one.id().equals(low) && one.state() == JobState.PREEMPTED);
    }

    private String submit(String typed) {
        return visitor.submit("queue=trial " + typed);
    }

    private List<Action> set(String typed) {
        return change(edit(PolicyKind.POLICY, MODIFY, "policy", typed));
    }

    private List<Action> change(Action action) {
        return visitor.change(action, () -> visitor.session().read(action.parts()));
    }

    private Share share(String account) {
        return visitor.snapshot(Part.SHARES).get(Part.SHARES).stream()
                .filter(one -> one.holder().name().equals(account))
                .findFirst()
                .orElseThrow();
    }

    private Snapshot look() {
        return visitor.snapshot(Part.SHARES, Part.PRIORITIES);
    }

    private void pass(long seconds) {
        age = age.plusSeconds(seconds);
        visitor.after(age);
    }
}
