package org.batchdeck.ui;

import java.time.ZoneId;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.ui.look.Look;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.SWTException;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Widget;
import org.jspecify.annotations.Nullable;

/** The state that a window's views share, and the way that they reach each other. For the UI thread. */
public final class Desk {

    /** What a view may want to hear of. */
    public enum Change {
        /** Another cluster is shown. */
        CLUSTER,
        /** The history has changed, or the user has asked for a refresh. */
        DATA,
        /** Views have come to the front or gone behind others. */
        VIEWS,
        /** Changes have joined or left a queue. */
        QUEUE,
        /** Times are to be shown in another zone. */
        ZONE,
        SELECTION
    }

    /** Finds the view that shows a dataset, and the actions on its rows. */
    public interface Navigation {
        boolean shows(String dataset);

        void open(Link link);

        /** Those that the installed areas contribute. */
        List<RowActions> rowActions();
    }

    private final Display display;
    private final Look look;
    private final Memory memory;
    private final Activities activities;
    private final List<Desk> all;
    private final Navigation navigation;
    private final Map<Change, List<Runnable>> listeners = new EnumMap<>(Change.class);
    private volatile ZoneId zone;
    private @Nullable Shell window;
    private Cluster cluster;
    private @Nullable Selection selection;

    public Desk(Display display, Memory memory, Cluster cluster, ZoneId zone, Navigation navigation) {
        this.display = display;
        this.look = new Look(display);
        this.memory = memory;
        this.cluster = cluster;
        this.zone = zone;
        this.navigation = navigation;
        activities = new Activities();
        all = new CopyOnWriteArrayList<>();
    }

    private Desk(Desk first, Cluster cluster, Navigation navigation) {
        display = first.display;
        look = first.look;
        memory = first.memory;
        zone = first.zone;
        activities = first.activities;
        all = first.all;
        this.cluster = cluster;
        this.navigation = navigation;
    }

    /** The desk of another window, with a cluster and a selection of its own. */
    public Desk beside(Cluster other, Navigation its) {
        return new Desk(this, other, its);
    }

    /** Those of all windows, the main one first. */
    public List<Desk> all() {
        return List.copyOf(all);
    }

    public Shell window() {
        return Objects.requireNonNull(window, "The window is not there yet");
    }

    public void setWindow(Shell shell) {
        window = shell;
        all.add(this);
        shell.addListener(SWT.Dispose, event -> all.remove(this));
    }

    public Activities activities() {
        return activities;
    }

    /** For all windows. */
    public void setZone(ZoneId other) {
        all.forEach(desk -> desk.zone = other);
        announce(Change.ZONE);
        announce(Change.DATA);
    }

    public Look look() {
        return look;
    }

    public Memory memory() {
        return memory;
    }

    public ZoneId zone() {
        return zone;
    }

    public Cluster cluster() {
        return cluster;
    }

    public void show(Cluster other) {
        if (other != cluster) {
            if (Frozen.presentOf(cluster) != cluster || cluster.playback().isPresent()) {
                cluster.close();
            }
            cluster = other;
            select(null);
            announce(Change.CLUSTER);
        }
    }

    public Optional<Selection> selection() {
        return Optional.ofNullable(selection);
    }

    public void select(@Nullable Selection rows) {
        selection = rows;
        announce(Change.SELECTION);
    }

    /** What can be done to the selection. */
    public List<RowActions.Offer> offers() {
        Selection rows = selection;
        return rows == null
                ? List.of()
                : navigation.rowActions().stream()
                        .filter(actions -> actions.dataset().equals(rows.dataset()))
                        .flatMap(actions -> actions.on(rows.rows(), this).stream())
                        .toList();
    }

    /** Takes the selection's offer to open it, if it has one. */
    public void openSelection(Control owner) {
        offers().stream()
                .filter(offer -> offer.label().equals(RowActions.OPEN))
                .findFirst()
                .ifPresent(offer -> later(owner, () -> offer.action().accept(owner.getShell())));
    }

    /** What can be done in a dataset's view with nothing selected. */
    public List<RowActions.Offer> generalOffers(String dataset) {
        return navigation.rowActions().stream()
                .filter(actions -> actions.dataset().equals(dataset))
                .flatMap(actions -> actions.general(this).stream())
                .toList();
    }

    /** What following a link would do; null when there is none, or no installed view shows its dataset. */
    public @Nullable Runnable follower(@Nullable Link link) {
        return link == null || !navigation.shows(link.dataset()) ? null : () -> navigation.open(link);
    }

    /** Calls the listener on each such change, for as long as the owner lives. */
    public void on(Change change, Widget owner, Runnable listener) {
        List<Runnable> waiting = listeners.computeIfAbsent(change, key -> new CopyOnWriteArrayList<>());
        waiting.add(listener);
        owner.addListener(SWT.Dispose, event -> waiting.remove(listener));
    }

    /** What is not about this window alone reaches the others too. */
    public void announce(Change change) {
        boolean shared = change == Change.DATA || change == Change.QUEUE || change == Change.ZONE;
        for (Desk desk : shared ? all : List.of(this)) {
            desk.listeners.getOrDefault(change, List.of()).forEach(Runnable::run);
        }
    }

    /** Runs on the UI thread unless the owner has gone by then. Any thread may call this. */
    public void later(Widget owner, Runnable action) {
        try {
            display.asyncExec(() -> {
                if (!owner.isDisposed()) {
                    action.run();
                }
            });
        } catch (SWTException e) {
            if (e.code != SWT.ERROR_DEVICE_DISPOSED) {
                throw e;
            }
        }
    }

    /**
     * Does work on a thread of its own, then hands its result or its fault to the UI thread. The Progress view lists it
     * under its dialog's title or its view's name, and cancels a dialog's work by asking the dialog to close.
     */
    public <T> void inBackground(Widget owner, Supplier<T> work, Consumer<T> done, Consumer<Fault> failed) {
        Shell dialog = owner instanceof Shell shell && shell.getParent() != null ? shell : null;
        String title = dialog != null ? dialog.getText() : "Working for " + placeOf(owner);
        Runnable cancel = dialog == null ? null : () -> later(dialog, dialog::close);
        Thread.ofPlatform().daemon().name("batchdeck-work").start(() -> {
            try {
                T result = activities.during(title, cancel, work);
                later(owner, () -> done.accept(result));
            } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
                Fault fault = Fault.of(e);
                later(owner, () -> failed.accept(fault));
            }
        });
    }

    /** As above, telling a fault in a dialog. */
    public <T> void inBackground(Control owner, Supplier<T> work, Consumer<T> done) {
        inBackground(
                owner,
                work,
                done,
                fault -> MessageDialog.openError(owner.getShell(), "Batchdeck", Look.literal(fault.sentence())));
    }

    private static String placeOf(Widget owner) {
        for (Control at = owner instanceof Control control && !owner.isDisposed() ? control : null;
                at != null;
                at = at.getParent()) {
            if (at.getParent() instanceof CTabFolder folder) {
                for (CTabItem tab : folder.getItems()) {
                    if (at.equals(tab.getControl())) {
                        return tab.getText();
                    }
                }
            }
        }
        return "the window";
    }
}
