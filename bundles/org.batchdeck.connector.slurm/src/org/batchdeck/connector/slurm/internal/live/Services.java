package org.batchdeck.connector.slurm.internal.live;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Control;
import org.batchdeck.connector.slurm.internal.settings.ControllerKeys;
import org.batchdeck.connector.transport.Call;
import org.jspecify.annotations.Nullable;

/** The controller, and what its configuration says that it talks to. */
final class Services {
    private static final String CONTROLLER = "Slurm controller";
    private static final String ACCOUNTING = "accounting";
    private static final Set<String> ASK_ACCOUNTING = Set.of("sacct", "sacctmgr", "sreport");

    /**
     * Something that no command can ask.
     *
     * @param setting what turns it on
     * @param address the setting that says where it is
     */
    private record Named(String id, String type, String setting, String address) {}

    private static final List<Named> NAMED = List.of(
            new Named(
                    "accounting-backup",
                    "Backup accounting database",
                    "AccountingStorageBackupHost",
                    "AccountingStorageBackupHost"),
            new Named(
                    "accounting-external",
                    "External accounting database",
                    "AccountingStorageExternalHost",
                    "AccountingStorageExternalHost"),
            new Named("authentication", "Authentication", "AuthType", "AuthInfo"),
            new Named("job-completion", "Job completion log", "JobCompType", "JobCompLoc"),
            new Named("profiling", "Job profiling", "AcctGatherProfileType", "ProfileInfluxDBHost"),
            new Named("burst-buffer", "Burst buffer", "BurstBufferType", ""),
            new Named("power-saving", "Power saving", "ResumeProgram", "ResumeProgram"),
            new Named("health-check", "Node health check", "HealthCheckProgram", "HealthCheckProgram"));

    private static final Pattern CREDENTIALS = Pattern.compile("(?<=://)[^/]*@");

    private Services() {}

    static String of(Call call) {
        return ASK_ACCOUNTING.contains(call.program()) ? ACCOUNTING : Control.SCHEDULER;
    }

    static Control control(Commands commands, Controller controller, Config config) {
        Diagnostics diagnostics = Diagnostics.read(commands);
        List<Control.Service> services = new ArrayList<>();
        services.add(new Control.Service(
                Control.SCHEDULER,
                CONTROLLER,
                address(controller.host(), config.settings().get("SlurmctldPort")),
                true,
                Stream.concat(
                                controller.all().stream()
                                        .filter(one -> Boolean.FALSE.equals(one.up()))
                                        .map(one -> "The controller on " + one.host() + " does not answer."),
                                diagnostics.ofController().stream())
                        .toList()));
        if (config.accounting()) {
            services.add(accounting(commands, config.settings(), diagnostics));
        }
        NAMED.forEach(named -> named(named, config.settings()).ifPresent(services::add));
        return new Control(controller.all(), null, ControllerKeys.values(config.settings()), List.copyOf(services));
    }

    /** While the primary is down and a backup has yet to take over. */
    static Control leaderless(Controller controller) {
        return new Control(
                controller.all().stream()
                        .map(one -> new Control.Controller(one.host(), one.up(), false))
                        .toList(),
                null,
                Map.of(),
                List.of(new Control.Service(
                        Control.SCHEDULER,
                        CONTROLLER,
                        controller.host(),
                        false,
                        List.of("The backup on " + controller.host() + " has yet to take over."))));
    }

    private static Control.Service accounting(
            Commands commands, Map<String, String> settings, Diagnostics diagnostics) {
        List<String> messages = new ArrayList<>();
        try {
            commands.text("sacctmgr", "--noheader", "--parsable2", "show", "cluster", "format=Cluster");
        } catch (Fault e) {
            messages.add(e.sentence());
        }
        boolean up = messages.isEmpty();
        messages.addAll(diagnostics.ofAccounting());
        return new Control.Service(
                ACCOUNTING,
                "Accounting database",
                address(settings.get("AccountingStorageHost"), settings.get("AccountingStoragePort")),
                up,
                List.copyOf(messages));
    }

    private static Optional<Control.Service> named(Named named, Map<String, String> settings) {
        String value = settings.get(named.setting());
        if (value == null || value.endsWith("/none")) {
            return Optional.empty();
        }
        String address = settings.get(named.address());
        return Optional.of(new Control.Service(
                named.id(),
                named.type(),
                address == null ? null : CREDENTIALS.matcher(address).replaceAll(""),
                null,
                named.setting().equals(named.address()) ? List.of() : List.of("Its plugin is " + value + ".")));
    }

    private static @Nullable String address(@Nullable String host, @Nullable String port) {
        return host == null || port == null ? host : host + ":" + port;
    }
}
