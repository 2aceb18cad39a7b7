package org.batchdeck.workload.internal.reservation;

import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.command.ChangeFlow;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.command.SettingOptions;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.ReservationSetting;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

/** The {@code reservation} commands. */
public final class ReservationCommands {

    public static final String NOTHING_TO_DO = "There is nothing to do: all is as it should be already.";

    private ReservationCommands() {}

    /** The way through a change. */
    abstract static class Changing implements Command {

        private final Changes changes;
        private final Documents documents;

        Changing(Changes changes, Documents documents) {
            this.changes = changes;
            this.documents = documents;
        }

        abstract Function<Planner, List<Action>> wanted(ZonedDateTime now);

        @Override
        public final int run(Invocation invocation) {
            ZonedDateTime now = ZonedDateTime.now(invocation.zone());
            Function<Planner, List<Action>> wanted = wanted(now);
            Cluster cluster = invocation.cluster();
            List<Action> actions = wanted.apply(new Planner(documents, cluster, now));
            if (actions.isEmpty()) {
                invocation.say(NOTHING_TO_DO);
                return DONE;
            }
            return ChangeFlow.run(invocation, changes, cluster, actions);
        }
    }

    /** A command with an option for each setting. */
    abstract static class Setting extends Changing {

        private final SettingOptions<ReservationSetting> settings = new SettingOptions<>();
        private final SettingOptions<KeptSetting> kept = new SettingOptions<>();

        @Parameters(paramLabel = "NAME", description = "The name of a reservation or a series, or a reservation's id.")
        String name = "";

        Setting(Changes changes, Documents documents) {
            super(changes, documents);
        }

        @CommandLine.Spec
        void describe(CommandLine.Model.CommandSpec command) {
            settings.addTo(
                    command,
                    Wish.SETTINGS.stream()
                            .filter(setting -> setting != ReservationSetting.NAME)
                            .toList());
            kept.addTo(command, List.of(KeptSetting.values()));
        }

        Wish wish(ZonedDateTime now) {
            return Wish.typed(settings.typed(), kept.typed(), now);
        }
    }

    /** A command on any number of reservations or series. */
    abstract static class Naming extends Changing {

        @Parameters(
                paramLabel = "NAME",
                arity = "1..*",
                description = "Names of reservations or series, or reservations' ids.")
        List<String> names = new ArrayList<>();

        Naming(Changes changes, Documents documents) {
            super(changes, documents);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=reservation create")
    @CommandLine.Command(
            description = "Set resources aside, once or again and again.",
            footer =
                    "%nExample: batchdeck reservation create course --start 2027-03-01T09:00 --duration 3h --days mon,thu --nodes 4 --accounts physics")
    public static final class Create extends Setting {

        @Activate
        public Create(@Reference Changes changes, @Reference Documents documents) {
            super(changes, documents);
        }

        @Override
        Function<Planner, List<Action>> wanted(ZonedDateTime now) {
            Wish wish = wish(now).with(ReservationSetting.NAME, ReservationSetting.NAME.normal(name, now));
            return planner -> planner.create(wish);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=reservation modify")
    @CommandLine.Command(
            description = "Change a reservation, or a whole series. An empty value removes a setting.",
            footer = "%nExample: batchdeck reservation modify course --duration 4h")
    public static final class Modify extends Setting {

        @Activate
        public Modify(@Reference Changes changes, @Reference Documents documents) {
            super(changes, documents);
        }

        @Override
        Function<Planner, List<Action>> wanted(ZonedDateTime now) {
            Wish wish = wish(now);
            if (wish.isEmpty()) {
                throw Fault.badInput("Say what to change, such as --duration 4h.");
            }
            return planner -> planner.modify(name, wish);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=reservation delete")
    @CommandLine.Command(description = "Delete reservations, or series with all their occurrences.")
    public static final class Delete extends Naming {

        @Activate
        public Delete(@Reference Changes changes, @Reference Documents documents) {
            super(changes, documents);
        }

        @Override
        Function<Planner, List<Action>> wanted(ZonedDateTime now) {
            return planner -> planner.delete(names);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=reservation disable")
    @CommandLine.Command(
            description = "Remove the coming occurrences of recurring reservations, and keep their definitions.")
    public static final class Disable extends Naming {

        @Activate
        public Disable(@Reference Changes changes, @Reference Documents documents) {
            super(changes, documents);
        }

        @Override
        Function<Planner, List<Action>> wanted(ZonedDateTime now) {
            return planner -> planner.enable(names, false);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=reservation enable")
    @CommandLine.Command(description = "Book disabled recurring reservations again.")
    public static final class Enable extends Naming {

        @Activate
        public Enable(@Reference Changes changes, @Reference Documents documents) {
            super(changes, documents);
        }

        @Override
        Function<Planner, List<Action>> wanted(ZonedDateTime now) {
            return planner -> planner.enable(names, true);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=reservation renew")
    @CommandLine.Command(
            description =
                    "Book recurring reservations up to their look-ahead, where the scheduler does not repeat them.")
    public static final class Renew extends Changing {

        @Parameters(paramLabel = "NAME", arity = "0..*", description = "By default every enabled series.")
        private List<String> names = new ArrayList<>();

        @Activate
        public Renew(@Reference Changes changes, @Reference Documents documents) {
            super(changes, documents);
        }

        @Override
        Function<Planner, List<Action>> wanted(ZonedDateTime now) {
            return planner -> planner.renew(names);
        }
    }
}
