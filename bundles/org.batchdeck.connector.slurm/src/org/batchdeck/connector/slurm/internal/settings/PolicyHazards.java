package org.batchdeck.connector.slurm.internal.settings;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;

/** What in a policy stops Slurm's daemons. A client that parses the file finds only some of it, and does not say what to do. */
record PolicyHazards(Site site, SlurmConf conf) {
    Optional<String> first() {
        return Stream.of(preemption(), resources(), selection(), memory(), retired())
                .filter(why -> !why.isEmpty())
                .findFirst();
    }

    private String preemption() {
        boolean typed = !value(RunningKeys.PREEMPT_TYPE).equals("none");
        String mode = value(RunningKeys.PREEMPT_MODE);
        if (typed == mode.equals("off")) {
            return stops("preemption needs both a type and a mode, or neither");
        }
        if (mode.equals("suspend") && !is(RunningKeys.GANG)) {
            return stops("suspending needs gang scheduling, which resumes the jobs");
        }
        return is(RunningKeys.WITHIN) && (!typed || is(RunningKeys.GANG))
                ? stops("preemption within a QoS needs a type, and no gang scheduling")
                : "";
    }

    private String resources() {
        List<String> tracked = Words.items(
                ("cpu,mem,energy,node,billing," + site.setting("AccountingStorageTRES")).toLowerCase(Locale.ROOT));
        for (String item : Words.items(conf.global(PriorityKeys.TRES))) {
            if (!item.matches("(?i)[^=]+=-?(\\d+\\.?\\d*|\\.\\d+)(e\\d)?[kmgtp]?")) {
                return stops(Words.quote(item) + " is not a resource with its weight, such as License/matlab=500");
            }
            String name = item.split("=")[0];
            if (!tracked.contains(name.toLowerCase(Locale.ROOT))) {
                return stops(name + " has a weight, but is not in AccountingStorageTRES");
            }
        }
        return "";
    }

    private String selection() {
        String type = conf.global("SelectType").isEmpty() ? site.setting("SelectType") : conf.global("SelectType");
        List<String> items = Words.items(conf.global(RunningKeys.SELECTING));
        if (type.contains("linear")) {
            return items.stream().allMatch(item -> item.matches("(?i)CR_Memory|CR_ONE_TASK_PER_CORE"))
                    ? ""
                    : stops("select/linear allocates whole nodes, and takes only memory and one task for each core");
        }
        String unit = value(RunningKeys.UNIT);
        if (type.contains("cons_") && (unit.isEmpty() || unit.equals("memory"))) {
            return stops(type + " allocates by core, CPU or socket");
        }
        return unit.startsWith("cpu") && is(RunningKeys.TASK_PER_CORE)
                ? "Slurm cannot place one task on each core while it allocates by CPU."
                : "";
    }

    private String memory() {
        return is(RunningKeys.MEMORY_KILL)
                        && site.setting("TaskPlugin").contains("cgroup")
                        && !Stream.of("ConstrainRAMSpace", "ConstrainSwapSpace")
                                .map(site::setting)
                                .allMatch("no"::equalsIgnoreCase)
                ? "OverMemoryKill stops the daemon of every node on which task/cgroup constrains memory."
                : "";
    }

    private String retired() {
        return conf.global(PolicySection.SCHEDULING).toLowerCase(Locale.ROOT).contains("max_job_bf=")
                ? stops("max_job_bf is now bf_max_job_test")
                : "";
    }

    private static String stops(String why) {
        return "This would stop the controller: " + why + ".";
    }

    private boolean is(Key flag) {
        return value(flag).equals(ValueForm.YES);
    }

    private String value(Key key) {
        return key.read(conf.global(key.word()));
    }
}
