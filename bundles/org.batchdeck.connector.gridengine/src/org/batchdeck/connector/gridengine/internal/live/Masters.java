package org.batchdeck.connector.gridengine.internal.live;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.gridengine.internal.schema.Attribute;
import org.batchdeck.connector.gridengine.internal.schema.SchedulerSchema;
import org.batchdeck.connector.model.Control;
import org.batchdeck.connector.transport.ClusterFiles;

/** The qmaster, its shadows and its scheduler thread, with their settings. */
public final class Masters {
    /** The id of the service that qacct and the collector read. */
    public static final String ACCOUNTING = "accounting";

    private static final Pattern CLIENT = Pattern.compile("(?m)^\\s*\\d+\\s+(\\S+)\\s+(\\S+)");
    private static final String FILES = """
        cd "$1" 2>/dev/null || exit 0
        for file in act_qmaster shadow_masters; do [ ! -r $file ] || echo $file $(sed 's/#.*//' $file); done
        sed -n '/^qmaster_spool_dir/p' bootstrap 2>/dev/null || true
        """;

    private Masters() {}

    /**
     * @param common the cell's folder of that name, where the commands run
     * @param damage what is wrong with the accounting file, as sentences
     */
    public static Control read(Commands commands, String common, List<String> damage) {
        Map<String, String> global = commands.merged("-sconf", "global");
        Map<String, String> settings = Attribute.settings(SchedulerSchema.GLOBAL, global);
        settings.putAll(Attribute.settings(SchedulerSchema.THREAD, commands.merged("-ssconf")));
        settings.computeIfPresent("reporting-params", (id, list) -> String.join(",", Stanzas.items(list)));
        Map<String, String> clients = new TreeMap<>();
        CLIENT.matcher(commands.text("qconf", "-secl"))
                .results()
                .forEach(client -> clients.put(client.group(1), client.group(2)));
        String scheduling = clients.remove("scheduler");
        Map<String, String> files = new HashMap<>();
        Stanzas.parse(commands.transport().text(ClusterFiles.script(FILES, common)))
                .forEach(files::putAll);
        String master = files.getOrDefault("act_qmaster", Objects.requireNonNullElse(scheduling, "qmaster"));

        List<Control.Controller> controllers = new ArrayList<>();
        // The first line of shadow_masters is the primary, which a shadow may have relieved.
        Stream.concat(Stanzas.items(files.get("shadow_masters")).stream(), Stream.of(master))
                .map(host -> isSame(host, master)
                        ? new Control.Controller(master, true, true)
                        : new Control.Controller(host, null, false))
                .distinct()
                .forEach(controllers::add);

        List<String> messages = new ArrayList<>();
        if (scheduling == null) {
            messages.add("Its scheduler thread is stopped, so no job starts.");
        }
        if (files.get("qmaster_spool_dir") instanceof String spool) {
            messages.add("It logs to " + spool + "/messages.");
        }
        boolean accounting = Reporting.of("reporting_params " + global.get("reporting_params"))
                .accounting();
        List<Control.Service> services = new ArrayList<>(List.of(
                new Control.Service(Control.SCHEDULER, "Grid Engine qmaster", master, true, List.copyOf(messages)),
                new Control.Service(
                        ACCOUNTING,
                        "Accounting file",
                        common + "/accounting",
                        accounting,
                        accounting ? damage : List.of("reporting_params turns accounting off."))));
        clients.forEach((name, host) ->
                services.add(new Control.Service(name, "Event client of the qmaster", host, true, List.of())));
        return new Control(List.copyOf(controllers), scheduling != null, Map.copyOf(settings), List.copyOf(services));
    }

    private static boolean isSame(String host, String other) {
        return (host + ".").startsWith(other + ".") || other.startsWith(host + ".");
    }
}
