package org.batchdeck.diagnostics.internal.trigger;

import java.util.List;
import java.util.Set;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.change.NodeAction;
import org.batchdeck.connector.change.NodeVerb;
import org.batchdeck.connector.change.SchedulerAction;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.role.Permission;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.text.Words;
import org.batchdeck.diagnostics.internal.alert.Alerts;
import org.jspecify.annotations.Nullable;

/** What a trigger can do to a cluster. None marks a node down or stops a daemon. */
public enum Deed {
    JOB_HOLD,
    JOB_RELEASE,
    JOB_CANCEL,
    JOB_SUSPEND,
    JOB_RESUME,
    JOB_REQUEUE,
    NODE_DRAIN,
    NODE_RESUME,
    NODE_REBOOT,
    NODE_POWER_ON,
    NODE_POWER_OFF,
    SCHEDULER_PAUSE,
    SCHEDULER_RESUME,
    /** An alert's own action. */
    ALERT_REMEDY;

    /** As {@link Action#kind} names it. */
    String kind() {
        return Words.id(name()).replaceFirst("-", " ");
    }

    /** A remedy may be any action, so it takes the permission to run any command. */
    Permission permission() {
        return this == ALERT_REMEDY ? Permission.COMMANDS : Permission.of(kind());
    }

    boolean suits(Trigger.On on) {
        return switch (noun()) {
            case JOB -> on != Trigger.On.SCHEDULER && on != Trigger.On.ALERT;
            case NODE -> on != Trigger.On.SCHEDULER;
            case ALERT -> on == Trigger.On.ALERT;
            default -> true;
        };
    }

    /** Null for an alert that has cleared or has no action. It may wait for the scheduler. */
    @Nullable
    Action on(Cluster cluster, Trigger trigger, Firing firing, Alerts alerts) {
        String verb = name().split("_", 2)[1];
        List<String> nodes = trigger.on() == Trigger.On.NODE
                ? List.of(firing.subject())
                : HostList.expand(firing.data().getOrDefault(Event.HOSTS, ""));
        return switch (noun()) {
            case JOB -> JobAction.of(JobVerb.valueOf(verb), jobs(cluster, trigger.on(), firing.subject()), "");
            case NODE ->
                new NodeAction(
                        NodeVerb.valueOf(verb),
                        nodes,
                        this == NODE_DRAIN
                                        && Changes.whyNot(cluster, NodeVerb.REASON)
                                                .isEmpty()
                                ? "Trigger " + trigger.name()
                                : "");
            case ALERT ->
                alerts.open(cluster).stream()
                        .filter(alert -> alert.id().equals(firing.subject()))
                        .findFirst()
                        .flatMap(alert -> alerts.findingOf(cluster, alert))
                        .map(Finding::remedy)
                        .orElse(null);
            default -> new SchedulerAction(SchedulerAction.Verb.valueOf(verb), "");
        };
    }

    private Trigger.On noun() {
        return Trigger.On.valueOf(name().split("_", 2)[0]);
    }

    private List<String> jobs(Cluster cluster, Trigger.On on, String subject) {
        if (on == Trigger.On.JOB) {
            return List.of(subject);
        }
        List<Job> all = cluster.fresh(Set.of(Part.JOBS)).get(Part.JOBS);
        List<Job> its = on == Trigger.On.NODE
                ? Job.startedOn(List.of(subject), all)
                : all.stream()
                        .filter(job -> subject.equals(job.details().asked().reservation()))
                        .toList();
        return its.stream()
                .filter(JobVerb.valueOf(name().split("_", 2)[1])::wouldChange)
                .map(Job::id)
                .toList();
    }
}
