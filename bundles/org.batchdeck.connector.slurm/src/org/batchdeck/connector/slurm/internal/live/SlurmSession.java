package org.batchdeck.connector.slurm.internal.live;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.CapAction;
import org.batchdeck.connector.change.Earlier;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.NodeAction;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.change.RerunAction;
import org.batchdeck.connector.change.ReservationAction;
import org.batchdeck.connector.change.SchedulerAction;
import org.batchdeck.connector.change.SubmitAction;
import org.batchdeck.connector.config.ConfigFiles;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.history.Grant;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Dossier;
import org.batchdeck.connector.model.Forecast;
import org.batchdeck.connector.model.Identity;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.OwnTrigger;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.slurm.internal.credentials.Accounting;
import org.batchdeck.connector.slurm.internal.credentials.Coordinators;
import org.batchdeck.connector.slurm.internal.credentials.CredentialPlans;
import org.batchdeck.connector.slurm.internal.credentials.CredentialReader;
import org.batchdeck.connector.slurm.internal.credentials.LimitReader;
import org.batchdeck.connector.slurm.internal.settings.EditPlans;
import org.batchdeck.connector.slurm.internal.settings.Policies;
import org.batchdeck.connector.slurm.internal.settings.Site;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Logins;
import org.batchdeck.connector.transport.Output;
import org.batchdeck.connector.transport.Transport;
import org.batchdeck.connector.transport.Unfinished;
import org.batchdeck.connector.usage.Meter;
import org.jspecify.annotations.Nullable;

/** Reads the parts that are asked for, after one ping. What rarely changes is asked for only now and then. */
final class SlurmSession implements Session {
    private static final Duration REMEMBERED = Duration.ofMinutes(5);

    private static final String OWN_JOBS = "only their own jobs and those of accounts that they coordinate";

    private final Commands commands;
    private final InstantSource clock;
    private final Profile profile;
    private final GroupNames groups = new GroupNames();
    private final CredentialPlans credentialPlans = new CredentialPlans();
    private final Coordinators coordinators = new Coordinators();
    private final ReservationUse use;
    private final JobHistory history;
    private Instant forgetAt = Instant.MIN;
    private volatile @Nullable Config config;
    private volatile @Nullable Caller caller;

    SlurmSession(Commands commands, InstantSource clock) {
        this(commands, clock, new Profile("slurm", "slurm", null));
    }

    SlurmSession(Commands commands, InstantSource clock, Profile profile) {
        this.commands = commands;
        this.profile = profile;
        this.clock = clock;
        use = new ReservationUse(commands);
        history = new JobHistory(commands, clock);
    }

    @Override
    public Snapshot read(Set<Part<?>> parts) {
        Controller controller = ping();
        if (clock.instant().isAfter(forgetAt)) {
            config = null;
            caller = null;
            forgetAt = clock.instant().plus(REMEMBERED);
        }
        Round round = new Round(parts);
        round.read(Part.SCHEDULER, now -> Reading.of(round.config().scheduler(controller), now));
        round.read(
                Part.JOBS,
                now -> Reading.of(Jobs.read(commands, groups, clock), now).partly(hidden("jobs", OWN_JOBS)));
        round.read(Part.NODES, now -> Reading.of(Nodes.read(commands), now).partly(hidden("nodes", "only some nodes")));
        round.read(Part.QUEUES, now -> Reading.of(Partitions.read(commands), now));
        round.read(
                Part.RESERVATIONS,
                now -> Reading.of(
                                use.addedTo(
                                        Reservations.read(
                                                commands,
                                                () -> round.snapshot
                                                        .find(Part.NODES)
                                                        .orElseGet(() -> Nodes.read(commands)),
                                                now),
                                        config(),
                                        caller(),
                                        now),
                                now)
                        .partly(hidden("reservations", "only the reservations that they may use")));
        round.read(
                Part.IDENTITY,
                now -> new Access(commands, config(), caller())
                        .identity(round.snapshot.find(Part.QUEUES).orElseGet(() -> Partitions.read(commands)), now));
        round.read(Part.LICENSES, now -> Reading.of(Licenses.read(commands, () -> hidden("jobs", "") == null), now));
        round.read(
                Part.CONTROL,
                now -> controller.standsBy(commands)
                        ? Reading.of(Services.leaderless(controller), now)
                                .partly("No controller is in charge, so the settings are unknown.")
                        : Reading.of(Services.control(commands, controller, round.config()), now));
        round.read(Part.CREDENTIALS, this::credentials);
        round.read(
                Part.LIMITS,
                now -> LimitReader.read(
                        accounting(config()),
                        round.snapshot.reading(Part.CREDENTIALS).orElseGet(() -> credentials(now)),
                        () -> round.snapshot.find(Part.QUEUES).orElseGet(() -> Partitions.read(commands)),
                        now));
        round.read(Part.HEALTH, now -> Reading.of(Sdiag.parse(commands.text("sdiag")), now));
        readPolicy(round);
        return round.snapshot;
    }

