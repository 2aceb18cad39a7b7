package org.batchdeck.ui.graph;

import java.util.List;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** A layered graph, with a line below it that explains the marked box, and buttons to zoom. */
public final class GraphPanel {
    private static final String HINT =
            "Click a box to centre it, and the centre to open it. Point at one to see why it is there.";

    private final Composite frame;
    private final GraphCanvas canvas;

    /** What the screen makes of the vertices. */
    public interface Guide {
        /** The groups that have colours, which then stay the same from graph to graph. */
        List<String> groups();

        void centre(Network.Vertex vertex);

        /** @param vertices one, or all those of a fold */
        void open(List<Network.Vertex> vertices);
    }

    public GraphPanel(Composite parent, Look look, Guide guide) {
        frame = Grids.grid(parent, 1, 0, 0);
        Composite foot = Grids.wide(Look.on(Ink.RAISED, Grids.grid(frame, 4, 4, 4)));
        Chip why = Grids.wide(Chip.text(foot, look, HINT));
        why.ink(Ink.MUTED);
        canvas = Grids.filling(new GraphCanvas(
                frame,
                look,
                guide,
                words -> why.text(words.isEmpty() ? HINT : words).ink(words.isEmpty() ? Ink.MUTED : null)));
        canvas.moveAbove(foot);
        Chip.button(foot, look, "Smaller", () -> canvas.zoom(1 / GraphCanvas.ZOOM_STEP));
        Chip.button(foot, look, "Larger", () -> canvas.zoom(GraphCanvas.ZOOM_STEP));
        Chip.button(foot, look, "Fit", canvas::fit);
    }

    public Control control() {
        return frame;
    }

    public void show(GraphLayout layout) {
        canvas.show(layout);
    }

    public void focus() {
        canvas.setFocus();
    }
}
