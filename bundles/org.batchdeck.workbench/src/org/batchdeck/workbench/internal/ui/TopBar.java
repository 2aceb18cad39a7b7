package org.batchdeck.workbench.internal.ui;

import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.eclipse.e4.core.contexts.ContextInjectionFactory;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.e4.ui.model.application.ui.advanced.MPerspective;
import org.eclipse.e4.ui.model.application.ui.basic.MWindow;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;

/** The bar under the menu: which cluster, how fresh it is, and the areas. */
public final class TopBar {

    private final Desk desk;
    private final Chip picker;
    private final Chip demo;
    private final Chip freshness;

    @Inject
    public TopBar(Composite parent, MWindow window, Desk desk, Clusters clusters, Views views) {
        this.desk = desk;
        Look look = desk.look();
        Composite bar = Grids.grid(parent, 5, 5, 8);
        picker = Chip.menu(bar, look, "", menu -> {
                    clusters.names()
                            .forEach(name -> menu.check(
                                    name, name.equals(desk.cluster().name()), () -> desk.show(clusters.get(name))));
                    menu.separator();
                    menu.item("Add Cluster…", () -> new AddCluster().execute(bar.getShell(), desk, clusters));
                })
                .face(Face.STRONG);
        picker.setData("id", "picker");
        demo = Look.on(
                Ink.CAUTION, Chip.text(bar, look, "  DEMO: simulated data  ").face(Face.SMALL));
        demo.setLayoutData(new GridData());
        freshness = Grids.wide(Chip.text(bar, look, "").ink(Ink.MUTED));
        Composite switcher = Grids.grid(bar, views.areas().size(), 0, 2);
        for (MPerspective area : views.areas()) {
            Chip chip = Chip.button(switcher, look, area.getLabel(), () -> views.show(area));
            chip.setChosen(views.isInFront(area));
            desk.on(Desk.Change.VIEWS, chip, () -> chip.setChosen(views.isInFront(area)));
        }

        Look.on(
                Ink.SURFACE,
                Chip.button(
                                bar,
                                look,
                                "Search  Ctrl+3",
                                () -> ContextInjectionFactory.invoke(new Search(), Execute.class, window.getContext()))
                        .ink(Ink.MUTED));

        Runnable showCluster = () -> {
            Cluster cluster = desk.cluster();
            picker.text(cluster.name());
            Grids.show(demo, cluster.can(Capability.DEMO));
            window.setLabel(cluster.name() + " – Batchdeck");
            showFreshness();
        };
        desk.on(Desk.Change.CLUSTER, bar, showCluster);
        desk.on(
                Desk.Change.CLUSTER,
                bar,
                () -> desk.memory().put(Launcher.CLUSTER_KEY, desk.cluster().name()));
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
        if (desk.cluster().profile().scheduler() == null) {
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
