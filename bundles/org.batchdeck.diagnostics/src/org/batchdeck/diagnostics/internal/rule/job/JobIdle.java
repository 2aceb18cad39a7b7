package org.batchdeck.diagnostics.internal.rule.job;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Running jobs that hardly use their cores. Those with GPUs may do their work there. */
@Component(service = Rule.class)
public final class JobIdle extends JobRule {
    private static final Trouble TROUBLE = new Trouble(
            Severity.NOTICE,
            "running, but idle",
            "Ask the owner whether it hangs, or needs fewer cores.",
            JobVerb.CANCEL);

    private static final Property PERCENT = percent("5", "The share of its cores that a job must keep busy.");
    private static final Property CORES =
            threshold("CORES", "Cores", ValueForm.COUNT, "4", "Smaller jobs are left alone.");
    private static final Property AFTER = lasting("1h", "For how long it must be so.");

    private final Documents documents;

    @Activate
    public JobIdle(@Reference Documents documents) {
        super("job-idle", "Job idle", PERCENT, CORES, AFTER);
        this.documents = documents;
    }

    @Override
    public Optional<List<Finding>> check(Look look) {
        double share = look.number(PERCENT) / 100;
        double fewest = look.number(CORES);
        double after = look.number(AFTER);
        Gauging use = Gauging.of(look, documents);
        return find(
                        look,
                        TROUBLE,
                        job -> use.tells(job)
                                && job.resources().cores() instanceof Integer cores
                                && cores >= fewest
                                && Objects.requireNonNullElse(job.resources().gpus(), 0) == 0
                                && use.busyCores(job) instanceof Double busy
                                && busy < share * cores
                                && use.lasted(job) >= after,
                        use::cpu)
                .filter(found -> use.isPossible());
    }
}
