package org.batchdeck.workbench.internal.ui;

import jakarta.inject.Inject;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.history.Store;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Scheduler;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Feed;
import org.batchdeck.ui.chart.Plot;
import org.batchdeck.ui.chart.Sparkline;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Strokes;
import org.batchdeck.workbench.internal.UtilizationHistory;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;

/** The window's last line: the scheduler, the user, who collects history, and the last day's utilization. */
public final class StatusLine {

    @Inject
    public StatusLine(
            Composite parent,
            Desk desk,
            UtilizationHistory utilization,
            Clusters clusters,
            Changes changes,
            Store store,
            Documents documents) {
        this(
                parent,
                desk,
                utilization,
                clusters,
                changes,
                cluster -> Freshness.of(cluster, store, documents, desk.zone()));
    }

    /** For a side window, which has no room for the state of history. */
    StatusLine(Composite parent, Desk desk, UtilizationHistory utilization, Clusters clusters, Changes changes) {
        this(parent, desk, utilization, clusters, changes, cluster -> Freshness.NONE);
    }

    private StatusLine(
            Composite parent,
            Desk desk,
            UtilizationHistory utilization,
            Clusters clusters,
            Changes changes,
            Function<Cluster, Freshness> freshness) {
        Look look = desk.look();
        Composite line = Grids.grid(parent, 6, 4, 8);
        Chip about = Grids.wide(Chip.text(line, look, "").face(Face.SMALL).ink(Ink.MUTED));
        Chip queued = link(line, desk, "console");
        Chip working = link(line, desk, ProgressView.ID);
        ProgressView.follow(line, desk, clusters, running -> {
            int waiting = changes.queue(desk.cluster()).all().size();
            Grids.show(queued.text(Words.count(waiting, "change") + " queued"), waiting > 0);
            Grids.show(working.text(Words.count(running.size(), "task") + " running"), !running.isEmpty());
        });
        Chip history = Chip.text(line, look, "").face(Face.SMALL);
        history.setLayoutData(new GridData());
        Consumer<Freshness> fresh = now -> {
            history.text(now.text() + " ·")
                    .ink(now.troubled() ? Ink.WARNING : Ink.MUTED)
                    .action(desk.follower(new Link("collections", "")));
            history.setToolTipText(now.detail() == null ? null : Look.literal(now.detail()));
            Grids.show(history, !now.text().isEmpty());
        };
        new Feed<>(
                desk,
                line,
                Set.of(Part.SCHEDULER),
                freshness,
                Feed.Receiver.of(fresh, () -> fresh.accept(Freshness.NONE)));
        Chip.text(line, look, "utilization, 24 h").face(Face.SMALL).ink(Ink.MUTED);
        Sparkline sparkline = new Sparkline(line, desk);
        GridDataFactory.swtDefaults().hint(144, Strokes.lineHeight(line)).applyTo(sparkline);

        Set<Part<?>> parts = Set.of(Part.SCHEDULER, Part.IDENTITY);
        Supplier<String> ending = () -> "times in " + desk.zone().getId()
                + desk.memory()
                        .trouble()
                        .map(why -> " · Settings are not kept: " + why)
                        .orElse("");
        new Feed<>(
                desk,
                line,
                parts,
                cluster -> describe(cluster.snapshot(parts))
                        + (cluster.driver().isEmpty()
                                ? ""
                                : cluster.profile().mode().label() + " · ")
                        + changes.roleOn(cluster).map(rank -> rank.id() + " · ").orElse("")
                        + ending.get(),
                Feed.Receiver.of(about::text, () -> about.text(ending.get())));
        new Feed<>(
                desk,
                line,
                Set.of(Part.NODES),
                cluster -> Plot.of(utilization.lastDay(cluster, cluster.now().atZone(desk.zone()))),
                Feed.Receiver.of(sparkline::show, () -> sparkline.show(null)));
    }

    private static String describe(Snapshot snapshot) {
        Optional<Scheduler> scheduler = snapshot.find(Part.SCHEDULER);
        return Stream.of(
                        scheduler.map(Scheduler::software),
                        scheduler.map(Scheduler::host),
                        snapshot.find(Part.IDENTITY).map(identity -> "as " + identity.user()))
                .flatMap(Optional::stream)
                .map(fact -> Words.oneLine(fact) + " · ")
                .collect(Collectors.joining());
    }

    private static Chip link(Composite line, Desk desk, String view) {
        Chip chip = Chip.text(line, desk.look(), "")
                .face(Face.SMALL)
                .action(() ->
                        Optional.ofNullable(desk.follower(new Link(view, ""))).ifPresent(Runnable::run));
        chip.setLayoutData(new GridData());
        return chip;
    }
}
