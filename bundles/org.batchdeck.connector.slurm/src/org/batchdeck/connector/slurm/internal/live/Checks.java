package org.batchdeck.connector.slurm.internal.live;

import java.util.List;
import java.util.Optional;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.diagnosis.Check;

/** What Slurm's support usually asks for. */
final class Checks {
    static final List<Check> ALL = List.of(
            of("scheduler/version", "Version", "scontrol --version"),
            of("scheduler/ping", "Controllers", "scontrol ping"),
            of("scheduler/configuration", "Configuration", "scontrol show config"),
            of("scheduler/statistics", "Statistics", "sdiag"),
            Check.ofFile(
                    "scheduler/log",
                    "The end of the controller's log",
                    "SlurmctldLogFile",
                    transport -> Optional.ofNullable(Config.read(new Commands(transport))
                                    .settings()
                                    .get("SlurmctldLogFile"))
                            .orElseThrow(() -> Fault.failed("The controller has no log file, and logs to syslog."))),
            of("resources/nodes", "Nodes", "scontrol --all show nodes"),
            of("resources/reasons", "Nodes out of service", "sinfo --all --list-reasons --long"),
            of("resources/partitions", "Partitions", "scontrol --all show partitions"),
            of("resources/reservations", "Reservations", "scontrol show reservations"),
            of("resources/licenses", "Licences", "scontrol show licenses"),
            of("workload/jobs", "Jobs", "squeue --all --long"),
            of("workload/priorities", "Priorities", "sprio --long"),
            of("accounting/associations", "Associations", "sacctmgr --parsable2 show associations"),
            of("accounting/qos", "QoS", "sacctmgr --parsable2 show qos"),
            of("accounting/shares", "Fair share", "sshare --all --long --parsable2"),
            of("accounting/configuration", "Configuration", "sacctmgr show configuration"));

    private Checks() {}

    private static Check of(String id, String title, String line) {
        return Check.of(id, title, Commands.call(Commands.BRIEF, List.of(line.split(" "))));
    }
}
