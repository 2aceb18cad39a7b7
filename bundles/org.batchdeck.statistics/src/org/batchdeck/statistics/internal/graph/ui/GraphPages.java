package org.batchdeck.statistics.internal.graph.ui;

import java.util.List;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.OneRowDataset;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.recording.Samples;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.EditorPage;
import org.batchdeck.ui.chart.Wall;
import org.eclipse.swt.widgets.Composite;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The graphs of a node or a queue, as a page of its editor. */
public final class GraphPages {
    private GraphPages() {}

    abstract static class Page implements EditorPage {
        private final Datasets datasets;
        private final Samples samples;
        private final Scope scope;

        Page(Datasets datasets, Samples samples, Scope scope) {
            this.datasets = datasets;
            this.samples = samples;
            this.scope = scope;
        }

        @Override
        public String dataset() {
            return scope == Scope.HOST ? "node" : "queue";
        }

        @Override
        public String title() {
            return "Graphs";
        }

        @Override
        public int order() {
            return 30;
        }

        @Override
        public void create(Composite parent, Desk desk, Subject subject) {
            List<Branch.Leaf> leaves = new Branch.Thing(scope, OneRowDataset.nameOf(subject), false).children();
            Board<List<Wall.Tile>> board = new Board<>(
                    parent,
                    desk,
                    samples,
                    dataset() + ".graphs.period",
                    () -> (whole, inView, notices) -> new Tiles(datasets, inView, notices).of(leaves));
            board.start(new Wall(board.pane().content(), desk, board.zoom())::show);
        }
    }

    @Component(service = EditorPage.class)
    public static final class OfNode extends Page {
        @Activate
        public OfNode(@Reference Datasets datasets, @Reference Samples samples) {
            super(datasets, samples, Scope.HOST);
        }
    }

    @Component(service = EditorPage.class)
    public static final class OfQueue extends Page {
        @Activate
        public OfQueue(@Reference Datasets datasets, @Reference Samples samples) {
            super(datasets, samples, Scope.QUEUE);
        }
    }
}
