package org.batchdeck.simulator.internal.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.change.ReservationAction;
import org.batchdeck.connector.change.SubmitAction;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.EntityKind;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.internal.life.Schemas;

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
        return List.of(jobs(), nodes(), reservations());
    }

    /** Plans and performs an action, and gives what the demo objected to. */
    String order(Action action) {
        return perform(session.plan(action, Snapshot.EMPTY));
    }

    String perform(Plan plan) {
        return String.join("", plan.refused().values())
                + plan.steps().stream()
                        .map(step -> session.perform(step.call(), null).errors())
                        .collect(Collectors.joining());
    }

    List<Attempt> history(Instant since) {
        List<Attempt> attempts = new ArrayList<>();
        session.history(since, attempts::add);
        return attempts;
    }

    List<Reservation> reservations() {
        return snapshot(Part.RESERVATIONS).get(Part.RESERVATIONS);
    }

    Reservation reservation(String id) {
        return reservations().stream()
                .filter(one -> one.id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    Job job(String id) {
        return jobs().stream().filter(job -> job.id().equals(id)).findFirst().orElseThrow();
    }

    /** @param typed such as {@code cores=4 hold=yes} */
    <K extends Enum<K> & Setting> Settings<K> settings(Class<K> type, String typed) {
        Map<K, String> values = new HashMap<>();
        for (String pair : typed.strip().split(" ")) {
            values.put(Words.choose("setting", pair.split("=")[0], type), pair.split("=", 2)[1]);
        }
        return Settings.typed(values, now.atZone(ZoneOffset.UTC));
    }

    String reserve(String name, String typed) {
        return order(ReservationAction.create(settings(ReservationSetting.class, "name=" + name + " " + typed)));
    }

    SubmitAction submission(String typed) {
        return SubmitAction.of(settings(JobSetting.class, "script=run.sh " + typed));
    }

    /** Gives the new job's id. */
    String submit(String typed) {
        Plan plan = session.plan(submission(typed), Snapshot.EMPTY);
        if (plan.steps().isEmpty()) {
            throw new AssertionError(plan.refused());
        }
        Plan.Step step = plan.steps().getFirst();
        return step.madeId().matcher(session.perform(step.call(), null).out()).replaceFirst("$1");
    }

    /** @param typed as for {@link #settings} */
    static EditAction edit(EntityKind kind, EditAction.Verb verb, String names, String typed) {
        Schema schema = Schemas.ALL.stream()
                .filter(one -> one.kind().equals(kind))
                .findFirst()
                .orElseThrow();
        Map<String, String> values = new HashMap<>();
        Stream.of(typed.split(" "))
                .filter(pair -> !pair.isEmpty())
                .map(pair -> pair.split("=", 2))
                .forEach(pair -> values.put(
                        pair[0], schema.setting(pair[0]).orElseThrow().normal(pair[1], START.atZone(ZoneOffset.UTC))));
        return new EditAction(schema, verb, HostList.expand(names), values);
    }

    /** Carries out an action that must succeed, and gives its undo. */
    List<Action> change(Action action, Supplier<Snapshot> look) {
        Snapshot before = look.get();
        assertThat(action.passedOver(before)).isEmpty();
        assertThat(order(action)).isEmpty();
        assertThat(action.reached(before, look.get())).as(action.describe()).contains(Set.copyOf(action.items()));
        return action.undoing(before);
    }
}
