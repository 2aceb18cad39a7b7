package org.batchdeck.connector.gridengine.internal;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Set;
import java.util.function.Function;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.gridengine.internal.control.JobPlans;
import org.batchdeck.connector.gridengine.internal.live.Caller;
import org.batchdeck.connector.gridengine.internal.live.Commands;
import org.batchdeck.connector.gridengine.internal.live.Config;
import org.batchdeck.connector.gridengine.internal.live.Hosts;
import org.batchdeck.connector.gridengine.internal.live.Jobs;
import org.batchdeck.connector.gridengine.internal.live.Qmaster;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.jspecify.annotations.Nullable;

/** Reads the parts that are asked for, after one ping. The settings are asked for only now and then. */
final class GridEngineSession implements Session {
    private static final Duration REMEMBERED = Duration.ofMinutes(5);

    private final Commands commands;
    private final InstantSource clock;
    private Instant forgetAt = Instant.MIN;
    private @Nullable Config config;

    GridEngineSession(Commands commands, InstantSource clock) {
        this.commands = commands;
        this.clock = clock;
    }

    @Override
    public Snapshot read(Set<Part<?>> parts) {
        ping();
        if (parts.contains(Part.QUEUES) || clock.instant().isAfter(forgetAt)) {
            config = null;
        }
        Round round = new Round(parts);
        round.read(Part.SCHEDULER, now -> Qmaster.read(commands, now));
        round.read(Part.JOBS, now -> Jobs.read(commands, config(), now));
        round.read(Part.NODES, now -> Reading.of(round.hosts().nodes(), now));
        round.read(
                Part.QUEUES,
                now -> Reading.of(round.hosts().queues(config()), now).partly(config().without("Queues' time limits")));
        round.read(Part.IDENTITY, now -> Reading.of(Caller.read(commands), now));
        return round.snapshot;
    }

    @Override
    public Plan plan(Action action, Snapshot before) {
        return action instanceof JobAction jobs ? JobPlans.plan(jobs, before) : Session.super.plan(action, before);
    }

    /** One call's readings, of which nodes and queues come from the same answer. */
    private final class Round {
        private final Set<Part<?>> wanted;
        private Snapshot snapshot = Snapshot.EMPTY;
        private @Nullable Hosts hosts;

        Round(Set<Part<?>> wanted) {
            this.wanted = wanted;
        }

        <T> void read(Part<T> part, Function<Instant, Reading<T>> reader) {
            if (wanted.contains(part)) {
                snapshot = snapshot.with(part, attempt(reader, clock.instant()));
            }
        }

        Hosts hosts() {
            if (hosts == null) {
                hosts = new Hosts(commands);
            }
            return hosts;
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
            config = Config.read(commands);
            forgetAt = clock.instant().plus(REMEMBERED);
        }
        return config;
    }
}
