package org.batchdeck.connector.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.AuditLog;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.NodeAction;
import org.batchdeck.connector.change.NodeVerb;
import org.batchdeck.connector.change.Outcome;
import org.batchdeck.connector.change.Preview;
import org.batchdeck.connector.change.Result;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.model.NodeDetails;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.transport.Transports;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EditingTest {
    private static final Setting COLOUR = Property.of("COLOUR", "", "Colour", ValueForm.LINE, "");

    private final ToyMachine toy = new ToyMachine();
    private Changes changes;
    private Cluster cluster;
    private Editing editing;

    @BeforeEach
    void open(@TempDir Path folder) {
        Home home = Home.open(folder);
        Clusters clusters = new Clusters(home, new Transports(), List.of(toy));
        clusters.add(new Profile("alpha", "toy", null));
        cluster = clusters.get("alpha");
        Documents documents = new Documents(home);
        changes = new Changes(clusters, new AuditLog(home), List.of(new NoteAction.Revival(documents)));
        editing = new Editing(documents, cluster, Equipment.QUEUE, List.of(COLOUR));
        toy.queues.put("a", new HashMap<>(Map.of("limit", "600", "users", "x,y")));
        toy.queues.put("b", new HashMap<>());
    }

    @Test
    void aNoteThatHasChangedSinceItWasSeenIsLeftAlone() {
        edit(EditAction.Verb.MODIFY, Map.of("colour", "red"), "a");

        Preview preview = changes.preview(
                cluster,
                editing.actions(
                        EditAction.Verb.MODIFY,
                        List.of("a"),
                        Map.of("colour", "blue"),
                        Map.of("colour", ""),
                        ZonedDateTime.now(ZoneOffset.UTC)));

        assertThat(preview.warnings()).containsExactly("Left alone: a. Its notes have been changed meanwhile.");
    }

    @Test
    void theLogUndoesABulkEditForEachItemWithItsNotes() {
        assertThat(edit(EditAction.Verb.MODIFY, Map.of("limit", "90s", "colour", "red"), "a", "b")
                        .succeeded())
                .isTrue();
        assertThat(editing.entities(List.of("b")).getFirst().values())
                .isEqualTo(Map.of("limit", "120", "colour", "red"));
        assertThat(undo().succeeded()).isTrue();
        assertThat(editing.entities(List.of("a", "b")))
                .extracting(Entity::values)
                .containsExactly(Map.of("limit", "600", "users", "x,y"), Map.of());
    }

    @Test
    void thePartOfAnEditThatWasDoneCanBeUndone() {
        Outcome outcome = edit(EditAction.Verb.MODIFY, Map.of("limit", "1h", "priority", "13"), "a");
        assertThat(verdicts(outcome)).containsExactly(Result.Verdict.FAILED);
        assertThat(outcome.rows().getFirst().result().remark()).startsWith("Only a part was done");
        assertThat(undo().succeeded()).isTrue();
        assertThat(toy.queues.get("a")).isEqualTo(Map.of("limit", "600", "users", "x,y"));
    }

    @Test
    void aValueThatMeansTheSameRunsNothing() {
        assertThat(verdicts(edit(EditAction.Verb.MODIFY, Map.of("users", "y, x", "priority", "1"), "a")))
                .containsExactly(Result.Verdict.UNCHANGED);
    }

    @Test
    void anEditOfWhatSomeoneHasChangedSinceIsRefusedAndKeepsNoNote() {
        List<Action> stale = editing.actions(
                EditAction.Verb.MODIFY,
                List.of("a", "b"),
                Map.of("limit", "1h", "colour", "red"),
                Map.of("limit", ""),
                ZonedDateTime.now());
        assertThat(changes.apply(changes.preview(cluster, stale), true)
                        .rows()
                        .getFirst()
                        .result()
                        .remark())
                .isEqualTo("It has been changed meanwhile: Time limit.");
        assertThat(editing.entities(List.of("a", "b")))
                .extracting(one -> one.values().get("colour"))
                .containsExactly(null, "red");
        assertThat(toy.queues.get("a")).containsEntry("limit", "600");
    }

    @Test
    void deletingWhatHasJobsIsGraveAndCanBeUndone() {
        edit(EditAction.Verb.MODIFY, Map.of("colour", "red"), "a");
        Preview preview = changes.preview(
                cluster,
                editing.actions(EditAction.Verb.DELETE, List.of("a"), Map.of(), Map.of(), ZonedDateTime.now()));
        assertThat(preview.grave()).isTrue();
        assertThat(preview.warnings()).containsExactly("What is deleted has 1 job, which may be lost: 7.");
        changes.apply(preview, true);
        assertThat(toy.queues).containsOnlyKeys("b");
        undo();
        assertThat(editing.entities(List.of("a")).getFirst().values())
                .isEqualTo(Map.of("limit", "600", "users", "x,y", "colour", "red"));
    }

    @Test
    void whatCannotBeSetIsRefusedWithItsReason() {
        assertThatThrownBy(() -> edit(EditAction.Verb.MODIFY, Map.of("qos", "high"), "a"))
                .hasMessage("QoS: The toy has no QoS.");
        assertThatThrownBy(() -> edit(EditAction.Verb.MODIFY, Map.of("hosts", "n1"), "a"))
                .hasMessageContaining("only when the lane is created");
        assertThatThrownBy(() -> edit(EditAction.Verb.MODIFY, Map.of("colour", "red"), "typo"))
                .hasMessage("There is no lane typo.");
        assertThatThrownBy(() -> edit(EditAction.Verb.CREATE, Map.of(), "-x"))
                .hasMessageContaining("does not start with a dash");
    }

    @ParameterizedTest
    @EnumSource(names = {"DRAIN", "DOWN", "RESUME"})
    void undoGivesEachNodeItsMarksAndReasonBack(NodeVerb verb) {
        Map<String, Set<NodeDetails.Mark>> marks = Map.of(
                "n1",
                Set.of(),
                "n2",
                Set.of(NodeDetails.Mark.DRAIN),
                "n3",
                Set.of(NodeDetails.Mark.MARKED_DOWN),
                "n4",
                Set.of(NodeDetails.Mark.DRAIN, NodeDetails.Mark.MARKED_DOWN));
        Map<String, String> reasons = Map.of("n2", "fan", "n3", "disk", "n4", "both");
        marks.forEach((name, its) -> toy.marks.put(name, new HashSet<>(its)));
        toy.reasons.putAll(reasons);
        Preview preview = changes.preview(
                cluster,
                List.of(new NodeAction(verb, List.copyOf(toy.marks.keySet()), verb == NodeVerb.RESUME ? "" : "new")));
        assertThat(preview.grave()).isEqualTo(verb == NodeVerb.DOWN);
        assertThat(changes.apply(preview, true).succeeded()).isTrue();
        assertThat(undo().succeeded()).isTrue();
        assertThat(toy.marks).isEqualTo(marks);
        assertThat(toy.reasons).isEqualTo(reasons);
    }

    @Test
    void undoLeavesADrainThatSomeoneElseHasRenewed() {
        toy.marks.put("n1", new HashSet<>());
        changes.apply(changes.preview(cluster, List.of(new NodeAction(NodeVerb.DRAIN, List.of("n1"), "mine"))), true);
        toy.reasons.put("n1", "theirs");
        assertThat(verdicts(undo())).containsExactly(Result.Verdict.FAILED);
        assertThat(toy.marks.get("n1")).containsExactly(NodeDetails.Mark.DRAIN);
    }

    private Outcome edit(EditAction.Verb verb, Map<String, String> typed, String... names) {
        return changes.apply(
                changes.preview(cluster, editing.actions(verb, List.of(names), typed, Map.of(), ZonedDateTime.now())),
                true);
    }

    private Outcome undo() {
        return changes.apply(changes.previewUndo(cluster, (String) null), true);
    }

    private static List<Result.Verdict> verdicts(Outcome outcome) {
        return outcome.rows().stream().map(row -> row.result().verdict()).toList();
    }
}
