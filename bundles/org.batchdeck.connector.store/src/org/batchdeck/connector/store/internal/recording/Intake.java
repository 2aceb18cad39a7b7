package org.batchdeck.connector.store.internal.recording;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.batchdeck.connector.recording.Observation;
import org.batchdeck.connector.recording.Sample;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.engine.Staging;
import org.batchdeck.connector.store.internal.files.Span;

/** Gathers the observations of one commit, and then writes their files. */
final class Intake implements Consumer<Observation> {
    private final Sql sql;
    private final Recording recording;
    private final LatestStates latest;
    private final Catalog before;
    private final Staging observations;
    private final Map<Scope, SampleIntake> samples = new EnumMap<>(Scope.class);
    private final Map<String, StateIntake> states = new HashMap<>();
    private Span taken = Span.NEVER;

    Intake(Sql sql, Recording recording, LatestStates latest) {
        this.sql = sql;
        this.recording = recording;
        this.latest = latest;
        before = recording.manifest();
        observations = new Staging(sql, "observations", "time BIGINT, lasts BIGINT, part VARCHAR");
    }

    @Override
    public void accept(Observation observation) {
        long time = Millis.of(observation.time());
        if (time < before.observed().hull(taken).to()) {
            return;
        }
        taken = taken.hull(new Span(time, time + 1));
        long lasts = Millis.length(observation.lasts());
        observations.add(time, lasts, null);
        for (Sample sample : observation.samples()) {
            samples.computeIfAbsent(sample.scope(), scope -> new SampleIntake(sql, scope, before.gauges(scope)))
                    .add(time, sample);
        }
        observation.states().forEach((part, things) -> {
            observations.add(time, lasts, part);
            states.computeIfAbsent(part, this::stateIntake).add(time, things);
        });
    }

    /** Gives the manifest that lists the new files. */
    Catalog file() {
        if (taken.length() == 0) {
            return before;
        }
        Shelving shelving = new Shelving(sql, recording, taken.from());
        shelving.add(Shelf.OBSERVATIONS, observations.table(), 0);
        Map<String, List<String>> gauges = fileSamples(shelving);
        Map<String, Long> replay = new HashMap<>(before.replay());
        states.forEach((part, intake) -> {
            intake.file(part, shelving);
            replay.put(part, intake.replay());
            latest.keep(recording.folder(), shelving.live(), part, intake.things());
        });
        return new Catalog(shelving.live(), before.retired(), before.observed().hull(taken), gauges, replay);
    }

    private Map<String, List<String>> fileSamples(Shelving shelving) {
        sql.keep("weights", """
                SELECT time, least(lasts, coalesce(lead(time) OVER (ORDER BY time) - time, lasts)) AS weight
                FROM %s WHERE part IS NULL""", observations.table());
        Map<String, List<String>> gauges = new HashMap<>(before.gauges());
        samples.forEach((scope, intake) -> {
            gauges.put(scope.name(), intake.gauges());
            intake.file("weights", shelving);
        });
        for (Scope scope : Scope.values()) {
            for (Family family : Family.of(
                    scope, gauges.getOrDefault(scope.name(), List.of()).size())) {
                for (Kind kind : List.of(Kind.HOURS, Kind.DAYS)) {
                    Span ended = new Span(before.rolledUntil(kind), kind.floor(taken.to() - 1));
                    shelving.rollUp(family.shelf(kind), ended, family.end());
                }
            }
        }
        return gauges;
    }

    private StateIntake stateIntake(String part) {
        return new StateIntake(
                sql,
                "changes" + states.size(),
                latest.of(sql, recording, part),
                before.replay().getOrDefault(part, 0L));
    }
}
