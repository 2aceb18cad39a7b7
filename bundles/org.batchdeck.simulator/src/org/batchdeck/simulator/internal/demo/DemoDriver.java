package org.batchdeck.simulator.internal.demo;

import java.time.Duration;
import java.time.InstantSource;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.change.CapAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.change.NodeVerb;
import org.batchdeck.connector.change.RerunAction;
import org.batchdeck.connector.change.ReservationAction;
import org.batchdeck.connector.change.SchedulerAction;
import org.batchdeck.connector.change.SubmitAction;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.diagnosis.Cause;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.transport.Transport;
import org.batchdeck.simulator.internal.life.Rules;
import org.batchdeck.simulator.internal.life.Schemas;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The built-in demo cluster: the simulator, running in real time. */
@Component
public final class DemoDriver implements Driver {
    private final Home home;
    private final Map<String, Optional<String>> answers = new HashMap<>();

    @Activate
    public DemoDriver(@Reference Home home) {
        this.home = home;
        for (JobVerb verb : JobVerb.values()) {
            offer(verb.kind());
        }
        for (NodeVerb verb : NodeVerb.values()) {
            offer(verb.kind());
        }
        offer(NodeVerb.REASON);
        offer(CapAction.KIND);
        offer(RerunAction.KIND);
        for (SchedulerAction.Verb verb : SchedulerAction.Verb.values()) {
            offer(verb.kind());
        }
        offer(SubmitAction.KIND, JobSetting.values());
        for (ReservationAction.Verb verb : ReservationAction.Verb.values()) {
            offer(verb.kind(), ReservationSetting.values());
        }
    }

    @Override
    public String id() {
        return Clusters.DEMO;
    }

    @Override
    public String title() {
        return "Demo";
    }

    @Override
    public Set<Capability> capabilities() {
        return Set.of(Capability.WATCH, Capability.HISTORY, Capability.REPLAY, Capability.DEMO);
    }

    @Override
    public Duration pollInterval() {
        return Duration.ofSeconds(5);
    }

    @Override
    public Optional<String> whyNot(String kind) {
        if (kind.equals(Settings.kind(ReservationAction.Verb.MODIFY.kind(), ReservationSetting.NAME))) {
            return Optional.of(Rules.NO_RENAMING);
        }
        return answers.getOrDefault(kind, Driver.super.whyNot(kind));
    }

    @Override
    public List<Schema> schemas() {
        return Schemas.ALL;
    }

    @Override
    public List<Cause> causes(Job job, Map<String, String> facts) {
        return List.of(Causes.of(job.standing().reason()));
    }

    private void offer(String kind, Setting... settings) {
        answers.put(kind, Optional.empty());
        for (Setting setting : settings) {
            answers.put(Settings.kind(kind, setting), Rules.whyNot(setting));
        }
    }

    @Override
    public Session open(Profile profile, Transport transport) {
        return new DemoSession(home, InstantSource.system(), ZoneId.systemDefault());
    }
}
