package org.batchdeck.simulator.internal.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.change.SubmitAction;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Forecast;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Standing;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoSubmitTest {
    @TempDir
    Path home;

    private Visitor visitor;

    @BeforeEach
    void arrive() {
        visitor = new Visitor(home);
    }

    @Test
    void aJobHasWhatItWasSubmittedWith() {
        String text = "--a='b'\n$(c) é";
        SubmitAction action = SubmitAction.of(visitor.submission(
                        "name=-x=$(y) queue=gpu duration=90m cores=8 nodes=2 gpus=2 memory=1500M features=h100 os=linux"
                                + " user=ml01 group=ml account=machine-learning qos=high priority=77 hold=yes folder=/w output=o")
                .settings()
                .with(JobSetting.ARGUMENTS, text));
        assertThat(visitor.order(action)).isEmpty();

        Job job = new Visitor(home).jobs().getLast();
        assertThat(job.name()).isEqualTo("-x=$(y)");
        assertThat(job.credentials()).isEqualTo(new Credentials("ml01", "ml", "machine-learning", "gpu", "high"));
        assertThat(job.resources()).isEqualTo(new Resources(8, 2, 4, 3000L << 20));
        assertThat(job.times().limitSeconds()).isEqualTo(5400);
        assertThat(job.standing()).isEqualTo(new Standing(Eligibility.HELD, "JobHeldUser", 77L, 0, null));
        assertThat(job.details().program())
                .isEqualTo(new JobDetails.Program("run.sh " + text, "/w", "/dev/null", "o", "/w/%j.err", null));
    }

    @Test
    void itStartsWhenAndWhereItWasForecastTo() {
        for (String typed : List.of("queue=gpu gpus=4 features=a100", "hosts=r03n[07-08] start=+2h", "cores=1024")) {
            Forecast forecast =
                    visitor.session().forecast(visitor.submission(typed)).orElseThrow();
            String id = visitor.submit(typed);
            Job job = visitor.at(forecast.start()).job(id);
            assertThat(job.times().start()).isEqualTo(forecast.start());
            assertThat(job.hosts())
                    .isEqualTo(forecast.hosts())
                    .matches(typed.contains("a100") ? "r1[56]n.*" : typed.contains("r03") ? "r03n\\[07-08]" : "r0.*");
        }
    }

    @Test
    void anArrayRunsSoManyTasksAtATime() {
        String id = visitor.submit("queue=short array=10-40:10 array-running=2");
        assertThat(visitor.jobs())
                .filteredOn(job -> job.whole().equals(id))
                .map(job ->
                        job.id().substring(id.length()) + " " + job.standing().reason())
                .containsExactly("_10 null", "_20 null", "_30 JobArrayTaskLimit", "_40 JobArrayTaskLimit");
    }

    @Test
    void aJobWaitsForThoseThatItNamesAndThenForItsStart() {
        String array = visitor.submit("queue=short array=1-2 array-running=1 duration=20m");
        String doomed = visitor.submit("queue=short");
        String next = visitor.submit("queue=short start=+4h after-success=" + array);
        String stranded = visitor.submit("queue=short after-success=" + doomed);
        String anyway = visitor.submit("queue=short after=" + doomed);
        visitor.order(new JobAction(JobVerb.CANCEL, List.of(doomed), ""));
        assertThat(visitor.job(anyway).state()).isEqualTo(JobState.RUNNING);
        assertThat(visitor.after(Duration.ofMinutes(20)).job(next).standing().reason())
                .isEqualTo("Dependency");
        assertThat(visitor.after(Duration.ofHours(3)).job(next).standing().reason())
                .isEqualTo("BeginTime");

        Visitor later = new Visitor(home).after(Duration.ofHours(4));
        assertThat(later.job(next).times().eligible()).isEqualTo(Visitor.START.plus(Duration.ofHours(4)));
        assertThat(later.job(stranded).standing().reason()).isEqualTo("DependencyNeverSatisfied");
    }

    @Test
    void whatCouldNeverRunIsRefusedBeforehandWithTheReason() {
        List<Object> before = visitor.state();
        for (String line : """
                account=physics: chem07 may only use account chemistry
                group=bio: chem07 is only in group chem
                user=nobody: nobody
                queue=compute,huge: huge
                qos=debug duration=2h: QoS debug allows
                duration=3d: Queue compute allows
                nodes=3 cores=4: a multiple of 3
                gpus=1: Queue compute does not have 1 node with 1 core
                hosts=r99n01: r99n01
                hosts=r01n01 nodes=2: among those that it asks for
                features=fpga: fpga
                features=NVME: NVME
                os=plan9: run linux
                swap=1G: no swap
                after=7: job 7, which is not in the queue
                array=0-999999999: at most
                reservation=vendor-test: not open to
                reservation=chem-course nodes=4: lacks the nodes
                """.split("\n")) {
            SubmitAction action = visitor.submission(line.split(": ")[0]);
            assertThat(visitor.order(action)).as(line).contains(line.split(": ")[1]);
            assertThat(visitor.session().forecast(action).orElseThrow().accepted())
                    .isFalse();
        }
        assertThat(visitor.state()).isEqualTo(before);
    }

    @Test
    void aJobThatIsNotRestartableIsNotRequeued() {
        String id = visitor.submit("queue=short restartable=no");
        assertThat(visitor.order(new JobAction(JobVerb.REQUEUE, List.of(id), "")))
                .contains("not restartable");
    }

    @Test
    void theDriverSaysWhatItLacksAndWhatEachUserMayUse() {
        DemoDriver driver = new DemoDriver(new Home(home));
        assertThat(driver.whyNot("job submit swap")).contains("The demo's scheduler allocates no swap.");
        assertThat(driver.whyNot("reservation modify name")).isPresent();
        assertThat(List.of("job submit array", "reservation create name", "job add-nodes"))
                .allMatch(kind -> driver.whyNot(kind).isEmpty());
        assertThat(visitor.session().identityOf("bio01").accounts()).containsExactly("genomics");
    }
}
