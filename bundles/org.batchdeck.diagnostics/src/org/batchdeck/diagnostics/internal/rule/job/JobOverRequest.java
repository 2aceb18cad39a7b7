package org.batchdeck.diagnostics.internal.rule.job;

import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Running jobs that take more cores or memory than they were given. */
@Component(service = Rule.class)
public final class JobOverRequest extends JobRule {
    private static final Trouble TROUBLE = new Trouble(
            Severity.WARNING,
            "using more than was asked for",
            "It slows its neighbours. Ask the owner to request what it uses, or to limit its threads.",
            JobVerb.CANCEL);

    private static final Property CPU =
            threshold("CPU", "CPU factor", ValueForm.DECIMAL, "1.5", "How many times its cores a job may keep busy.");
    private static final Property MEMORY =
            threshold("MEMORY", "Memory factor", ValueForm.DECIMAL, "1.2", "How many times its memory a job may use.");
    private static final Property AFTER = lasting("10m", "For how long it must be so.");

    private final Documents documents;

    @Activate
    public JobOverRequest(@Reference Documents documents) {
        super("job-over-request", "Job over its request", CPU, MEMORY, AFTER);
        this.documents = documents;
    }

    @Override
    public Optional<List<Finding>> check(Look look) {
        double cpu = look.number(CPU);
        double memory = look.number(MEMORY);
        double after = look.number(AFTER);
        Gauging use = Gauging.of(look, documents);
        Predicate<Job> hungry = job -> use.memory(job) instanceof Double used
                && job.resources().memoryBytes() instanceof Long asked
                && asked > 0
                && used > memory * asked;
        Predicate<Job> greedy = job -> use.busyCores(job) instanceof Double busy
                && job.resources().cores() instanceof Integer cores
                && busy > cpu * cores;
        return find(
                        look,
                        TROUBLE,
                        job -> use.tells(job) && (greedy.test(job) || hungry.test(job)) && use.lasted(job) >= after,
                        job -> greedy.test(job)
                                ? use.cpu(job)
                                : "uses " + Unit.BYTES.format(use.memory(job), ZoneOffset.UTC)
                                        + " of memory, and asked for "
                                        + Unit.BYTES.format(job.resources().memoryBytes(), ZoneOffset.UTC))
                .filter(found -> use.isPossible());
    }
}