    private void readPolicy(Round round) {
        round.read(Part.POLICY, now -> Policies.read(site(round.config()), now));
        round.read(
                Part.SHARES,
                now -> Reading.of(Shares.read(commands, round.config()), now)
                        .partly(hidden("usage", "only their own shares and those of accounts that they coordinate")));
        round.read(
                Part.PRIORITIES,
                now -> Reading.of(Priorities.read(commands, round.config(), round.snapshot.find(Part.JOBS)), now)
                        .partly(Optional.ofNullable(hidden("jobs", OWN_JOBS))
                                .orElse(
                                        round.config().accounting()
                                                ? null
                                                : "Without accounting, Slurm gives no points for age or fair share.")));
    }

    @Override
    public Collected history(@Nullable Instant since, Consumer<Attempt> sink) {
        return history.since(since, sink);
    }

    @Override
    public Collected earlierHistory(Instant until, Consumer<Attempt> sink) {
        return history.before(until, sink);
    }

    @Override
    public Plan plan(Action action, Snapshot before) {
        return switch (action) {
            case JobAction jobs -> JobControl.plan(jobs, before);
            case NodeAction nodes -> NodeControl.plan(nodes, before, freshConfig());
            case SchedulerAction scheduler -> new SchedulerControl(commands).plan(scheduler, before);
            case RerunAction ended -> JobControl.rerun(ended);
            case SubmitAction job -> new Submission(commands, caller(), job).plan(before);
            case ReservationAction reservations ->
                new ReservationControl(commands, config(), clock.instant()).plan(reservations, before);
            default -> Session.super.plan(action, before);
        };
    }

    @Override
    public Plan plan(Action action, Snapshot before, Earlier earlier) {
        if (CredentialPlans.covers(action)) {
            return credentialPlans.plan(
                    accounting(action instanceof CapAction ? freshConfig() : config()),
                    new CredentialPlans.Controller(
                            () -> Jobs.read(commands, new GroupNames(), clock),
                            () -> Partitions.read(commands),
                            JobControl::plan),
                    action,
                    before,
                    earlier);
        }
        return switch (action) {
            case EditAction edit -> EditPlans.of(site(freshConfig()), edit, before, earlier);
            case SchedulerAction control
            when control.verb() == SchedulerAction.Verb.RECONFIGURE ->
                EditPlans.reconfiguring(site(freshConfig()), plan(action, before), earlier);
            default -> plan(action, before);
        };
    }

    @Override
    public Dossier inspect(Job job) {
        Controller.ping(commands);
        return new Inspection(commands, config(), caller(), job, clock.instant()).dossier();
    }

    @Override
    public List<OwnTrigger> triggers() {
        return Strigger.read(commands);
    }

    @Override
    public Optional<Meter> meter() {
        return Optional.of(new Sstat(commands, this::config, this::caller, profile.privilege() != null));
    }

    @Override
    public List<String> optionsFor(Settings<JobSetting> size) {
        return new Submission(commands, caller(), new SubmitAction(size, List.of())).options();
    }

    @Override
    public Optional<String> caveatFor(Settings<JobSetting> size) {
        return Submission.caveatFor(size);
    }

    @Override
    public Grant grantOf(Queue queue, List<Node> nodes) {
        return Grants.of(config(), queue, nodes);
    }

    @Override
    public Optional<Forecast> forecast(SubmitAction job) {
        // Otherwise a dead controller would read as a refusal of the job.
        Controller.ping(commands);
        return Optional.of(new Submission(commands, caller(), job).forecast());
    }

