package org.batchdeck.connector.change;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.role.Permission;
import org.batchdeck.connector.setting.Settings;

/** An intent, such as "hold these jobs". It is the same for every scheduler; a driver plans it into commands. */
public interface Action {
    /** Names the kind of action, as its command does: {@code job hold}. */
    String kind();

    /** What a driver must have no objection to: its kind, and each setting that it uses, as {@link Settings#kind} names it. */
    default List<String> needs() {
        return List.of(kind());
    }

    /** What the {@link Rank} of this user must permit. */
    default Set<Permission> permissions(String user, Snapshot before) {
        return Set.of(Permission.of(kind()));
    }

    /** Such as "Hold 3 jobs". */
    String describe();

    /** The ids or names of what it touches. */
    List<String> items();

    /** The same action on some of its items. */
    Action only(List<String> some);

    /** What must be read to plan it and to check it. */
    Set<Part<?>> parts();

    /** The result of each item that it cannot or need not touch. These are never passed to a driver. */
    default Map<String, Result> passedOver(Snapshot before) {
        return Map.of();
    }

    /** What the user should weigh before agreeing, as sentences. */
    default List<String> warnings(Snapshot before) {
        return List.of();
    }

    /** As above, without what the earlier actions of its change will have settled. */
    default List<String> warnings(Snapshot before, Earlier earlier) {
        return warnings(before);
    }

    /** Whether it stops daemons, or kills jobs as a side effect. It then has a warning that says how many. */
    default boolean isGrave(Snapshot before) {
        return false;
    }

    /** Whether it has worked when the scheduler no longer answers. */
    default boolean silences() {
        return false;
    }

    /** The items that have reached the wanted state; empty for an action that leaves no trace to read back. */
    default Optional<Set<String>> reached(Snapshot before, Snapshot after) {
        return Optional.empty();
    }

    /** What would take back the changes that items have had without reaching the wanted state, as when one command of several fails. */
    default List<Action> undoingParts(Snapshot before, Snapshot after) {
        return List.of();
    }

    /** What would give each item its earlier state back; nothing if that cannot be done. */
    default List<Action> undoing(Snapshot before) {
        return List.of();
    }
}
