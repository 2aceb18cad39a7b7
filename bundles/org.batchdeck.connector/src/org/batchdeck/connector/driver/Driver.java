package org.batchdeck.connector.driver;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.diagnosis.Cause;
import org.batchdeck.connector.diagnosis.Check;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Control;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.policy.Policy;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.policy.Share;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Transport;

/** One kind of scheduler. */
public interface Driver {
    /** What {@code cluster add --scheduler} takes, such as {@code slurm}. */
    String id();

    /** The scheduler's name for people. */
    String title();

    Set<Capability> capabilities();

    /** A heading of ours in the scheduler's own words, such as "Partitions" for "Queues". */
    default String inOwnWords(String label) {
        return label;
    }

    /** Why it cannot plan this, one of an action's {@link Action#needs needs}, as a sentence; empty when it can. */
    default Optional<String> whyNot(String kind) {
        return Optional.of(title() + " has no such thing.");
    }

    /** What can be edited there, one for each kind of thing. It plans an {@link EditAction} for each of these. */
    default List<Schema> schemas() {
        return List.of();
    }

    /** What the simulator makes of a policy, which may be an edited one. It contacts nothing. */
    default PolicyModel model(Policy policy) {
        return new PolicyModel(policy.settings(), List.of());
    }

    /** What the present shares become by an edit, where the share tree is a part of the policy. It contacts nothing. */
    default List<Share> shares(List<Share> present, Policy policy, Policy edited) {
        return present;
    }

    /** The id of the {@link Control.Service} that answers a command. */
    default String serviceOf(Call call) {
        return Control.SCHEDULER;
    }

    /**
     * Why a pending job waits, the weightiest cause first; never empty. It contacts nothing.
     *
     * @param facts those of the job's {@link Dossier}; empty if it could not be asked about
     */
    default List<Cause> causes(Job job, Map<String, String> facts) {
        return List.of(Cause.quoting(job.standing().reason()));
    }

    /** What it adds to a support bundle. */
    default List<Check> checks() {
        return List.of();
    }

    /** How {@code cluster add} finds it on a machine; empty when it has to be named. */
    default Optional<Installation> installation() {
        return Optional.empty();
    }

    /** Present for a simulation that is being watched. */
    default Optional<Playback> playback() {
        return Optional.empty();
    }

    /** How often its clusters are read while a view is open. */
    default Duration pollInterval() {
        return Duration.ofSeconds(30);
    }

    /**
     * Itself, unless it describes each of its clusters differently. It contacts nothing.
     *
     * @param installed finds another driver by its id
     */
    default Driver serving(Profile profile, Function<String, Optional<Driver>> installed) {
        return this;
    }

    /** Prepares to read one cluster. This returns at once and contacts nothing. */
    Session open(Profile profile, Transport transport);
}
