package org.batchdeck.resources.internal.control;

import java.util.List;
import java.util.Optional;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.SchedulerAction;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.command.ChangeFlow;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.EditCommand;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Editors;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.model.Control;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

/** {@code batchdeck scheduler}. */
public final class SchedulerCommands {
    private SchedulerCommands() {}

    abstract static class Controlling implements Command {
        private final Editors editors;
        private final SchedulerAction.Verb verb;

        Controlling(Editors editors, SchedulerAction.Verb verb) {
            this.editors = editors;
            this.verb = verb;
        }

        String host() {
            return "";
        }

        @Override
        public int run(Invocation invocation) {
            Cluster cluster = invocation.cluster();
            Changes.locked(cluster).filter(why -> !invocation.dryRun()).ifPresent(why -> {
                throw Fault.failed(why);
            });
            Controls controls = Controls.fresh(editors.documents(), cluster, verb);
            List<Action> actions = controls.actions(verb, host());
            Optional<String> needless = controls.whyNeedless(verb);
            needless.ifPresent(invocation::say);
            return needless.isPresent() ? DONE : ChangeFlow.run(invocation, editors.changes(), cluster, actions);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=scheduler pause")
    @CommandLine.Command(description = "Start no more jobs. Running ones go on, and new ones can be submitted.")
    public static final class Pausing extends Controlling {

        @Activate
        public Pausing(@Reference Editors editors) {
            super(editors, SchedulerAction.Verb.PAUSE);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=scheduler resume")
    @CommandLine.Command(description = "Start jobs again, restoring exactly what the pause changed.")
    public static final class Resuming extends Controlling {

        @Activate
        public Resuming(@Reference Editors editors) {
            super(editors, SchedulerAction.Verb.RESUME);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=scheduler reconfigure")
    @CommandLine.Command(description = "Have the scheduler read its configuration again.")
    public static final class Reconfiguring extends Controlling {

        @Activate
        public Reconfiguring(@Reference Editors editors) {
            super(editors, SchedulerAction.Verb.RECONFIGURE);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=scheduler shut-down")
    @CommandLine.Command(description = "Stop the controller, which Batchdeck cannot start again.")
    public static final class ShuttingDown extends Controlling {

        @Activate
        public ShuttingDown(@Reference Editors editors) {
            super(editors, SchedulerAction.Verb.SHUT_DOWN);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=scheduler take-over")
    @CommandLine.Command(description = "Put a backup controller in charge.")
    public static final class TakingOver extends Controlling {
        @Parameters(paramLabel = "HOST", arity = "0..1", description = "By default the first backup that is up.")
        private String host = "";

        @Activate
        public TakingOver(@Reference Editors editors) {
            super(editors, SchedulerAction.Verb.TAKE_OVER);
        }

        @Override
        String host() {
            return host;
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=scheduler rotate-log")
    @CommandLine.Command(description = "Have the controller start a new log file.")
    public static final class RotatingLog extends Controlling {

        @Activate
        public RotatingLog(@Reference Editors editors) {
            super(editors, SchedulerAction.Verb.ROTATE_LOG);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=scheduler modify")
    @CommandLine.Command(description = "Change the scheduler's own settings. An empty value unsets one.")
    public static final class Modifying extends EditCommand {
        @Activate
        public Modifying(@Reference Editors editors) {
            super(editors, Equipment.SCHEDULER, EditAction.Verb.MODIFY, List.of());
        }

        @Override
        protected List<String> names(Invocation invocation) {
            return List.of(Control.SCHEDULER);
        }
    }
}
