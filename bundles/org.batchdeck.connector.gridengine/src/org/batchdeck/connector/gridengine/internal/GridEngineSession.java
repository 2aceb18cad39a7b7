package org.batchdeck.connector.gridengine.internal;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.ClearErrorAction;
import org.batchdeck.connector.change.Earlier;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.NodeAction;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.change.ReservationAction;
import org.batchdeck.connector.change.SchedulerAction;
import org.batchdeck.connector.change.SubmitAction;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.gridengine.internal.admin.EditPlans;
import org.batchdeck.connector.gridengine.internal.admin.NodePlans;
import org.batchdeck.connector.gridengine.internal.admin.Qconf;
import org.batchdeck.connector.gridengine.internal.admin.SchedulerPlans;
import org.batchdeck.connector.gridengine.internal.admin.Steps;
import org.batchdeck.connector.gridengine.internal.control.JobPlans;
import org.batchdeck.connector.gridengine.internal.control.ReservationPlans;
import org.batchdeck.connector.gridengine.internal.control.Submission;
import org.batchdeck.connector.gridengine.internal.credential.CredentialPlans;
import org.batchdeck.connector.gridengine.internal.credential.Directories;
import org.batchdeck.connector.gridengine.internal.history.Cell;
import org.batchdeck.connector.gridengine.internal.history.JobHistory;
import org.batchdeck.connector.gridengine.internal.live.Caller;
import org.batchdeck.connector.gridengine.internal.live.Commands;
import org.batchdeck.connector.gridengine.internal.live.Config;
import org.batchdeck.connector.gridengine.internal.live.Environment;
import org.batchdeck.connector.gridengine.internal.live.Hosts;
import org.batchdeck.connector.gridengine.internal.live.Inspection;
import org.batchdeck.connector.gridengine.internal.live.JobUsage;
import org.batchdeck.connector.gridengine.internal.live.Jobs;
import org.batchdeck.connector.gridengine.internal.live.Licenses;
import org.batchdeck.connector.gridengine.internal.live.Masters;
import org.batchdeck.connector.gridengine.internal.live.Probes;
import org.batchdeck.connector.gridengine.internal.live.Qmaster;
import org.batchdeck.connector.gridengine.internal.live.Reservations;
import org.batchdeck.connector.gridengine.internal.live.Site;
import org.batchdeck.connector.gridengine.internal.live.Sites;
import org.batchdeck.connector.gridengine.internal.live.Usage;
import org.batchdeck.connector.gridengine.internal.policy.Policies;
import org.batchdeck.connector.gridengine.internal.policy.Priorities;
import org.batchdeck.connector.gridengine.internal.policy.Shares;
import org.batchdeck.connector.history.Grant;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Dossier;
import org.batchdeck.connector.model.Forecast;
import org.batchdeck.connector.model.Identity;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.policy.PolicyKind;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Logins;
import org.batchdeck.connector.transport.Output;
import org.batchdeck.connector.transport.Transport;
import org.batchdeck.connector.transport.Unfinished;
import org.batchdeck.connector.usage.Meter;
import org.jspecify.annotations.Nullable;

/** Reads the parts that are asked for, after one ping. The settings are asked for only now and then. */
final class GridEngineSession implements Session {
    private static final Duration REMEMBERED = Duration.ofMinutes(5);

    private final Commands commands;
    private final InstantSource clock;
    private volatile Instant forgetAt = Instant.MIN;
    private @Nullable Config config;
    private @Nullable Cell cell;
    private final Sites sites;
    private final Qconf qconf;
    private final Directories directories;
    private final CredentialPlans credentials;
    private final Policies policies;
    private final boolean prefixed;
    private final Usage usage;
    private final Meter meter;
    private final JobHistory history;

    /** The settings as last read, for planning and forecasts on other threads. */
    private volatile @Nullable Config latest;

