package org.batchdeck.connector.slurm.internal.settings;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.edit.EditAction;

/** One edit, to the running controller and to its files. */
interface Edit {
    /** What is really done. */
    EditAction action();

    /** How it reaches the controller; the hardest of them decides whether it can do without the file. */
    default Set<Key.Route> routes() {
        return Set.of(Key.Route.LIVE);
    }

    /** @throws Fault as bad input, for a value that Slurm cannot take */
    List<Plan.Step> commands();

    /** The ids of its settings that a reconfigure takes from the file. With none, the file is not even read. */
    default Set<String> filed() {
        return action().verb() == EditAction.Verb.MODIFY ? action().values().keySet() : Set.of(action().kind());
    }

    /**
     * Makes the working copy say the same.
     *
     * @return the ids of the settings that it did not have so, by item
     * @throws Fault when the file cannot say it
     */
    Map<String, Set<String>> file(SlurmConf conf);

    /** Why Slurm would not survive the edited working copy; empty if nothing is known against it. */
    default Optional<String> hazard(SlurmConf conf) {
        return Optional.empty();
    }

    /** Whether it is meant for the moment, so that the file stays as it is. */
    default boolean isPassing() {
        return false;
    }

    default List<String> warnings() {
        return List.of();
    }

    default List<Action> alsoUndoing() {
        return List.of();
    }
}
