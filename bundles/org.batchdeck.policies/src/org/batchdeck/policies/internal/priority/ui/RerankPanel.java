package org.batchdeck.policies.internal.priority.ui;

import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.edit.Editing;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.policies.internal.priority.Reranker;
import org.batchdeck.policies.internal.priority.Reranking;
import org.batchdeck.policies.internal.priority.Waiter;
import org.batchdeck.policies.internal.priority.Weights;
import org.batchdeck.policies.internal.setting.PolicySchemas;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Latest;
import org.batchdeck.ui.form.Excerpt;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.table.DataTable;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.jspecify.annotations.Nullable;

/** The queue beside the Priority editor, ranked anew at each key stroke. It is read once, so that only the edit moves jobs. */
public final class RerankPanel {
    private static final List<Preset> PRESETS = List.of(Preset.of("Summary", "rank was gain user priority"));

    private final Excerpt.Draft draft;
    private final Desk desk;
    private final Schema schema;
    private final Composite frame;
    private final Label summary;
    private final Latest<Shown> ranking;
    private @Nullable Reranker reranker;
    private @Nullable Map<String, String> ranked;

    private record Shown(Table table, List<String> sentences) {}

    public RerankPanel(Excerpt.Draft draft, Desk desk, Editing editing) {
        this.draft = draft;
        this.desk = desk;
        schema = editing.schema();
        frame = Grids.grid(draft.dialog().side(), 1, 0, 4);
        Grids.wide(Chip.text(frame, desk.look(), "The queue with these weights").face(Face.STRONG));
        summary = Grids.wide(desk.look().paragraph(frame, Ink.MUTED, "Reading the queue…"));
        DataTable table = new DataTable(frame, desk, "reranking", "reranking", PRESETS);
        Grids.filling(table.control());
        ranking = new Latest<>(
                desk,
                frame,
                shown -> {
                    table.show(shown.table);
                    say(Ink.TEXT, String.join("\n", shown.sentences));
                },
                this::failed);
        desk.inBackground(
                frame,
                () -> read(editing.cluster()),
                found -> {
                    reranker = found;
                    rank();
                },
                fault -> {
                    Grids.show(table.control(), false);
                    failed(fault);
                });
        draft.dialog().whenEdited(this::rank);
    }

    /** Afresh, since priorities from before the last change would not fit its weights. */
    private static Reranker read(Cluster cluster) {
        Snapshot snapshot = cluster.fresh(Set.of(Part.PRIORITIES, Part.JOBS, Part.POLICY));
        return new Reranker(Waiter.in(snapshot), Weights.of(cluster, snapshot.get(Part.POLICY)));
    }

    private void rank() {
        Reranker queue = reranker;
        Map<String, String> typed = draft.typed().get();
        if (queue != null && !typed.equals(ranked)) {
            ranked = typed;
            ranking.run(() -> {
                Reranking after = queue.under(PolicySchemas.normal(schema, typed, ZonedDateTime.now(desk.zone())));
                return new Shown(
                        after.table(),
                        after.sentences(id ->
                                schema.setting(id).orElseThrow().description().label()));
            });
        }
    }

    private void failed(Fault fault) {
        say(Ink.BAD, fault.sentence());
    }

    private void say(Ink ink, String words) {
        Look.in(ink, summary).setText(Look.literal(words));
        frame.layout(true, true);
    }
}
