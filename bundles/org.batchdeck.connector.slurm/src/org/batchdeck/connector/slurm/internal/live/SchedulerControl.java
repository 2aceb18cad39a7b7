package org.batchdeck.connector.slurm.internal.live;

import java.util.List;
import java.util.Map;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.change.SchedulerAction;
import org.batchdeck.connector.model.Control;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;

/** Plans a {@link SchedulerAction}. */
record SchedulerControl(Commands commands) {
    /** Without its last word, this would stop every node's daemon too. */
    static final List<String> SHUTDOWN = List.of("scontrol", "shutdown", "slurmctld");

    static final String NO_SWITCH = "Slurm has no switch for scheduling; its partitions are stopped instead.";

    Plan plan(SchedulerAction action, Snapshot before) {
        List<String> hosts = before.get(Part.CONTROL).controllers().stream()
                .map(Control.Controller::host)
                .toList();
        return switch (action.verb()) {
            case PAUSE, RESUME -> refused(NO_SWITCH);
            case RECONFIGURE ->
                new Plan(
                        List.of(step("scontrol", "reconfigure")),
                        List.of(
                                "Slurm reads its files again, and discards the changes to partitions, nodes and logging that were made only in the running controller.",
                                "A mistake in those files can stop the controller."));

            case SHUT_DOWN ->
                new Plan(
                        List.of(step(SHUTDOWN.toArray(String[]::new))),
                        hosts.size() > 1
                                ? List.of(
                                        "The backup controllers stop too; to stop only the primary, let one take over.")
                                : List.of());
            case TAKE_OVER ->
                hosts.indexOf(action.host()) < 1
                        ? refused("Only a backup takes over; the primary takes charge again when it is started.")
                        : new Plan(
                                List.of(step("scontrol", "takeover", Integer.toString(hosts.indexOf(action.host())))),
                                List.of());
            case ROTATE_LOG -> rotation(before.get(Part.CONTROL));
        };
    }

    /** Slurm has no command for this, but opens its log anew whenever the level is set, even to what it was. */
    private Plan rotation(Control control) {
        Config config = Config.read(commands);
        String log = config.settings().get("SlurmctldLogFile");
        String level = config.settings().get("SlurmctldDebug");
        if (log == null || level == null || !log.startsWith("/")) {
            return refused("The controller has no log file of its own to rotate.");
        }
        if (!runsHere(control, config)
                || commands.ask(true, "/usr/bin/test", "-f", log, "-a", "!", "-L", log)
                                .status()
                        != 0) {
            return refused("The log can be rotated only on the controller's own host, where " + Words.quote(log)
                    + " must be a plain file.");
        }
        return new Plan(
                List.of(
                        step("/bin/mv", "--backup=numbered", "--no-target-directory", log, log + ".old"),
                        step("scontrol", "setdebug", level)),
                List.of());
    }

    private boolean runsHere(Control control, Config config) {
        String pid = commands.ask(false, "/bin/cat", "--", config.settings().getOrDefault("SlurmctldPidFile", ""))
                .out()
                .strip();
        if (!pid.matches("\\d+")
                || !commands.ask(false, "/bin/cat", "/proc/" + pid + "/comm")
                        .out()
                        .startsWith("slurmctld")) {
            return false;
        }
        if (control.controllers().size() == 1) {
            return true;
        }
        String here = commands.text("/bin/uname", "-n").strip() + ".";
        return control.controllers().stream().anyMatch(one -> one.inCharge() && here.startsWith(one.host() + "."));
    }

    private static Plan.Step step(String... arguments) {
        return new Plan.Step(
                Commands.call(Commands.LONG, List.of(arguments)).asPrivileged(), List.of(Control.SCHEDULER));
    }

    private static Plan refused(String why) {
        return new Plan(List.of(), List.of(), Map.of(Control.SCHEDULER, why));
    }
}
