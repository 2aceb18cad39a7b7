package org.batchdeck.connector.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.driver.Mode;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.setting.Settings;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QueueAndUndoTest {
    private Rig rig;
    private ChangeQueue queue;

    @BeforeEach
    void connect(@TempDir Path folder) {
        rig = Rig.in(folder);
        queue = rig.changes().queue(rig.alpha());
    }

    @Test
    void aQueuedChangeIsPlannedAgainReadBackAndUndone() {
        queue.add(rig.preview(JobVerb.HOLD, "1", "2"));
        assertThat(rig.toy().ran).isEmpty();
        rig.toy().holds.put("2", "ByOwner");
        Outcome outcome = runQueue().outcomes().getFirst();
        assertThat(outcome.summary()).isEqualTo("1 done, 1 unchanged");
        assertThat(queue.all()).isEmpty();
        rig.changes().apply(rig.changes().previewUndo(rig.alpha(), outcome), true);
        assertThat(rig.toy().holds).containsEntry("1", "").containsEntry("2", "ByOwner");
    }

    @Test
    void whatThePreviewLeftAloneIsNotQueued() {
        queue.add(rig.preview(JobVerb.HOLD, "1", "3"));
        rig.toy().holds.put("3", "");
        runQueue();
        assertThat(rig.toy().ran).containsExactly("1");
    }

    @Test
    void aFailureLeavesTheRestQueuedAndIsNotRepeated() {
        queue.add(rig.preview(JobVerb.HOLD, "1"));
        queue.add(rig.preview(JobVerb.HOLD, "2"));
        rig.toy().tricks.put("1", "drop");
        assertThat(runQueue().halt()).isNotNull();
        assertThat(queue.all()).extracting(ChangeQueue.Waiting::title).containsExactly("Hold job 2");
    }

    @Test
    void twoPreviewsOfTheQueueRunItOnceAndALockedConnectionKeepsIt() {
        queue.add(rig.preview(JobVerb.HOLD, "1"));
        Profile open = rig.alpha().profile();
        rig.clusters().edit(open.with(Mode.READ_ONLY));
        assertThatThrownBy(this::runQueue).hasMessageContaining("read-only");
        rig.clusters().edit(open);
        List<Preview> second = rig.changes().previewQueue(rig.alpha());
        runQueue();
        assertThatThrownBy(() -> Series.run(rig.changes(), second, true)).hasMessageContaining("in the meantime");
        assertThat(rig.toy().ran).containsExactly("1");
    }

    @Test
    void onlyARealEditTurnsAChangeIntoCommands() {
        queue.add(rig.preview(JobVerb.HOLD, "1"));
        ChangeQueue.Waiting planned = queue.all().getFirst();
        queue.edit(planned, planned.text() + "\n", false);
        assertThat(queue.all()).containsExactly(planned);
        queue.edit(planned, "set 2 'by\nhand'", false);
        assertThat(runQueue().outcomes().getFirst().undo()).isEmpty();
        assertThat(rig.toy().holds).containsEntry("1", "").containsEntry("2", "by\nhand");
    }

    @Test
    void aLaterProcessUndoesTheLastChangeOnce() {
        Map<String, String> before = Map.copyOf(rig.toy().holds);
        rig.run(JobVerb.RELEASE, "3");
        Rig later = rig.restarted();
        later.changes().apply(undo(later, null), true);
        assertThat(rig.toy().holds).isEqualTo(before);
        assertThat(later.log("alpha").value(0, "change")).isEqualTo("Undo: Hold job 3");
        assertThat(later.log("alpha").value(1, "undo")).isEqualTo("undone");
        assertThatThrownBy(() -> undo(later, null)).hasMessageContaining("undone already");
    }

    @Test
    void undoingAnOlderChangeWarnsOfLaterOnes() {
        String id = rig.run(JobVerb.HOLD, "1", "2").id();
        rig.run(JobVerb.RELEASE, "2");
        assertThat(undo(rig, id).warnings()).contains("Later changes touched the same items: Release job 2.");
        assertThatThrownBy(() -> undo(rig, "../x")).hasMessageContaining("has no change");
    }

    @Test
    void aLastChangeThatCannotBeUndoneIsNotSkipped() {
        rig.run(JobVerb.HOLD, "1");
        rig.changes().apply(rig.changes().preview(rig.alpha(), TypedCommand.of("set 2 x", false)), true);
        assertThatThrownBy(() -> undo(rig, null)).hasMessageContaining("cannot be undone");
    }

    @Test
    void aReservationsUndoingSurvivesItsFile(@TempDir Path folder) {
        List<Action> undo = List.of(
                ReservationAction.delete(List.of("a")),
                ReservationAction.create(new Settings<>(Map.of(
                        ReservationSetting.NAME,
                        "b",
                        ReservationSetting.START,
                        "2030-01-01T00:00:00Z",
                        ReservationSetting.DURATION,
                        "60"))));
        JsonFile<Reversal> file = new JsonFile<>(folder.resolve("undo.json"), Reversal.class, 1);
        file.write(Reversal.of(undo));
        assertThat(file.read().orElseThrow().actions(null, kept -> null)).isEqualTo(undo);
    }

    @Test
    void aReleasedJobThatHasLeftTheQueueIsNotCalledDone() {
        rig.toy().tricks.put("3", "leave");
        Outcome outcome = rig.run(JobVerb.RELEASE, "3");
        assertThat(outcome.rows().getFirst().result())
                .isEqualTo(new Result(Result.Verdict.SENT, "The job has left the queue, so this cannot be read back."));
        assertThat(outcome.undo()).isEmpty();
    }

    private Series runQueue() {
        return Series.run(rig.changes(), rig.changes().previewQueue(rig.alpha()), true);
    }

    private static Preview undo(Rig rig, String id) {
        return rig.changes().previewUndo(rig.alpha(), id);
    }
}
