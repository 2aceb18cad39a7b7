package org.batchdeck.connector.slurm.internal.live;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.log.Numbers;
import org.batchdeck.connector.model.Scheduler;
import org.batchdeck.connector.text.Words;

/** The controller's settings. */
record Config(Map<String, String> settings) {
    private static final Pattern RELEASE = Pattern.compile("(\\d{1,4})\\.(\\d{1,2}).*");

    static Config read(Commands commands) {
        Map<String, String> settings = settings(commands.text("scontrol", "show", "config"));
        if (!settings.containsKey("SLURM_VERSION")) {
            throw Fault.failed("The answer of scontrol show config is not Slurm's configuration.");
        }
        return new Config(settings);
    }

    /** Of lines such as {@code Name = value}. */
    static Map<String, String> settings(String text) {
        Map<String, String> settings = new HashMap<>();
        text.lines().forEach(line -> {
            String[] sides = line.split("=", 2);
            if (sides.length == 2 && !sides[1].isBlank() && !sides[1].strip().equals("(null)")) {
                settings.putIfAbsent(sides[0].strip(), sides[1].strip());
            }
        });
        return Map.copyOf(settings);
    }

    Scheduler scheduler(Controller controller) {
        String ports = get("SlurmctldPort");
        long port = Numbers.digits(ports, 0, Numbers.endOfDigits(ports, 0));
        String type = settings.get("SchedulerType");
        return new Scheduler(
                "Slurm",
                settings.get("SLURM_VERSION"),
                settings.get("ClusterName"),
                controller.host(),
                port < 0 ? null : (int) port,
                type == null ? null : type.replace("sched/", ""),
                controller.backup() ? "up on the backup controller" : "up",
                accounting());
    }

    String cluster() {
        return get("ClusterName");
    }

    boolean accounting() {
        return get("AccountingStorageType").contains("slurmdbd");
    }

    /** Whether a job needs an association of its user, account and partition. */
    boolean enforcesAssociations() {
        return Words.items(get("AccountingStorageEnforce")).contains("associations");
    }

    /** Since 23.02 a partition's lists of accounts take in their sub-accounts. */
    boolean accountsInheritAccess() {
        return atLeast(23, 2);
    }

    boolean atLeast(int year, int month) {
        Matcher release = RELEASE.matcher(get("SLURM_VERSION"));
        return release.matches()
                && Integer.parseInt(release.group(1)) * 100 + Integer.parseInt(release.group(2)) >= year * 100 + month;
    }

    /** @param what such as {@code jobs} */
    boolean keepsPrivate(String what) {
        return Words.items(get("PrivateData")).contains(what);
    }

    /** Root, or the user that the controller runs as. */
    boolean trusts(String uid) {
        return uid.equals("0") || get("SlurmUser").endsWith("(" + uid + ")");
    }

    private String get(String name) {
        return settings.getOrDefault(name, "");
    }
}
