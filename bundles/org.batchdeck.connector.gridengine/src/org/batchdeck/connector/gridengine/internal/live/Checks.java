package org.batchdeck.connector.gridengine.internal.live;

import java.util.List;
import org.batchdeck.connector.diagnosis.Check;
import org.batchdeck.connector.gridengine.internal.history.Cell;

/** What Grid Engine's support usually asks for. */
public final class Checks {
    public static final List<Check> ALL = List.of(
            of("scheduler/version", "Version", "qstat -help"),
            new Check(
                    "scheduler/ping",
                    "The qmaster's threads",
                    "qping -info",
                    transport -> transport.ask(
                            Probes.ping(transport, Cell.find(transport).folder()))),
            of("scheduler/configuration", "Configuration", "qconf -sconf global"),
            of("scheduler/scheduling", "The scheduler's configuration", "qconf -ssconf"),
            of("scheduler/clients", "Event clients", "qconf -secl"),
            Check.ofFile(
                    "scheduler/log",
                    "The end of the qmaster's log",
                    "messages in qmaster_spool_dir",
                    transport -> Probes.log(transport, Cell.find(transport).folder())),
            of("resources/hosts", "Hosts", "qhost -q -F"),
            of("resources/queues", "Queues", "qstat -g c"),
            of("resources/reasons", "Queues in error or alarm", "qstat -f -explain aAcE"),
            of("resources/complexes", "Complexes", "qconf -sc"),
            of("resources/reservations", "Reservations", "qrstat -u *"),
            of("workload/jobs", "Jobs", "qstat -u * -ext"),
            of("workload/priorities", "Priorities", "qstat -u * -pri"),
            of("workload/reasons", "Why jobs wait", "qstat -j"),
            of("accounting/quotas", "Quota sets", "qconf -srqs"),
            of("accounting/quota-use", "Use of quotas", "qquota -u *"));

    private Checks() {}

    private static Check of(String id, String title, String line) {
        return Check.of(id, title, Commands.brief(line.split(" ")));
    }
}
