package org.batchdeck.connector.slurm.internal.live;

import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.diagnosis.Cause;
import org.batchdeck.connector.diagnosis.Check;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.driver.Installation;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.policy.Policy;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.slurm.internal.credentials.Schemas;
import org.batchdeck.connector.slurm.internal.settings.ControllerKeys;
import org.batchdeck.connector.slurm.internal.settings.NodeKeys;
import org.batchdeck.connector.slurm.internal.settings.PartitionKeys;
import org.batchdeck.connector.slurm.internal.settings.PolicyKeys;
import org.batchdeck.connector.slurm.internal.settings.Translation;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Transport;
import org.osgi.service.component.annotations.Component;

/** Slurm 22.05 and later. */
@Component(service = Driver.class)
public final class SlurmDriver implements Driver {
    @Override
    public String id() {
        return "slurm";
    }

    @Override
    public String title() {
        return "Slurm";
    }

    @Override
    public Optional<Installation> installation() {
        return Optional.of(new Installation(
                "scontrol",
                List.of(
                        "/opt/slurm/bin",
                        "/opt/slurm/current/bin",
                        "/usr/local/slurm/bin",
                        "/cm/shared/apps/slurm/current/bin"),
                List.of("SLURM_CONF", "SLURM_CONF_SERVER")));
    }

    @Override
    public Set<Capability> capabilities() {
        return Set.of(Capability.WATCH, Capability.HISTORY);
    }

    @Override
    public String inOwnWords(String label) {
        return label.replace("Queue", "Partition");
    }

    @Override
    public Optional<String> whyNot(String kind) {
        return Gaps.covers(kind) ? Gaps.whyNot(kind) : Driver.super.whyNot(kind);
    }

    @Override
    public String serviceOf(Call call) {
        return Services.of(call);
    }

    @Override
    public List<Schema> schemas() {
        return Stream.concat(
                        Stream.of(NodeKeys.SCHEMA, PartitionKeys.SCHEMA, ControllerKeys.SCHEMA, PolicyKeys.SCHEMA),
                        Schemas.ALL.stream())
                .toList();
    }

    @Override
    public PolicyModel model(Policy policy) {
        return Translation.of(policy);
    }

    @Override
    public List<Cause> causes(Job job, Map<String, String> facts) {
        return List.of(Causes.of(job));
    }

    @Override
    public List<Check> checks() {
        return Checks.ALL;
    }

    @Override
    public Session open(Profile profile, Transport transport) {
        return new SlurmSession(new Commands(transport), InstantSource.system(), profile);
    }
}