    GridEngineSession(Profile profile, Commands commands, InstantSource clock) {
        qconf = new Qconf(profile.bin());
        prefixed = profile.privilege() != null;
        this.commands = commands;
        this.clock = clock;
        sites = new Sites(commands);
        directories = new Directories(commands);
        credentials = new CredentialPlans(directories, qconf);
        policies = new Policies(commands, qconf);
        usage = new Usage(commands, clock);
        meter = new JobUsage(commands, clock);
        history = new JobHistory(commands, clock);
    }

    @Override
    public Snapshot read(Set<Part<?>> parts) {
        ping();
        if (parts.contains(Part.QUEUES)
                || parts.contains(Part.NODES)
                || parts.contains(Part.LICENSES)
                || clock.instant().isAfter(forgetAt)) {
            config = null;
        }
        Round round = new Round(parts);
        round.read(Part.SCHEDULER, now -> Qmaster.read(commands, now));
        round.read(Part.JOBS, now -> round.jobs(now));
        round.read(
                Part.NODES,
                now -> Reading.of(round.hosts().nodes(round.site()), now)
                        .partly(config().without("Nodes' features, consumables and settings")));
        round.read(
                Part.QUEUES,
                now -> Reading.of(round.hosts().queues(round.site()), now)
                        .partly(config().without("Queues' time limits")));
        round.read(
                Part.RESERVATIONS,
                now -> Reading.of(
                        Reservations.read(
                                commands,
                                this::config,
                                () -> round.hosts().nodes(),
                                () -> attempt(round::jobs, now),
                                usage,
                                now),
                        now));
        round.read(Part.IDENTITY, now -> Reading.of(Caller.read(commands), now));
        round.read(Part.CREDENTIALS, now -> Reading.of(round.directory().credentials(), now));
        round.read(Part.LIMITS, now -> round.directory().limits(now));
        round.read(Part.POLICY, now -> Reading.of(policies.read(), now));
        round.read(Part.SHARES, now -> Shares.read(commands, qconf.bin(), now));
        round.read(Part.PRIORITIES, now -> Priorities.read(commands, now));
        round.read(Part.LICENSES, now -> Reading.of(Licenses.read(commands, config()), now));
        round.read(Part.CONTROL, now -> Reading.of(Masters.read(commands, cell().folder(), history.damage()), now));
        round.read(Part.HEALTH, now -> Probes.read(commands, cell().folder(), now));
        return round.snapshot;
    }

    @Override
    public Collected history(@Nullable Instant since, Consumer<Attempt> sink) {
        return history.since(since, this::latest, sink);
    }

    @Override
    public Collected earlierHistory(Instant until, Consumer<Attempt> sink) {
        return history.before(until, latest(), sink);
    }

    @Override
    public Plan plan(Action action, Snapshot before) {
        return switch (action) {
            case JobAction jobs -> JobPlans.plan(jobs, before);
            case SubmitAction job -> submission(job).plan();
            case ReservationAction some -> ReservationPlans.plan(some, before, latest(), clock.instant());
            case NodeAction nodes -> NodePlans.plan(nodes, sites.latest(), qconf);
            case EditAction edit -> EditPlans.plan(edit, before, sites::latest, qconf);
            case ClearErrorAction broken ->
                new Plan(
                        broken.items().stream()
                                .map(queue -> new Plan.Step(Steps.call(List.of("qmod", "-cq", queue)), List.of(queue)))
                                .toList(),
                        List.of());
            case SchedulerAction control ->
                SchedulerPlans.plan(control, () -> prefixed || Caller.mayBeManager(commands));
            default -> Session.super.plan(action, before);
        };
    }

    @Override
    public Plan plan(Action action, Snapshot before, Earlier earlier) {
        if (action instanceof EditAction edit && edit.schema().kind() instanceof PolicyKind) {
            return policies.plan(edit, before, earlier.actions());
        }
        return CredentialPlans.isFor(action)
                ? credentials.plan((EditAction) action, before, earlier)
                : plan(action, before);
    }

