package org.batchdeck.policies.internal.forecast;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.trial.Outlook;
import org.batchdeck.simulator.trial.Outlook.Start;
import org.osgi.service.component.annotations.Component;

/** The dataset {@code forecast}. */
@Component(service = Dataset.class)
public final class ForecastDataset implements Dataset {
    private static final Parameter JOB =
            new Parameter("job", "Only this job, or the tasks of this array.", "", List.of());

    @Override
    public String id() {
        return "forecast";
    }

    @Override
    public String description() {
        return "When each waiting job is expected to start, by the simulator and by the scheduler.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(JOB);
    }

    @Override
    public Set<Part<?>> parts() {
        return Outlook.PARTS;
    }

    @Override
    public List<Preset> presets() {
        return List.of(
                Preset.of("Starts", "id user queue cores start wait scheduler-start basis"),
                Preset.of("Placement", "id name user account queue cores limit start hosts"));
    }

    @Override
    public Table read(Request request) {
        if (!request.period().equals(Period.ALL)) {
            throw Fault.badInput("A forecast starts from the present, and takes no period.");
        }
        Cluster cluster = request.onlyCluster();
        Snapshot snapshot = cluster.snapshot(parts());
        List<Notice> notices = new ArrayList<>(cluster.notices(snapshot, parts(), request.zone()));
        String id = JOB.in(request).strip();
        Predicate<Job> wanted =
                job -> id.isEmpty() || job.id().equals(id) || job.whole().equals(id);
        if (snapshot.get(Part.JOBS).stream().noneMatch(job -> job.state() == JobState.PENDING && wanted.test(job))
                && !id.isEmpty()) {
            notices.add(new Notice(Notice.Kind.PARTIAL, "No job " + Words.quote(id) + " is waiting."));
        }
        Optional<PolicyModel> policy =
                snapshot.find(Part.POLICY).flatMap(own -> cluster.driver().map(driver -> driver.model(own)));
        if (policy.isEmpty()) {
            notices.add(new Notice(
                    Notice.Kind.PARTIAL,
                    "The policy is unknown, so this takes the queue's present order, with first-fit backfill."));
        }
        Outlook outlook = Outlook.of(snapshot, policy.orElse(PolicyModel.USUAL), request.zone(), wanted);
        notices.addAll(outlook.notices());
        return Table.of(LiveDataset.inOwnWords(cluster, fields(outlook.time())), outlook.starts())
                .noting(notices);
    }

    private static List<Field<Start>> fields(Instant now) {
        return List.of(
                Field.<Start>of("id", "Job", Unit.TEXT, row -> row.job().id()).leadingTo("jobs", "id"),
                Field.of("name", "Name", Unit.TEXT, row -> row.job().name()),
                Field.of(
                        "user",
                        "User",
                        Unit.TEXT,
                        row -> row.job().credentials().user()),
                Field.of(
                        "account",
                        "Account",
                        Unit.TEXT,
                        row -> row.job().credentials().account()),
                Field.of(
                        "queue",
                        "Queue",
                        Unit.TEXT,
                        row -> row.job().credentials().queue()),
                Field.of(
                        "cores",
                        "Cores",
                        Unit.COUNT,
                        row -> row.job().resources().cores()),
                Field.<Start>of(
                                "limit",
                                "Time limit",
                                Unit.SECONDS,
                                row -> row.job().times().limitSeconds())
                        .notAdditive(),
                Field.of("start", "Expected start", Unit.TIME, Start::time),
                Field.<Start>of(
                                "wait",
                                "Starts in",
                                Unit.SECONDS,
                                row -> row.time() instanceof Instant time
                                        ? Duration.between(now, time).toSeconds()
                                        : null)
                        .notAdditive(),
                Field.of(
                        "scheduler-start",
                        "Scheduler's estimate",
                        Unit.TIME,
                        row -> row.job().standing().expectedStart()),
                Field.of("hosts", "Expected nodes", Unit.TEXT, Start::hosts),
                Field.of("basis", "Assumes", Unit.TEXT, Start::basis));
    }
}
