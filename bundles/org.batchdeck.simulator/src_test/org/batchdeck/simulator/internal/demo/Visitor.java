package org.batchdeck.simulator.internal.demo;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;

/** One process's view of the demo in a home, with a clock that a test moves. */
final class Visitor {
    static final Instant START = Instant.parse("2026-03-10T09:30:00Z");

    private final DemoSession session;
    private volatile Instant now;

    /** In a home whose demo was first used at {@link #START}. */
    Visitor(Path home) {
        this(home, START);
        snapshot(Part.IDENTITY);
    }

    /** It has not looked yet. */
    Visitor(Path home, Instant now) {
        this.now = now;
        session = new DemoSession(new Home(home), () -> this.now, ZoneOffset.ofHours(1));
    }

    Visitor at(Instant time) {
        now = time;
        return this;
    }

    Visitor after(Duration sinceStart) {
        return at(START.plus(sinceStart));
    }

    Session session() {
        return session;
    }

    Snapshot snapshot(Part<?>... parts) {
        return session.read(Set.of(parts));
    }

    List<Job> jobs() {
        return snapshot(Part.JOBS).get(Part.JOBS);
    }

    List<Node> nodes() {
        return snapshot(Part.NODES).get(Part.NODES);
    }

    List<Object> state() {
        return List.of(jobs(), nodes());
    }

    /** Plans and performs an action, and gives what the demo objected to. */
    String order(Action action) {
        return session.plan(action, Snapshot.EMPTY).steps().stream()
                .map(step -> session.perform(step.call(), null).errors())
                .collect(Collectors.joining());
    }

    List<Attempt> history(Instant since) {
        List<Attempt> attempts = new ArrayList<>();
        session.history(since, attempts::add);
        return attempts;
    }
}
