package org.batchdeck.workbench.internal.ui;

import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.Activities;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Scroller;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.jspecify.annotations.Nullable;

/** The long work in the background, of every window and open cluster. */
public final class ProgressView {
    static final String ID = "progress";
    private static final int PAUSE_MILLIS = 500;

    private final Desk desk;
    private final Scroller scroller;
    private final Map<Chip, Instant> clocks = new HashMap<>();
    private @Nullable List<String> shown;

    @Inject
    public ProgressView(Composite parent, Desk desk, Clusters clusters) {
        this.desk = desk;
        scroller = new Scroller(parent, 10, 6);
        follow(scroller.content(), desk, clusters, this::show);
    }

    /** Keeps telling the owner what has been running long enough to notice, oldest first. */
    static void follow(Control owner, Desk desk, Clusters clusters, Consumer<List<Activities.Activity>> told) {
        if (!owner.isDisposed()) {
            Stream<Activities.Activity> reads = clusters.opened().stream()
                    .flatMap(cluster -> cluster.journal().underWay().stream()
                            .map(read -> new Activities.Activity(
                                    "Reading " + cluster.name(),
                                    read.since(),
                                    read.command(),
                                    Tone.WAITING,
                                    read::stop)));
            // Several parts of one view or window wait for the same answer.
            Set<String> seen = new HashSet<>();
            told.accept(Stream.concat(desk.activities().running().stream(), reads)
                    .filter(Activities.Activity::isLong)
                    .sorted(Comparator.comparing(Activities.Activity::since))
                    .filter(one -> one.cancel() != null || seen.add(one.title() + one.words()))
                    .toList());
            owner.getDisplay().timerExec(PAUSE_MILLIS, () -> follow(owner, desk, clusters, told));
        }
    }

    @Focus
    public void focus() {
        scroller.content().setFocus();
    }

    private void show(List<Activities.Activity> running) {
        List<Activities.Activity> ended = desk.activities().ended();
        List<Activities.Activity> all =
                Stream.concat(running.stream(), ended.stream()).toList();
        List<String> wanted = all.stream()
                .map(one -> one.title() + one.since() + one.tone() + (one.cancel() == null))
                .toList();
        Composite page = scroller.content();
        if (!wanted.equals(shown)) {
            shown = wanted;
            Grids.empty(page);
            clocks.clear();
            Chip.text(page, desk.look(), running.isEmpty() ? "Nothing is running" : "Running")
                    .face(Face.STRONG);
            if (running.isEmpty()) {
                Grids.wide(desk.look()
                        .paragraph(
                                page,
                                Ink.MUTED,
                                "Imports, exports, changes and reads are listed here once they have taken a second."));
            }
            running.forEach(one -> row(one, true));
            if (!ended.isEmpty()) {
                Chip.text(page, desk.look(), "Ended").face(Face.STRONG);
            }
            ended.forEach(one -> row(one, false));
            scroller.fit();
        }
        clocks.forEach((chip, since) -> running.stream()
                .filter(one -> one.since().equals(since))
                .findFirst()
                .ifPresent(one -> chip.text(
                        Durations.format(Duration.between(since, Instant.now()).toSeconds()) + "   "
                                + Words.oneLine(one.words()))));
    }

    private void row(Activities.Activity one, boolean running) {
        Composite row = Grids.wide(Look.on(Ink.RAISED, Grids.grid(scroller.content(), 3, 8, 12)));
        Chip.text(row, desk.look(), one.title()).tone(one.tone());
        Chip words = Grids.wide(
                Chip.text(row, desk.look(), Words.oneLine(one.words())).ink(Ink.MUTED));
        Runnable cancel = one.cancel();
        if (running) {
            clocks.put(words, one.since());
        }
        if (cancel != null) {
            Look.on(Ink.WINDOW, Chip.button(row, desk.look(), "Cancel", cancel));
        } else {
            Chip.text(row, desk.look(), running ? "ends by itself" : Unit.TIME.format(one.since(), desk.zone()))
                    .ink(Ink.MUTED);
        }
    }
}
