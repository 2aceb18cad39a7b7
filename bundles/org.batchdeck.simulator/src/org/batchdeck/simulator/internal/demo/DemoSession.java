package org.batchdeck.simulator.internal.demo;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.CapAction;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.NodeAction;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.change.RerunAction;
import org.batchdeck.connector.change.ReservationAction;
import org.batchdeck.connector.change.SchedulerAction;
import org.batchdeck.connector.change.SubmitAction;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.edit.CredentialKind;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.history.Grant;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Dossier;
import org.batchdeck.connector.model.Forecast;
import org.batchdeck.connector.model.Identity;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Output;
import org.batchdeck.connector.transport.Transport;
import org.batchdeck.connector.usage.JobSample;
import org.batchdeck.simulator.internal.life.DemoJob;
import org.batchdeck.simulator.internal.life.Era;
import org.batchdeck.simulator.internal.life.Fate;
import org.batchdeck.simulator.internal.life.Ledger;
import org.batchdeck.simulator.internal.life.Order;
import org.batchdeck.simulator.internal.life.Owners;
import org.batchdeck.simulator.internal.life.Request;
import org.batchdeck.simulator.internal.life.World;
import org.batchdeck.simulator.internal.site.Site;
import org.jspecify.annotations.Nullable;

/** Shows the demo as it is at the clock's time. History replays a world of its own, so it never holds up a reading. */
final class DemoSession implements Session {
    static final long SEED = 20_260_301;

    private final Home home;
    private final InstantSource clock;
    private final ZoneId zone;
    /** The credentials whose creation has been planned. A later action of the same change may name them. */
    private final Set<Credential.Ref> announced = ConcurrentHashMap.newKeySet();

    private @Nullable Demo demo;
    private @Nullable World live;

    private record Demo(Path folder, Site site, Start start, ActionLog log, Pictures pictures) {
        /** With the orders that are in the log by now. */
        Checkpoints checkpoints() {
            return new Checkpoints(folder, site, start.present(), log.orders());
        }
    }

    /** @param zone of the users' office hours, if this session is the home's first */
    DemoSession(Home home, InstantSource clock, ZoneId zone) {
        this.home = home;
        this.clock = clock;
        this.zone = zone;
    }

    @Override
    public synchronized Snapshot read(Set<Part<?>> parts) {
        Demo opened = demo();
        Instant time = clock.instant();
        long now = Math.max(time.getEpochSecond(), opened.start().earliest());
        String standstill = now > time.getEpochSecond()
                ? "The clock is set to before the demo's start, so the demo stands still."
                : null;
        // Without orders, the rest is as it was in the beginning, which takes no replay.
        World world = Pictures.anyLives(parts) || !opened.log().orders().isEmpty()
                ? worldAt(now, opened.checkpoints())
                : World.begin(opened.site(), opened.start().present());
        return opened.pictures().take(parts, time, world, standstill);
    }

    @Override
    public void replay(@Nullable Instant after, BiConsumer<Snapshot, Duration> sink) {
        Demo opened = demo();
        // This second may still get an order.
        long now = Math.max(clock.instant().getEpochSecond(), opened.start().earliest()) - 1;
        new Replay(opened.site(), opened.start(), opened.checkpoints()).run(after, now, sink);
    }

    @Override
    public Plan plan(Action action, Snapshot before) {
        return switch (action) {
            case JobAction jobs -> DemoCommands.plan(jobs);
            case SubmitAction job -> rehearsal().sift(DemoCommands.plan(job));
            case ReservationAction reservations -> rehearsal().sift(DemoCommands.plan(reservations));
            case NodeAction nodes -> rehearsal().sift(DemoCommands.plan(nodes));
            case SchedulerAction scheduler -> rehearsal().sift(DemoCommands.plan(scheduler));
            case EditAction edit -> plan(edit);
            case CapAction cap -> rehearsal().presuming(announced).sift(DemoCommands.plan(cap));
            case RerunAction jobs -> rehearsal().sift(DemoCommands.plan(jobs));
            default -> Session.super.plan(action, before);
        };
    }

    @Override
    public Grant grantOf(Queue queue, List<Node> nodes) {
        return new Grant(1, List.of(Request.DEFAULT_MEMORY_PER_CORE), List.of());
    }

    @Override
    public Optional<Forecast> forecast(SubmitAction job) {
        return Optional.of(rehearsal().forecast(job));
    }

    @Override
    public synchronized Dossier inspect(Job job) {
        return Dossiers.of(job, present());
    }

