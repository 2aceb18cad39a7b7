package org.batchdeck.connector.driver;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Earlier;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.change.SubmitAction;
import org.batchdeck.connector.history.Grant;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Dossier;
import org.batchdeck.connector.model.Forecast;
import org.batchdeck.connector.model.Identity;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.OwnTrigger;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Output;
import org.batchdeck.connector.transport.Transport;
import org.batchdeck.connector.transport.Unfinished;
import org.batchdeck.connector.usage.JobSample;
import org.batchdeck.connector.usage.Meter;
import org.jspecify.annotations.Nullable;

/** A driver at work on one cluster. One thread reads at a time, but another may ask for history meanwhile. */
public interface Session {

    /**
     * Reads the given parts afresh. A part that fails alone is a failed reading in the result.
     *
     * @throws Fault when the scheduler cannot be reached at all
     */
    Snapshot read(Set<Part<?>> parts);

    /**
     * The commands for an action of a kind that the driver has no objection to. This runs nothing, and may be called
     * while another thread reads.
     *
     * @param action every item is in the snapshot, and suits the action
     * @throws Fault as bad input, when a value cannot reach the scheduler unchanged
     */
    default Plan plan(Action action, Snapshot before) {
        throw Fault.failed("This scheduler cannot be changed from here.");
    }

    /** As above, for a driver whose plan depends on what the same change does first, such as to the same file. */
    default Plan plan(Action action, Snapshot before, Earlier earlier) {
        return plan(action, before);
    }

    /**
     * Asks about one job, while another thread may read.
     *
     * @param job as the latest snapshot has it
     */
    default Dossier inspect(Job job) {
        Reading<String> none = Reading.failed("This cannot be read from here.", Instant.now());
        return new Dossier(job.details(), Map.of(), none, none, none);
    }

    /** The way to its running jobs' use; empty if it has none. Asking for it runs nothing. */
    default Optional<Meter> meter() {
        return Optional.empty();
    }

    /**
     * An attempt's samples, from a cluster that makes them up when asked. Called only with {@link Capability#DEMO}.
     *
     * @param nodes whether to give those of single nodes too
     */
    default List<JobSample> samplesOf(Attempt attempt, Duration every, boolean nodes) {
        return List.of();
    }

    /** What the scheduler would make of a job, without submitting it; empty if it cannot be asked. */
    default Optional<Forecast> forecast(SubmitAction job) {
        return Optional.empty();
    }

    /** The triggers that the scheduler itself holds, while another thread may read. */
    default List<OwnTrigger> triggers() {
        return List.of();
    }

    /**
     * A job's size as options of the scheduler's own submit command; none if it has no such command.
     *
     * @param size of cores, nodes, GPUs, memory and duration
     * @throws Fault when the scheduler cannot be asked for that
     */
    default List<String> optionsFor(Settings<JobSetting> size) {
        return List.of();
    }

    /** What {@link #optionsFor} had to assume, and the options for the other case. */
    default Optional<String> caveatFor(Settings<JobSetting> size) {
        return Optional.empty();
    }

    /** What a queue with these nodes hands its jobs unasked. */
    default Grant grantOf(Queue queue, List<Node> nodes) {
        return Grant.NONE;
    }

    /** What another user may use, for an administrator who submits for them. */
    default Identity identityOf(String user) {
        return new Identity(user, null, null, null, null);
    }

    /**
     * Those of these names that are no login where the scheduler is, while another thread may read.
     *
     * @throws Fault when that cannot be told
     */
    default List<String> unknownUsers(List<String> names) {
        throw Fault.failed("The users of this cluster cannot be looked up from here.");
    }

    /** Runs one step of a plan. Only a cluster that has no commands, such as the demo, does this differently. */
    default Output perform(Call call, Transport transport) throws Unfinished {
        return transport.run(call);
    }

    /**
     * Gives every attempt that ended from {@code since} on, and every one that is running now. After a long time it may
     * give only a first slice, without the running ones. An attempt given twice does no harm. Called only with
     * {@link Capability#HISTORY}.
     *
     * @param sink to be called on the caller's thread alone
     * @param since null for as much of the recent past as costs the scheduler little
     */
    default Collected history(@Nullable Instant since, Consumer<Attempt> sink) {
        throw Fault.failed("This scheduler's history cannot be collected; import its accounting output instead.");
    }

    /** Gives the attempts that ended in a slice of time that ends at {@code until}, and is sized to spare the scheduler. */
    default Collected earlierHistory(Instant until, Consumer<Attempt> sink) {
        return new Collected(until, until, null, false);
    }

    /**
     * Gives pictures of past moments in order of time, each with how long it stands for. Called only with
     * {@link Capability#REPLAY}.
     *
     * @param after null for as far back as is quick
     */
    default void replay(@Nullable Instant after, BiConsumer<Snapshot, Duration> sink) {}

    /**
     * What a call for history covered.
     *
     * @param from the moment from which the attempts given are complete
     * @param until the moment up to which they are, and at which any running ones were seen
     * @param installedCores the cluster's size over that time, if it is known
     * @param more whether a further slice remains: a later one after {@link #history}, an earlier one after
     *     {@link #earlierHistory}
     */
    record Collected(Instant from, Instant until, @Nullable Integer installedCores, boolean more) {
        public Collected(Instant from, Instant until, @Nullable Integer installedCores) {
            this(from, until, installedCores, false);
        }
    }
}