    @Override
    public Identity identityOf(String user) {
        Identity unknown = Session.super.identityOf(user);
        // sacctmgr would take an empty name, or a list, for several users.
        if (JobSetting.USER.normal(user, clock.instant().atZone(ZoneOffset.UTC)).isEmpty()) {
            return unknown;
        }
        return Objects.requireNonNullElse(
                new Access(commands, config(), Caller.named(commands, user))
                        .identity(Partitions.read(commands), clock.instant())
                        .value(),
                unknown);
    }

    @Override
    public List<String> unknownUsers(List<String> names) {
        Accounting slurm = accounting(config());
        return new Logins(slurm.transport(), slurm.calls()).unknown(names);
    }

    /** When its client gives up waiting, the controller carries on with the request. */
    @Override
    public Output perform(Call call, Transport transport) throws Unfinished {
        Output output = transport.run(call);
        if (CredentialPlans.refusalIn(call, output) instanceof String why) {
            return new Output(1, output.out(), why);
        }
        if (Stream.of("Socket timed out", "Unexpected message received", "Zero Bytes were transmitted")
                .anyMatch(output.errors()::contains)) {
            throw new Unfinished("Slurm's controller did not answer " + call.program()
                    + " in time, and may still be working on it.");
        }
        if (output.status() == 0
                && Collections.indexOfSubList(call.arguments(), List.of("scontrol", "takeover")) == 0) {
            Controller.awaitAnswer(commands);
        }
        // A shutdown goes to every controller, but reports on the primary, which is gone once a backup has taken over.
        return call.arguments().equals(SchedulerControl.SHUTDOWN)
                        && output.errors().contains("Unable to contact")
                ? new Output(0, output.out(), output.errors())
                : output;
    }

    /** The readings of one call. */
    private final class Round {
        private final Set<Part<?>> wanted;
        private Snapshot snapshot = Snapshot.EMPTY;

        private @Nullable Config fresh;

        Round(Set<Part<?>> wanted) {
            this.wanted = wanted;
        }

        /** Read afresh, once for all of the parts. */
        Config config() {
            if (fresh == null) {
                fresh = freshConfig();
            }
            return fresh;
        }

        <T> void read(Part<T> part, Function<Instant, Reading<T>> reader) {
            if (!wanted.contains(part)) {
                return;
            }
            Instant now = clock.instant();
            try {
                snapshot = snapshot.with(part, reader.apply(now));
            } catch (Fault e) {
                // If the controller has just gone, each further part would wait for it in turn.
                ping();
                snapshot = snapshot.with(part, Reading.failed(e.sentence(), now));
            }
        }
    }

    /** Hidden and group-restricted partitions need no warning: --all shows them, their jobs and their nodes to anyone. */
    private @Nullable String hidden(String what, String shown) {
        try {
            return config().keepsPrivate(what) && !caller().operator()
                    ? "Slurm shows " + caller().name() + " " + shown + " (PrivateData=" + what + ")."
                    : null;
        } catch (Fault e) {
            return "It is not known whether Slurm shows all " + what + " to this user. " + e.sentence();
        }
    }

    private Reading<List<Credential>> credentials(Instant now) {
        return CredentialReader.read(
                accounting(config()),
                coordinators,
                () -> Collections.disjoint(Database.read(commands).hidden(), List.of("users", "accounts"))
                                || caller().operator()
                        ? null
                        : "Slurm shows " + caller().name() + " only some users and accounts (PrivateData).",
                now);
    }

    private Accounting accounting(Config known) {
        return new Accounting(
                commands.transport(), arguments -> Commands.call(Commands.LONG, arguments), known.settings());
    }

    private Controller ping() {
        try {
            return Controller.ping(commands);
        } catch (Fault e) {
            // It may come back with other settings.
            forgetAt = Instant.MIN;
            throw e;
        }
    }

    private Site site(Config fresh) {
        return new Site(
                new ConfigFiles(commands.transport(), profile),
                fresh.settings(),
                fresh.atLeast(23, 11),
                () -> Nodes.read(commands),
                () -> Partitions.read(commands),
                arguments -> Commands.call(Commands.LONG, arguments));
    }

    private Config freshConfig() {
        config = null;
        return config();
    }

    private Config config() {
        Config known = config;
        if (known == null) {
            known = Config.read(commands);
            config = known;
        }
        return known;
    }

    private Caller caller() {
        Caller known = caller;
        if (known == null) {
            known = Caller.read(commands, config());
            caller = known;
        }
        return known;
    }
}
