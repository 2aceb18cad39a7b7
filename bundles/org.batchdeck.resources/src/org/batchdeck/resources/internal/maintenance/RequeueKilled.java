package org.batchdeck.resources.internal.maintenance;

import java.util.List;
import java.util.Map;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.command.ChangeFlow;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.resources.internal.node.NodeChoice;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

@Component(service = Command.class, property = Command.PATH + "=node requeue-killed")
@CommandLine.Command(
        description = "Requeue the jobs that nodes killed in the last 7 days; \"show killed-jobs\" lists them.")
public final class RequeueKilled implements Command {
    private final Changes changes;
    private final KilledJobsDataset killed;

    @Parameters(paramLabel = "HOSTLIST", description = "Such as n[01-04].")
    private String hosts = "";

    @Activate
    public RequeueKilled(@Reference Changes changes, @Reference KilledJobsDataset killed) {
        this.changes = changes;
        this.killed = killed;
    }

    @Override
    public int run(Invocation invocation) {
        Cluster cluster = invocation.cluster();
        Table rows = killed.read(Request.of(cluster, invocation.zone())
                .with(Map.of(KilledJobsDataset.HOSTS.id(), HostList.compress(NodeChoice.expand(hosts)))));
        List<Action> actions = KilledJobsDataset.requeuing(rows);
        if (actions.isEmpty()) {
            rows.notices().forEach(notice -> invocation.say(notice.sentence()));
            invocation.say("No job that these nodes killed is waiting to be requeued.");
            return DONE;
        }
        return ChangeFlow.run(invocation, changes, cluster, actions);
    }
}
