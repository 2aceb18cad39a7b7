package org.batchdeck.statistics.internal.graph.ui;

import java.util.List;
import org.batchdeck.ui.look.Grids;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.viewers.ITreeContentProvider;
import org.eclipse.jface.viewers.LabelProvider;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.jface.viewers.TreeViewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;

/** The tree from which graphs are picked, under a field that finds a queue or host. */
final class GraphTree {
    private static final int TYPING_PAUSE_MILLIS = 150;

    private final Composite frame;
    private final Text find;
    private final TreeViewer tree;
    private List<Branch.Thing> things = List.of();
    private List<Branch> chosen = List.of(Branch.Thing.CLUSTER);

    GraphTree(Composite parent, Runnable changed) {
        frame = Grids.grid(parent, 1, 4, 4);
        find = Grids.wide(new Text(frame, SWT.SEARCH | SWT.ICON_SEARCH | SWT.ICON_CANCEL));
        find.setMessage("Queue or host");
        tree = new TreeViewer(frame, SWT.MULTI | SWT.V_SCROLL);
        GridDataFactory.fillDefaults().grab(true, true).hint(1, 1).applyTo(tree.getTree());

        tree.setUseHashlookup(true);
        tree.setContentProvider(new Contents());
        tree.setLabelProvider(LabelProvider.createTextProvider(item -> ((Branch) item).label()));
        fill();
        tree.setExpandedState(Branch.Thing.CLUSTER, true);
        tree.setSelection(new StructuredSelection(chosen));
        tree.addSelectionChangedListener(event -> {
            List<Branch> selected = tree.getStructuredSelection().stream()
                    .map(Branch.class::cast)
                    .toList();
            // Folding a branch or searching drops the selection, but the graphs may as well stay.
            if (!selected.isEmpty() && !selected.equals(chosen)) {
                chosen = selected;
                changed.run();
            }
        });
        Runnable search = this::search;
        find.addListener(SWT.Modify, event -> event.display.timerExec(TYPING_PAUSE_MILLIS, search));
        find.addListener(SWT.DefaultSelection, event -> focus());
    }

    Control control() {
        return frame;
    }

    void focus() {
        tree.getTree().setFocus();
    }

    /** What is selected, in the tree's order. */
    List<Branch> chosen() {
        return chosen;
    }

    void show(List<Branch.Thing> sampled) {
        if (!sampled.equals(things)) {
            things = sampled;
            fill();
        }
    }

    /** For another cluster, whose queues and hosts are others. */
    void chooseCluster() {
        tree.setSelection(new StructuredSelection(Branch.Thing.CLUSTER), true);
    }

    private void search() {
        if (!find.isDisposed()) {
            fill();
            if (!find.getText().isBlank()) {
                tree.setExpandedElements(Branch.roots(things, find.getText()).stream()
                        .filter(Branch.Folder.class::isInstance)
                        .toArray());
            }
        }
    }

    private void fill() {
        if (tree.getInput() == null) {
            tree.setInput(this);
        } else {
            tree.refresh();
        }
    }

    private final class Contents implements ITreeContentProvider {
        @Override
        public Object[] getElements(Object input) {
            return Branch.roots(things, find.getText()).toArray();
        }

        @Override
        public Object[] getChildren(Object item) {
            return ((Branch) item).children().toArray();
        }

        @Override
        public @Nullable Object getParent(Object item) {
            return null;
        }

        @Override
        public boolean hasChildren(Object item) {
            return !(item instanceof Branch.Leaf);
        }
    }
}
