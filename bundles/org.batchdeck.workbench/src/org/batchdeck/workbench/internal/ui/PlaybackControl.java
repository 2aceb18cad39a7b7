package org.batchdeck.workbench.internal.ui;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.driver.Playback;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Menus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** The top bar's controls of a simulation that is being watched: play or pause, step, and a menu with the rest. */
final class PlaybackControl {
    private static final int REFRESH_MILLIS = 250;
    private static final List<Long> SPEEDS = List.of(1L, 10L, 60L, 600L, 3600L, 21_600L, 86_400L);
    private final Desk desk;
    private final Composite frame;
    private final Chip toggle;
    private final Chip shown;
    private final Runnable tick = this::follow;
    private @Nullable Instant collected;

    PlaybackControl(Composite parent, Desk desk) {
        this.desk = desk;
        frame = Look.on(Ink.CAUTION, Grids.grid(parent, 3, 0, 0));
        frame.setLayoutData(new GridData());
        toggle = Chip.button(
                frame,
                desk.look(),
                "Play",
                () -> with(run -> {
                    if (run.position().moving()) {
                        run.pause();
                    } else {
                        run.play();
                    }
                }));
        Chip.button(
                        frame,
                        desk.look(),
                        "Step",
                        () -> with(run -> run.runTo(run.position().iteration() + 1)))
                .setToolTipText("To the next instant at which something happens");
        shown = Chip.menu(frame, desk.look(), "", menu -> with(run -> fill(menu, run)));
        shown.setData("id", "playback");
        desk.on(Desk.Change.CLUSTER, frame, tick);
        frame.addListener(SWT.Dispose, event -> desk.cluster().playback().ifPresent(Playback::close));
        follow();
    }

    private void fill(Menus menu, Playback run) {
        SPEEDS.forEach(speed -> menu.check(
                speed == 1 ? "Real Time" : Durations.format(speed) + " a Second",
                run.position().speed() == speed,
                () -> run.setSpeed(speed)));
        menu.separator();
        menu.item("Run to Iteration…", () -> askIteration(run));
        menu.item("Restart", () -> goTo(run, 0));
        menu.item("Close Simulation", () -> desk.show(run.origin()));
    }

    private void askIteration(Playback run) {
        FormField field = FormField.of(
                        FormField.Kind.TEXT, "iteration", "Iteration", "For an earlier one, the run begins again.")
                .startingAs(Long.toString(run.position().iteration()))
                .checkedBy(PlaybackControl::iteration)
                .mandatory();
        FormDialog.open(
                frame.getShell(),
                desk,
                "Run to Iteration",
                "An iteration is an instant at which something happens, such as a job's arrival or end.",
                List.of(field),
                "Run",
                (values, progress) -> {
                    long wanted = iteration(values.text(field.id()));
                    return Errand.Result.closing(() -> goTo(run, wanted));
                });
    }

    private static long iteration(String text) {
        String digits = text.strip().replace(",", "");
        if (!digits.matches("\\d{1,18}")) {
            throw Fault.badInput("An iteration is a whole number from 0 up.");
        }
        return Long.parseLong(digits);
    }

    private void goTo(Playback run, long iteration) {
        if (iteration > run.position().iteration()) {
            run.runTo(iteration);
            return;
        }
        run.pause();
        desk.inBackground(frame, run::again, fresh -> {
            if (desk.cluster().playback().orElse(null) != run) {
                fresh.close();
                return;
            }
            desk.show(fresh);
            with(again -> again.runTo(iteration));
        });
    }

    private void with(Consumer<Playback> order) {
        desk.cluster().playback().ifPresent(order);
        follow();
    }

    private void follow() {
        if (frame.isDisposed()) {
            return;
        }
        Playback run = desk.cluster().playback().orElse(null);
        Grids.show(frame, run != null);
        if (run == null) {
            return;
        }
        Playback.Position at = run.position();
        String label = at.end() != null ? "Ended" : at.moving() ? "Pause" : "Play";
        String where =
                Unit.TIME.format(at.time(), desk.zone()) + " · #" + Unit.COUNT.format(at.iteration(), desk.zone());
        if (!label.equals(toggle.text()) || !where.equals(shown.text())) {
            toggle.text(label)
                    .ink(at.end() == null ? null : Ink.MUTED)
                    .setToolTipText(Look.literal(
                            Objects.requireNonNullElse(at.end(), Durations.format(at.speed()) + " a second")));
            shown.text(where).setToolTipText("The simulated time, and the iteration");
            frame.getParent().getParent().layout(true, true);
        }
        // No poll tells the views of history that there is more.
        if (!run.collectable().equals(collected)) {
            collected = run.collectable();
            desk.announce(Desk.Change.DATA);
        }
        frame.getDisplay().timerExec(REFRESH_MILLIS, tick);
    }
}
