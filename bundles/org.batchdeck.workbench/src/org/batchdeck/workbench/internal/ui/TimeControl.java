package org.batchdeck.workbench.internal.ui;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.TimeTravel;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;

/** The top bar's way to a past moment: a step back, a menu, and a step forward. */
final class TimeControl {
    private static final Duration STEP = Duration.ofMinutes(15);
    private static final List<Map.Entry<String, Duration>> USUAL = List.of(
            Map.entry("An Hour Ago", Duration.ofHours(1)),
            Map.entry("6 Hours Ago", Duration.ofHours(6)),
            Map.entry("A Day Ago", Duration.ofDays(1)),
            Map.entry("A Week Ago", Duration.ofDays(7)));

    TimeControl(Composite bar, TimeTravel travel) {
        Desk desk = travel.desk();
        Composite frame = Grids.grid(bar, 3, 0, 0);
        Chip back = Chip.button(
                frame,
                desk.look(),
                "‹",
                () -> travel.go(travel.moment().orElseGet(Instant::now).minus(STEP)));
        back.setToolTipText("15 minutes earlier");
        Chip shown = Chip.menu(frame, desk.look(), "", menu -> {
            menu.check("Now", travel.moment().isEmpty(), travel::comeBack);
            USUAL.forEach(usual ->
                    menu.item(usual.getKey(), () -> travel.go(Instant.now().minus(usual.getValue()))));
            menu.item("Another Moment…", () -> travel.ask(frame.getShell(), "Go to a Past Moment", () -> {}));
        });
        shown.setData("id", "moment");
        Chip forward = Chip.button(
                frame, desk.look(), "›", () -> travel.moment().ifPresent(time -> travel.go(time.plus(STEP))));
        forward.setToolTipText("15 minutes later");
        frame.setLayoutData(new GridData());
        Runnable follow = () -> {
            Grids.show(frame, desk.cluster().playback().isEmpty());
            Optional<Instant> moment = travel.moment();
            Look.on(moment.isPresent() ? Ink.CAUTION : Ink.WINDOW, frame);
            shown.text(moment.map(time -> "PAST: " + Unit.TIME.format(time, desk.zone()))
                    .orElse("now"));
            forward.ink(moment.isPresent() ? null : Ink.MUTED);
        };
        desk.on(Desk.Change.CLUSTER, frame, follow);
        desk.on(Desk.Change.ZONE, frame, follow);
        follow.run();
    }
}
