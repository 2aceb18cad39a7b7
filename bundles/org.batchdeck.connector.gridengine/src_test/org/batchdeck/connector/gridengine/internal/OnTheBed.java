package org.batchdeck.connector.gridengine.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.AuditLog;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.Outcome;
import org.batchdeck.connector.change.Preview;
import org.batchdeck.connector.change.Result;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Transports;
import org.batchdeck.connector.transport.Unfinished;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** An empty test bed, with a connection for each of its users. */
abstract class OnTheBed {
    @TempDir
    Path folder;

    private Clusters clusters;
    private Changes changes;

    @BeforeEach
    void connect() throws IOException, Unfinished {
        Bed.empty();
        Home home = Home.open(folder.resolve("home"));
        clusters = new Clusters(home, new Transports(), List.of(new GridEngineDriver()));
        changes = new Changes(clusters, new AuditLog(home));
        for (Bed user : List.of(Bed.ROOT, Bed.ALICE, Bed.BOB)) {
            clusters.add(new Profile(
                    "as-" + user.user(), "gridengine", user.commands(folder).toString()));
        }
    }

    @AfterEach
    void disconnect() {
        clusters.close();
    }

    @AfterAll
    static void leaveItEmpty() throws Unfinished {
        Bed.empty();
    }

    static Stream<Bed> managerAndOwner() {
        return Stream.of(Bed.ROOT, Bed.ALICE);
    }

    Cluster cluster(Bed user) {
        return clusters.get("as-" + user.user());
    }

    Preview preview(Bed user, Action action) {
        return changes.preview(cluster(user), List.of(action));
    }

    Outcome apply(Bed user, List<? extends Action> actions) {
        return changes.apply(changes.preview(cluster(user), actions), true);
    }

    Outcome undo(Bed user, Outcome outcome) {
        return allDone(apply(user, outcome.undo()));
    }

    /** The id of what it made. */
    String made(Bed user, Action action) {
        return allDone(apply(user, List.of(action))).rows().getFirst().item();
    }

    String refusal(Bed user, Action action) {
        Result result = apply(user, List.of(action)).rows().getFirst().result();
        assertThat(result.verdict()).isEqualTo(Result.Verdict.FAILED);
        return result.remark();
    }

    static Outcome allDone(Outcome outcome) {
        assertThat(outcome.rows()).isNotEmpty().allMatch(row -> row.result().verdict() == Result.Verdict.DONE);
        return outcome;
    }

    /** From ids and values in turn, as someone in India would type them. */
    static <K extends Enum<K> & Setting> Settings<K> typed(Class<K> type, String... pairs) {
        Map<K, String> values = new HashMap<>();
        for (int at = 0; at < pairs.length; at += 2) {
            values.put(Words.choose("setting", pairs[at], type), pairs[at + 1]);
        }
        return Settings.typed(values, ZonedDateTime.now(ZoneId.of("Asia/Kolkata")));
    }

    /** From ids and typed values in turn. */
    static EditAction edit(String kind, EditAction.Verb verb, String name, String... pairs) {
        Schema schema = new GridEngineDriver()
                .schemas().stream()
                        .filter(one -> one.kind().id().equals(kind))
                        .findFirst()
                        .orElseThrow();
        Map<String, String> values = new HashMap<>();
        for (int at = 0; at < pairs.length; at += 2) {
            values.put(
                    pairs[at],
                    schema.setting(pairs[at]).orElseThrow().normal(pairs[at + 1], ZonedDateTime.now(ZoneOffset.UTC)));
        }
        return new EditAction(schema, verb, List.of(name), values);
    }

    Outcome done(EditAction... edits) {
        return allDone(apply(Bed.ROOT, List.of(edits)));
    }

    /** The manager's answer, on one line. */
    static String qconf(String options) {
        return Stanzas.unwrapped(Bed.ROOT.run(("qconf " + options).split(" "))).replaceAll("\\s+", " ");
    }
}
