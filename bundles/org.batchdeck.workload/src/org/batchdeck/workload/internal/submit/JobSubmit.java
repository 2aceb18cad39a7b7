package org.batchdeck.workload.internal.submit;

import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.SubmitAction;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.command.ChangeFlow;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.setting.Settings;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code job submit}. */
@Component(service = Command.class, property = Command.PATH + "=job submit")
@CommandLine.Command(description = "Submit a job. The column \"item\" has its id.", abbreviateSynopsis = true)
public final class JobSubmit extends JobOptions {
    private final Changes changes;

    @Parameters(paramLabel = "SCRIPT [ARGUMENTS]", hideParamSyntax = true, description = SCRIPT_HELP)
    private List<String> script = new ArrayList<>();

    @Option(names = "--estimate", description = "Submit nothing, and say when it would start.")
    private boolean estimate;

    @Activate
    public JobSubmit(@Reference Changes changes, @Reference Outlines outlines) {
        super(outlines);
        this.changes = changes;
    }

    @Override
    public int run(Invocation invocation) {
        Cluster cluster = invocation.cluster();
        Settings<JobSetting> job = ClusterPaths.resolve(
                Settings.typed(typed(invocation, script), ZonedDateTime.now(invocation.zone())),
                cluster,
                cluster.profile().ssh() == null ? Path.of("").toAbsolutePath() : null);
        if (!estimate) {
            return ChangeFlow.run(invocation, changes, cluster, List.of(SubmitAction.of(job)));
        }
        Prospect prospect = Prospect.of(cluster, job, invocation.zone());
        prospect.estimator().assumptions().forEach(invocation::say);
        invocation.print(prospect.table());
        return DONE;
    }
}
