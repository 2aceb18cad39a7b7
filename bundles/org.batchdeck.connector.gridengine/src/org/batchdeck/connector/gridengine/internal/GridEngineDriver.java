package org.batchdeck.connector.gridengine.internal;

import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.change.CapAction;
import org.batchdeck.connector.change.ClearErrorAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.change.NodeVerb;
import org.batchdeck.connector.change.RerunAction;
import org.batchdeck.connector.change.ReservationAction;
import org.batchdeck.connector.change.SchedulerAction;
import org.batchdeck.connector.change.SubmitAction;
import org.batchdeck.connector.diagnosis.Cause;
import org.batchdeck.connector.diagnosis.Check;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.driver.Installation;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.gridengine.internal.admin.NodePlans;
import org.batchdeck.connector.gridengine.internal.admin.SchedulerPlans;
import org.batchdeck.connector.gridengine.internal.control.JobPlans;
import org.batchdeck.connector.gridengine.internal.control.ReservationPlans;
import org.batchdeck.connector.gridengine.internal.control.Submission;
import org.batchdeck.connector.gridengine.internal.credential.CredentialSchemas;
import org.batchdeck.connector.gridengine.internal.live.Causes;
import org.batchdeck.connector.gridengine.internal.live.Checks;
import org.batchdeck.connector.gridengine.internal.live.Commands;
import org.batchdeck.connector.gridengine.internal.live.Masters;
import org.batchdeck.connector.gridengine.internal.policy.Shares;
import org.batchdeck.connector.gridengine.internal.policy.Translation;
import org.batchdeck.connector.gridengine.internal.schema.NodeSchema;
import org.batchdeck.connector.gridengine.internal.schema.PolicySchema;
import org.batchdeck.connector.gridengine.internal.schema.QueueSchema;
import org.batchdeck.connector.gridengine.internal.schema.SchedulerSchema;
import org.batchdeck.connector.gridengine.internal.schema.ThingSchemas;
import org.batchdeck.connector.model.Control;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.policy.Policy;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.policy.Share;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Transport;
import org.osgi.service.component.annotations.Component;

/** Grid Engine, as of Son of Grid Engine 8.1. */
@Component(service = Driver.class)
public final class GridEngineDriver implements Driver {
    @Override
    public String id() {
        return "gridengine";
    }

    @Override
    public String title() {
        return "Grid Engine";
    }

    @Override
    public Set<Capability> capabilities() {
        return Set.of(Capability.WATCH, Capability.HISTORY);
    }

    /** A shared SGE_ROOT has a folder for each architecture, and its own script names this machine's. */
    @Override
    public Optional<Installation> installation() {
        return Optional.of(new Installation(
                "qconf",
                List.of("\"$SGE_ROOT/bin/$(\"${SGE_ROOT:-/dev/null}/util/arch\" 2>/dev/null)\""),
                List.of("SGE_ROOT", "SGE_CELL", "SGE_QMASTER_PORT", "SGE_EXECD_PORT")));
    }

    @Override
    public String inOwnWords(String label) {
        return label.replaceAll("\\bAccount(s?)\\b", "Project$1");
    }

    @Override
    public Optional<String> whyNot(String kind) {
        Map<String, Optional<String>> known = new HashMap<>();
        String create = ReservationAction.Verb.CREATE.kind();
        String modify = ReservationAction.Verb.MODIFY.kind();
        Stream.of(SubmitAction.KIND, create, ReservationAction.Verb.DELETE.kind())
                .forEach(able -> known.put(able, Optional.empty()));
        Stream.of(JobVerb.values()).forEach(verb -> known.put(verb.kind(), JobPlans.whyNot(verb)));
        Stream.of(NodeVerb.values()).forEach(verb -> known.put(verb.kind(), NodePlans.whyNot(verb)));
        known.put(ClearErrorAction.KIND, Optional.empty());
        known.put(CapAction.KIND, Optional.of(CredentialSchemas.NO_CAP));
        known.put(RerunAction.KIND, Optional.of("Grid Engine forgets a job when it ends; submit it again."));
        known.put(NodeVerb.REASON, Optional.of(NodePlans.NO_REASON));
        Stream.of(SchedulerAction.Verb.values()).forEach(verb -> known.put(verb.kind(), SchedulerPlans.whyNot(verb)));
        Stream.of(JobSetting.values())
                .forEach(setting -> known.put(Settings.kind(SubmitAction.KIND, setting), Submission.whyNot(setting)));
        Stream.of(ReservationSetting.values())
                .forEach(setting -> known.put(Settings.kind(create, setting), ReservationPlans.whyNot(setting)));
        return known.getOrDefault(
                kind,
                Optional.of(
                        kind.startsWith(modify)
                                ? ReservationPlans.NO_MODIFY
                                : "Batchdeck cannot do this on Grid Engine."));
    }

    @Override
    public List<Schema> schemas() {
        return Stream.of(
                        List.of(NodeSchema.SCHEMA, QueueSchema.SCHEMA, SchedulerSchema.SCHEMA, PolicySchema.SCHEMA),
                        ThingSchemas.ALL,
                        CredentialSchemas.ALL)
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public PolicyModel model(Policy policy) {
        return Translation.of(policy);
    }

    @Override
    public List<Share> shares(List<Share> present, Policy policy, Policy edited) {
        return Shares.edited(present, policy, edited);
    }

    @Override
    public String serviceOf(Call call) {
        boolean reads = call.program().equals("qacct")
                || (call.program().equals("/bin/sh")
                        && !call.privileged()
                        && call.arguments().stream().anyMatch(word -> word.contains(Masters.ACCOUNTING)));
        return reads ? Masters.ACCOUNTING : Control.SCHEDULER;
    }

    @Override
    public List<Cause> causes(Job job, Map<String, String> facts) {
        return Causes.of(job, facts);
    }

    @Override
    public List<Check> checks() {
        return Checks.ALL;
    }

    @Override
    public Session open(Profile profile, Transport transport) {
        return new GridEngineSession(profile, new Commands(transport), InstantSource.system());
    }
}
