package org.batchdeck.workbench.internal.ui;

import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.function.Consumer;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.connector.recording.Past;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.TimeTravel;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.eclipse.e4.core.contexts.IEclipseContext;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;

/** Four cells of a window's top bar: the picker, the demo's mark, the moment shown, and how fresh the data is. */
final class ClusterBar {
    private final Desk desk;
    private final Chip freshness;

    ClusterBar(Composite bar, IEclipseContext context, Consumer<String> title) {
        desk = context.get(Desk.class);
        Look look = desk.look();
        Chip picker = new Chip(bar, look, Chip.Style.MENU).face(Face.STRONG);
        picker.action(new ClusterPicker(picker, context, desk, context.get(Clusters.class))::drop);
        picker.setData("id", "picker");
        Chip demo = Look.on(
                Ink.CAUTION, Chip.text(bar, look, "  DEMO: simulated data  ").face(Face.SMALL));
        demo.setLayoutData(new GridData());
        Composite clocks = Grids.grid(bar, 2, 0, 0);
        new TimeControl(clocks, new TimeTravel(desk, context.get(Past.class)));
        new PlaybackControl(clocks, desk);
        freshness = Grids.wide(Chip.text(bar, look, "").ink(Ink.MUTED));
        Runnable showCluster = () -> {
            Cluster cluster = desk.cluster();
            picker.text(cluster.name());
            demo.text(cluster.playback().isPresent() ? "  SIMULATION  " : "  DEMO: simulated data  ");
            demo.setToolTipText(cluster.playback()
                    .map(run -> Look.literal(run.description()))
                    .orElse(null));
            Grids.show(demo, cluster.can(Capability.DEMO));
            bar.layout(true, true);
            title.accept(cluster.name()
                    + Frozen.timeOf(cluster)
                            .filter(time -> cluster.playback().isEmpty())
                            .map(time -> " at " + Unit.TIME.format(time, desk.zone()))
                            .orElse("")
                    + " – Batchdeck");
            showFreshness();
        };
        desk.on(Desk.Change.CLUSTER, bar, showCluster);
        showCluster.run();
        tick();
        // A minimized window polls nothing.
        bar.getShell().addListener(SWT.Iconify, event -> desk.later(bar, () -> desk.announce(Desk.Change.VIEWS)));
        bar.getShell().addListener(SWT.Deiconify, event -> desk.later(bar, () -> desk.announce(Desk.Change.VIEWS)));
    }

    private void tick() {
        if (!freshness.isDisposed()) {
            showFreshness();
            freshness.getDisplay().timerExec(1000, this::tick);
        }
    }

    /** Judged by the nodes, which the status line keeps polled whatever view is in front. */
    private void showFreshness() {
        Reading<?> reading = desk.cluster().latest().reading(Part.NODES).orElse(null);
        if (desk.cluster().playback().isPresent()) {
            freshness.tone(null).text("");
        } else if (Frozen.timeOf(desk.cluster()).isPresent()) {
            freshness.tone(Tone.WARNING).text("read-only");
        } else if (desk.cluster().profile().scheduler() == null) {
            freshness.tone(Tone.NEUTRAL).text("history only");
        } else if (reading != null && desk.cluster().can(Capability.SAVED)) {
            freshness.tone(Tone.NEUTRAL).text("saved " + Unit.TIME.format(reading.time(), desk.zone()));
        } else if (reading == null) {
            freshness.tone(Tone.WAITING).text("connecting…");
        } else if (reading.value() == null) {
            freshness.tone(Tone.BAD).text("not reachable");
        } else {
            String age = Durations.format(
                    Math.max(0, Duration.between(reading.time(), Instant.now()).toSeconds()));
            boolean stale = desk.cluster().notices(desk.cluster().latest(), Set.of(Part.NODES), desk.zone()).stream()
                    .anyMatch(notice -> notice.kind() == Notice.Kind.STALE);
            freshness.tone(stale ? Tone.WARNING : Tone.GOOD).text((stale ? "stale, read " : "live, ") + age + " ago");
        }
    }
}
