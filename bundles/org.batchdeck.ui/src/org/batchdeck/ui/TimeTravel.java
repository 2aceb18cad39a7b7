package org.batchdeck.ui;

import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.connector.recording.Past;
import org.batchdeck.connector.text.Moments;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.eclipse.swt.widgets.Shell;

/** Sets a window's views to a past moment, and back to the present. */
public record TimeTravel(Desk desk, Past past) {
    /** The moment shown; empty for the present. */
    public Optional<Instant> moment() {
        return Frozen.timeOf(desk.cluster())
                .filter(time -> desk.cluster().playback().isEmpty());
    }

    /** A moment that has not come yet is the present. A simulation moves only by its own controls. */
    public void go(Instant moment) {
        if (desk.cluster().playback().isPresent()) {
            return;
        }
        Cluster present = Frozen.presentOf(desk.cluster());
        desk.show(
                moment.isBefore(Instant.now())
                        ? past.at(present, moment.truncatedTo(ChronoUnit.SECONDS), desk.zone())
                        : present);
    }

    public void comeBack() {
        go(Instant.MAX);
    }

    /** Asks for the moment, goes there, and then does the rest. */
    public void ask(Shell parent, String title, Runnable then) {
        if (desk.cluster().playback().isPresent()) {
            throw Fault.failed("A simulation moves only by its own controls, in the top bar.");
        }
        FormField field = FormField.of(
                        FormField.Kind.TEXT, "moment", "Moment", "Such as 03:12, -2h or 2026-03-10T03:12.")
                .startingAs(
                        moment().map(time -> Moments.exactly(time, desk.zone())).orElse(""))
                .checkedBy(text -> Moments.past(text, ZonedDateTime.now(desk.zone())))
                .mandatory();
        FormDialog.open(
                parent,
                desk,
                title,
                "The views will show " + desk.cluster().name() + " as it was then. Times are in "
                        + desk.zone().getId() + ".",
                List.of(field),
                "Go",
                (values, progress) -> {
                    Instant moment = Moments.past(values.text(field.id()), ZonedDateTime.now(desk.zone()));
                    return Errand.Result.closing(() -> {
                        go(moment);
                        then.run();
                    });
                });
    }
}