    @Override
    public Output perform(Call call, Transport transport) throws Unfinished {
        try {
            return Policies.withoutEcho(call, transport.run(call));
        } finally {
            directories.changedBy(call);
            if (Set.of("qconf", "/bin/sh").contains(call.program())) {
                forgetAt = Instant.MIN;
            }
        }
    }

    @Override
    public Dossier inspect(Job job) {
        return Inspection.of(job, commands, clock.instant());
    }

    @Override
    public Optional<Meter> meter() {
        return Optional.of(meter);
    }

    @Override
    public List<String> optionsFor(Settings<JobSetting> size) {
        return Submission.optionsFor(size, latest());
    }

    @Override
    public Grant grantOf(Queue queue, List<Node> nodes) {
        return latest().complexes().grant();
    }

    @Override
    public Optional<Forecast> forecast(SubmitAction job) {
        return Optional.of(submission(job).forecast(commands.transport()));
    }

    @Override
    public List<String> unknownUsers(List<String> names) {
        return new Logins(commands.transport(), Commands::call).unknown(names);
    }

    @Override
    public Identity identityOf(String user) {
        return Caller.of(user, commands);
    }

    /** A plan always follows a reading of the jobs, so only a forecast or a collection may have to ask. */
    private Config latest() {
        Config known = latest;
        return known == null ? readConfig(null) : known;
    }

    /** @param recent whose parallel environments and access lists are still good */
    private Config readConfig(@Nullable Config recent) {
        Config read = recent == null || recent.lacking() != null
                ? Config.read(commands, Environment.read(commands), Config.accessLists(commands))
                : Config.read(commands, recent.environments(), recent.accessLists());
        latest = read;
        return read;
    }

    /** One call's readings, of which nodes and queues come from the same answer. */
    private final class Round {
        private final Set<Part<?>> wanted;
        private Snapshot snapshot = Snapshot.EMPTY;
        private @Nullable Hosts hosts;
        private @Nullable Site site;
        private boolean directoryRead;
        private @Nullable Reading<List<Job>> jobs;

        Round(Set<Part<?>> wanted) {
            this.wanted = wanted;
        }

        <T> void read(Part<T> part, Function<Instant, Reading<T>> reader) {
            if (wanted.contains(part)) {
                snapshot = snapshot.with(part, attempt(reader, clock.instant()));
            }
        }

        Reading<List<Job>> jobs(Instant now) {
            if (jobs == null) {
                jobs = Jobs.read(commands, config(), now);
            }
            return jobs;
        }

        Hosts hosts() {
            if (hosts == null) {
                hosts = new Hosts(commands, config());
            }
            return hosts;
        }

        Directories directory() {
            if (!directoryRead) {
                directories.read(config(), wanted.contains(Part.CREDENTIALS));
                directoryRead = true;
            }
            return directories;
        }

        Site site() {
            if (site == null) {
                site = sites.read(hosts(), config());
            }
            return site;
        }
    }

    private <T> Reading<T> attempt(Function<Instant, Reading<T>> reader, Instant now) {
        try {
            return reader.apply(now);
        } catch (Fault e) {
            // If the qmaster has just gone, each further part would wait for it in turn.
            ping();
            return Reading.failed(e.sentence(), now);
        }
    }

    private void ping() {
        try {
            commands.ping();
        } catch (Fault e) {
            config = null;
            throw e;
        }
    }

    private Config config() {
        if (config == null) {
            boolean due = clock.instant().isAfter(forgetAt);
            if (due) {
                sites.forget();
            }
            config = readConfig(due ? null : latest);
            forgetAt = due ? clock.instant().plus(REMEMBERED) : forgetAt;
        }
        return config;
    }

    private Cell cell() {
        if (cell == null) {
            cell = Cell.find(commands.transport());
        }
        return cell;
    }

    private Submission submission(SubmitAction job) {
        return new Submission(job, latest(), name -> Reservations.numbersOf(name, commands));
    }
}
