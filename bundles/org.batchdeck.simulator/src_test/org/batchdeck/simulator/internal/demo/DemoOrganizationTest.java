package org.batchdeck.simulator.internal.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.batchdeck.connector.edit.CredentialKind.ACCOUNT;
import static org.batchdeck.connector.edit.CredentialKind.GROUP;
import static org.batchdeck.connector.edit.CredentialKind.QOS;
import static org.batchdeck.connector.edit.CredentialKind.USER;
import static org.batchdeck.connector.edit.EditAction.Verb.CREATE;
import static org.batchdeck.connector.edit.EditAction.Verb.DELETE;
import static org.batchdeck.connector.edit.EditAction.Verb.MODIFY;
import static org.batchdeck.connector.edit.Equipment.NODE;
import static org.batchdeck.connector.edit.Equipment.QUEUE;
import static org.batchdeck.simulator.internal.demo.Visitor.edit;

import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.CapAction;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.change.RerunAction;
import org.batchdeck.connector.edit.CredentialKind;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Identity;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Standing;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.simulator.internal.life.Schemas;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoOrganizationTest {
    @TempDir
    Path home;

    private Visitor visitor;
    private Duration age = Duration.ZERO;

    @BeforeEach
    void visit() {
        visitor = new Visitor(home);
    }

    @Test
    void itBeginsWithSoundSettingsAndSomeLimitsNearlyReached() {
        Snapshot first = look();
        for (Schema schema : Schemas.ALL) {
            if (schema.kind() instanceof CredentialKind || schema.kind() == QUEUE) {
                schema.kind()
                        .entities(first)
                        .forEach(entity -> entity.values().forEach((id, value) -> {
                            Setting setting = schema.setting(id).orElseThrow();
                            String typed = setting.description().form().typed(value, ZoneOffset.UTC);
                            assertThat(setting.normal(typed, Visitor.START.atZone(ZoneOffset.UTC)))
                                    .isEqualTo(value);
                        }));
            }
        }
        Credential user = first.get(Part.CREDENTIALS).stream()
                .filter(one -> one.name().equals("chem04"))
                .findFirst()
                .orElseThrow();
        assertThat(user.parents()).containsExactly("chemistry", "materials");
        assertThat(user.reaches()).containsExactly(new Credential.Ref("group", "chem"));
        assertThat(user.inherited().get("qos-list").from()).isEqualTo("account natural-sciences");
        assertThat(user.inherited().get("default-qos")).isEqualTo(new Entity.Inherited("normal", "account university"));
        List<Limit> counted = first.get(Part.LIMITS).stream()
                .filter(limit -> limit.hard() != null && limit.used() != null)
                .toList();
        assertThat(counted)
                .allMatch(limit -> limit.used() <= limit.hard())
                .anyMatch(limit -> limit.used() > 0.8 * limit.hard());
        assertThat(used("chemistry", "max-cores"))
                .isEqualTo(first.get(Part.JOBS).stream()
                        .filter(job -> job.state() != JobState.PENDING
                                && job.credentials().account().equals("chemistry"))
                        .mapToDouble(job -> job.resources().cores())
                        .sum());
        assertThat(visitor.session().unknownUsers(List.of("chem07", "guest01", "guest41", "ana")))
                .containsExactly("guest41", "ana");
    }

    @Test
    void eachEditIsUndoneExactlyAndBadOnesAreRefused() {
        List<Object> before = settings();
        for (Action action : List.of(
                edit(ACCOUNT, DELETE, "natural-sciences,chemistry", ""),
                edit(USER, DELETE, "chem01", ""),
                edit(GROUP, DELETE, "chem", ""),
                edit(QOS, DELETE, "high", ""),
                edit(QUEUE, DELETE, "gpu", ""),
                edit(QOS, CREATE, "gold", "flags=no-backfill cost=3"),
                edit(QUEUE, MODIFY, "long", "share= max-jobs=3"),
                edit(USER, MODIFY, "chem0[1-7]", "account-list=teaching,physics priority=-5 max-jobs="))) {
            List<Action> undo = change(action);
            assertThat(settings()).isNotEqualTo(before);
            undo.forEach(this::change);
            assertThat(settings()).as(action.describe()).isEqualTo(before);
        }
        assertThat(visitor.order(edit(ACCOUNT, MODIFY, "university", "parent=physics")))
                .contains("cannot be part of itself");
        assertThat(visitor.order(edit(USER, MODIFY, "ml01", "qos-list=hihg"))).contains("hihg");
        assertThat(visitor.order(edit(USER, MODIFY, "ml01", "priority=2000000")))
                .contains("at most");
        assertThat(visitor.order(new CapAction(List.of("nobody"), 1L))).contains("nobody");
        assertThat(visitor.session()
                        .plan(edit(USER, CREATE, "ana", ""), Snapshot.EMPTY)
                        .warnings())
                .singleElement()
                .asString()
                .contains("guest01");
        assertThat(settings()).isEqualTo(before);
    }

    @Test
    void accessLimitsAndCapsDecideANewGroupsJobs() {
        newGroup();
        assertThat(visitor.session().identityOf("guest01"))
                .isEqualTo(new Identity(
                        "guest01",
                        List.of("users"),
                        List.of("geology"),
                        List.of("trial"),
                        List.of("debug", "high", "low", "normal")));
        assertThat(visitor.order(visitor.submission("user=guest01 qos=long"))).contains("may only use");
        assertThat(visitor.order(visitor.submission("user=guest01 account=physics")))
                .contains("may only use");
        assertThat(visitor.order(visitor.submission("user=guest01 queue=compute")))
                .contains("not open");
        String first = submit("cores=2");
        assertThat(visitor.job(first).credentials())
                .isEqualTo(new Credentials("guest01", "users", "geology", "trial", "low"));

        String second = submit("cores=2 hold=yes");
        List<Action> undo = change(edit(ACCOUNT, MODIFY, "geology", "max-cores=3"));
        change(new JobAction(JobVerb.RELEASE, List.of(second), ""));
        assertThat(visitor.job(second).standing())
                .extracting(Standing::eligibility, Standing::reason)
                .containsExactly(Eligibility.BLOCKED, "MaxCores of account geology");
        undo.forEach(this::change);
        assertThat(visitor.job(second).state()).isEqualTo(JobState.RUNNING);

        assertThat(waitsUnder(edit(USER, MODIFY, "guest01", "max-jobs=2"))).isEqualTo("MaxJobs of user guest01");
        assertThat(waitsUnder(edit(QUEUE, MODIFY, "trial", "max-nodes-held=2"))).isEqualTo("MaxNodes of queue trial");
        assertThat(waitsUnder(edit(QOS, MODIFY, "low", "max-core-time=1h"))).isEqualTo("MaxCoreTime of qos low");
        assertThat(waitsUnder(edit(GROUP, CREATE, "users", "max-jobs=0"))).isEqualTo("MaxJobs of group users");
        assertThat(waitsUnder(edit(ACCOUNT, MODIFY, "university", "max-jobs=1")))
                .isEqualTo("MaxJobs of account university");
        assertThat(waitsUnder(edit(ACCOUNT, DELETE, "geology", ""))).isEqualTo("InvalidAccount");
        assertThat(waitsUnder(edit(USER, MODIFY, "guest01", "qos-list=high"))).isEqualTo("InvalidQOS");
        assertThat(waitsUnder(edit(USER, MODIFY, "guest01", "reservation=gone")))
                .isEqualTo("ReservationDeleted");
        assertThat(waitsUnder(edit(USER, MODIFY, "guest01", "partition-list=a100")))
                .isEqualTo("ReqNodeNotAvail");
        assertThat(waitsUnder(edit(USER, MODIFY, "guest01", "soft-jobs=1"))).isNull();

        change(new CapAction(List.of("geology"), 3 * 86_400L));
        String third = submit("cores=1");
        assertThat(visitor.job(third).standing().reason()).isEqualTo("Budget of account geology");
        pass(4 * 3600);
        assertThat(used("geology", CapAction.SETTING)).isEqualTo(4 * 4 * 3600);
        assertThat(new Visitor(home).after(age).snapshot(Part.LIMITS).get(Part.LIMITS))
                .as("from a checkpoint")
                .isEqualTo(look().get(Part.LIMITS));
        visitor.order(new JobAction(JobVerb.CANCEL, List.of(first, second), ""));
        assertThat(used("geology", CapAction.SETTING)).isEqualTo(4 * 4 * 3600);
        assertThat(visitor.job(third).state()).isEqualTo(JobState.RUNNING);
        change(new CapAction(List.of("geology"), null));
    }

    @Test
    void prioritiesSoftLimitsAndFlagsDecideWhoGoesFirst() {
        newGroup();
        String tenant = submit("cores=6");
        String wide = submit("cores=8");
        long priority = visitor.job(wide).standing().priority();
        change(edit(ACCOUNT, MODIFY, "university", "priority=25"));
        assertThat(visitor.job(wide).standing().priority()).isEqualTo(priority + 25);
        assertThat(visitor.job(wide).standing().expectedStart()).isNotNull();

        change(edit(QOS, MODIFY, "low", "flags=no-backfill"));
        String small = submit("cores=1 duration=1h");
        assertThat(visitor.job(small).state()).isEqualTo(JobState.PENDING);
        change(edit(QOS, MODIFY, "low", "flags=no-reservation"));
        assertThat(visitor.job(small).state()).isEqualTo(JobState.RUNNING);
        assertThat(visitor.job(wide).standing().expectedStart()).isNull();

        change(edit(QOS, MODIFY, "low", "flags="));
        change(edit(USER, MODIFY, "guest01", "soft-cores=4"));
        String other = visitor.submit("user=guest02 cores=8");
        assertThat(visitor.job(wide).standing().reason()).isEqualTo("SoftLimit of user guest01");
        visitor.order(new JobAction(JobVerb.CANCEL, List.of(tenant, small), ""));
        assertThat(visitor.job(other).state()).isEqualTo(JobState.RUNNING);

        change(edit(QOS, CREATE, "rush", "flags=next-to-run,ignore-limits"));
        change(edit(USER, MODIFY, "guest01", "qos-list=low,rush max-jobs=0"));
        String rushed = submit("cores=8 qos=rush");
        assertThat(visitor.job(rushed).standing().priority()).isGreaterThan(1_000_000);
        visitor.order(new JobAction(JobVerb.CANCEL, List.of(other), ""));
        assertThat(visitor.job(rushed).state()).isEqualTo(JobState.RUNNING);
    }

    @Test
    void aJobThatANodeFailureEndedRunsAgainAndReservationsAreNeverOverfull() {
        pass(5 * 86_400);
        List<String> queued = visitor.jobs().stream().map(Job::id).toList();
        Attempt lost = visitor.history(Visitor.START).stream()
                .filter(one -> one.state() == JobState.NODE_FAIL && one.role() == Attempt.Role.JOB)
                .findFirst()
                .orElseThrow();
        assertThat(queued).doesNotContain(lost.id());
        visitor = new Visitor(home).after(age);
        change(new RerunAction(List.of(lost.id())));
        assertThat(visitor.job(lost.id()).credentials()).isEqualTo(lost.credentials());
        assertThat(visitor.job(lost.id()).standing().restarts()).isPositive();
        assertThat(visitor.order(new RerunAction(List.of("1")))).contains("remembers only");

        for (int hour = 0; hour < 48; hour += 4) {
            pass(4 * 3600);
            Reservation campaign = visitor.reservation("chem-campaign");
            assertThat(visitor.jobs().stream()
                            .filter(job -> job.state() == JobState.RUNNING
                                    && campaign.id()
                                            .equals(job.details().asked().reservation()))
                            .mapToInt(campaign::coresHeldBy)
                            .sum())
                    .isLessThanOrEqualTo(512);
        }
    }

    /** With a node of its own. All is planned before anything runs, as in one change. */
    private void newGroup() {
        change(edit(NODE, CREATE, "new1", "cores=8 memory=64G"));
        change(edit(QUEUE, CREATE, "trial", "hosts=new1 default-limit=1d"));
        List<Plan> plans = Stream.<Action>of(
                        edit(
                                ACCOUNT,
                                CREATE,
                                "geology",
                                "parent=university queue-list=trial default-queue=trial default-qos=low"),
                        edit(USER, CREATE, "guest0[1-2]", "account-list=geology"),
                        edit(QUEUE, MODIFY, "trial", "accounts=geology"))
                .map(action -> visitor.session().plan(action, Snapshot.EMPTY))
                .toList();
        assertThat(plans).allMatch(plan -> plan.refused().isEmpty());
        plans.forEach(plan -> assertThat(visitor.perform(plan)).isEmpty());
        pass(120);
    }

    /** Why one more job waits while an edit stands; null if it starts. */
    private String waitsUnder(Action edit) {
        List<String> job = List.of(submit("cores=1 hold=yes"));
        List<Action> undo = change(edit);
        visitor.order(new JobAction(JobVerb.RELEASE, job, ""));
        String reason = visitor.job(job.getFirst()).standing().reason();
        visitor.order(new JobAction(JobVerb.CANCEL, job, ""));
        undo.forEach(this::change);
        return reason;
    }

    private String submit(String typed) {
        return visitor.submit("user=guest01 " + typed);
    }

    private double used(String holder, String setting) {
        return look().get(Part.LIMITS).stream()
                .filter(limit ->
                        limit.holder().name().equals(holder) && limit.setting().equals(setting))
                .findFirst()
                .orElseThrow()
                .used();
    }

    private List<Action> change(Action action) {
        return visitor.change(action, this::look);
    }

    private List<Object> settings() {
        Snapshot snapshot = visitor.snapshot(Part.CREDENTIALS, Part.QUEUES);
        return List.of(snapshot.get(Part.CREDENTIALS), snapshot.get(Part.QUEUES));
    }

    private Snapshot look() {
        return visitor.snapshot(Part.JOBS, Part.NODES, Part.QUEUES, Part.CREDENTIALS, Part.LIMITS);
    }

    private void pass(long seconds) {
        age = age.plusSeconds(seconds);
        visitor.after(age);
    }
}