    @Override
    public List<JobSample> samplesOf(Attempt attempt, Duration every, boolean nodes) {
        return UsageRecords.of(
                attempt, attempt.state().ended() ? null : fateOf(attempt.id()), clock.instant(), every, nodes);
    }

    @Override
    public synchronized Identity identityOf(String user) {
        return Owners.identity(present().site(), user);
    }

    @Override
    public List<String> unknownUsers(List<String> names) {
        Site site = demo().site();
        return names.stream().filter(name -> !site.hasLogin(name)).toList();
    }

    @Override
    public synchronized Output perform(Call call, Transport transport) {
        Demo opened = demo();
        ActionLog log = opened.log();
        return log.locked(() -> {
            Order order = DemoCommands.read(call, clock.instant().getEpochSecond());
            long settled = Math.max(log.settledUntil(), opened.start().earliest());
            if (order.time() < settled) {
                return new Output(
                        1,
                        "",
                        "The clock has gone back, and the demo cannot be changed before "
                                + Instant.ofEpochSecond(settled) + ".");
            }
            World world = worldAt(order.time(), opened.checkpoints());
            // Should the log not take the order, this world must not be shown.
            live = null;
            Order.Answer answer = world.obey(order, Ledger.NONE);
            log.add(order);
            live = world;
            return DemoCommands.output(answer);
        });
    }

    @Override
    public Collected history(@Nullable Instant since, Consumer<Attempt> sink) {
        Demo opened = demo();
        List<Era> past = opened.start().past();
        long first = past.getFirst().from();
        long now = opened.log().locked(() -> {
            long until =
                    Math.max(clock.instant().getEpochSecond(), opened.start().earliest());
            opened.log().settle(until);
            return until;
        });
        long from = since == null ? first : Math.clamp(since.getEpochSecond(), first, now);
        JobRecords records = new JobRecords();
        Ledger ledger = records.ledger(from, sink);
        for (Era era : past) {
            if (from <= era.until()) {
                World.begin(opened.site(), era).runUntil(era.until(), ledger);
            }
        }
        // A checkpoint is past the ends of its own second.
        Checkpoints checkpoints = opened.checkpoints();
        World world = checkpoints.latest(from - 1);
        checkpoints.advance(world, now, ledger);
        for (DemoJob job : world.jobs()) {
            if (job.run().started()) {
                sink.accept(records.open(job, now));
            }
        }
        return new Collected(
                Instant.ofEpochSecond(from),
                Instant.ofEpochSecond(now),
                world.site().layout().cores());
    }

    private Plan plan(EditAction edit) {
        Set<Credential.Ref> others = new HashSet<>(announced);
        List<String> warnings = new ArrayList<>();
        if (edit.verb() == EditAction.Verb.CREATE && edit.schema().kind() instanceof CredentialKind kind) {
            for (String name : edit.items()) {
                Credential.Ref made = new Credential.Ref(kind.id(), name);
                others.remove(made);
                announced.add(made);
            }
            List<String> strangers = kind.equals(CredentialKind.USER) ? unknownUsers(edit.items()) : List.of();
            if (!strangers.isEmpty()) {
                warnings.add("Without a login, a user can submit nothing: " + Words.some(strangers) + ". "
                        + Site.SPARE_LOGINS);
            }
        }
        return rehearsal()
                .presuming(others)
                .sift(new Plan(DemoCommands.plan(edit).steps(), warnings));
    }

    private synchronized Demo demo() {
        if (demo == null) {
            Path folder = home.folder(Clusters.DEMO);
            Site site = new Site(SEED);
            Start start = Start.fix(folder, OffsetDateTime.ofInstant(clock.instant(), zone));
            demo = new Demo(folder, site, start, new ActionLog(folder), new Pictures());
        }
        return demo;
    }

    private synchronized @Nullable Fate fateOf(String id) {
        return present().jobs().stream()
                .filter(job -> job.id().equals(id))
                .findFirst()
                .map(DemoJob::fate)
                .orElse(null);
    }

    private synchronized Rehearsal rehearsal() {
        return new Rehearsal(present());
    }

    private World present() {
        Demo opened = demo();
        return worldAt(Math.max(clock.instant().getEpochSecond(), opened.start().earliest()), opened.checkpoints());
    }

    private World worldAt(long now, Checkpoints checkpoints) {
        World world = live != null && checkpoints.leadsTo(live, now) ? live : checkpoints.latest(now);
        checkpoints.advance(world, now, Ledger.NONE);
        live = world;
        return world;
    }
}
