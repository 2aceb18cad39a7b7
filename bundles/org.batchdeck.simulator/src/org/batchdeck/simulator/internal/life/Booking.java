package org.batchdeck.simulator.internal.life;

import static org.batchdeck.connector.model.ReservationSetting.ACCOUNTS;
import static org.batchdeck.connector.model.ReservationSetting.GROUPS;
import static org.batchdeck.connector.model.ReservationSetting.QOS;
import static org.batchdeck.connector.model.ReservationSetting.QUEUES;
import static org.batchdeck.connector.model.ReservationSetting.USERS;

import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.simulator.Machine;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.internal.site.DemoQueue;
import org.batchdeck.simulator.internal.site.Site;
import org.batchdeck.simulator.internal.site.User;

/** One of the demo's reservations: whole nodes, set aside for some people's jobs. */
public final class Booking {
    private final Settings<ReservationSetting> settings;
    private final String name;
    private final boolean byName;
    private final boolean flexible;
    private final List<String> logins;
    private final List<String> groups;
    private final List<String> accounts;
    private final List<String> qos;
    private final List<String> queues;

    final BitSet nodes;

    /** The queues that any of its nodes serve. */
    final BitSet touched = new BitSet();

    Schedule schedule;

    /** Core-seconds of this occurrence, without what running jobs have used since {@link #countedFrom}. */
    long used;

    long countedFrom;

    /** @param settings with a name and a start; without a node list it has no nodes yet */
    Booking(Site site, Settings<ReservationSetting> settings, int zoneSeconds) {
        this.settings = settings;
        name = settings.text(ReservationSetting.NAME).orElseThrow();
        byName = settings.is(ReservationSetting.BY_NAME);
        flexible = settings.is(ReservationSetting.FLEXIBLE_TIME);
        qos = settings.list(QOS);
        queues = settings.list(QUEUES);
        schedule = Schedule.of(settings, zoneSeconds);
        nodes = settings.has(ReservationSetting.HOSTS)
                ? site.layout().nodes(settings.text(ReservationSetting.HOSTS).orElseThrow())
                : new BitSet();
        findQueues(site.layout().machine());
        logins = settings.list(USERS);
        groups = settings.list(GROUPS);
        accounts = settings.list(ACCOUNTS);
    }

    public String name() {
        return name;
    }

    /** With its number of nodes, and the start of its present or next occurrence. */
    public Settings<ReservationSetting> settings() {
        return settings.with(
                        ReservationSetting.START,
                        Instant.ofEpochSecond(schedule.start()).toString())
                .with(ReservationSetting.NODES, Integer.toString(nodes.cardinality()));
    }

    public Schedule schedule() {
        return schedule;
    }

    public IntStream nodes() {
        return nodes.stream();
    }

    public boolean is(ReservationSetting flag) {
        return settings.is(flag);
    }

    void findQueues(Machine machine) {
        for (int queue = 0; queue < machine.queues().size(); queue++) {
            touched.set(queue, machine.nodesOf(queue).intersects(nodes));
        }
    }

    /** Whether the other is another one, at some of the same times. */
    boolean rivals(Booking other) {
        return !other.name.equals(name) && other.schedule.overlaps(schedule);
    }

    /** One match on its access list is enough. */
    boolean grants(User user, String jobQos, DemoQueue queue) {
        return logins.contains(user.login())
                || groups.contains(user.group())
                || accounts.contains(user.account())
                || qos.contains(jobQos)
                || queues.contains(queue.word());
    }

    boolean admits(DemoJob job) {
        return (!byName || name.equals(job.reservation()))
                && grants(job.submission().habit().user(), job.qos(), job.queue());
    }

    /** Whether the job may run in it over this time. */
    boolean lets(DemoJob job, long from, long until) {
        return admits(job) && (flexible || schedule.covers(from, until));
    }

    /** How many of the job's nodes are its own. */
    int shared(DemoJob job) {
        return job.run().countAmong(nodes);
    }

    /** What the job has used of it that is not in {@link #used} yet. */
    long uncounted(DemoJob job, long now) {
        SimulatedJob run = job.run();
        long seconds = Math.min(now, schedule.end()) - Math.max(run.resumed(), Math.max(countedFrom, schedule.start()));
        return seconds > 0 && run.phase() == SimulatedJob.Phase.RUNNING && shared(job) > 0 && admits(job)
                ? seconds * shared(job) * run.spec().perNode().cores()
                : 0;
    }
}
