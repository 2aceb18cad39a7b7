package org.batchdeck.connector.edit;

import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.change.Earlier;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;

/** A kind of {@link Entity}: where a snapshot has them, and what follows from editing one, whatever the scheduler. */
public interface EntityKind {
    /** The first word of its commands, such as {@code queue}. */
    String id();

    /** What {@link #entities} reads. */
    Set<Part<?>> parts();

    List<Entity> entities(Snapshot snapshot);

    /** Those that can have {@link Notes} though the scheduler may not list them. It may wait for the scheduler. */
    default Set<String> mentioned(Cluster cluster) {
        return Set.of();
    }

    /** The settings that schedulers commonly have, described in no one scheduler's terms. */
    default List<? extends Setting> common() {
        return List.of();
    }

    /** What must be read to plan an edit, and to warn of it. */
    default Set<Part<?>> partsFor(EditAction edit) {
        return parts();
    }

    default List<String> warnings(EditAction edit, Snapshot before) {
        return List.of();
    }

    /** As above, without what the earlier actions of its change will have settled. */
    default List<String> warnings(EditAction edit, Snapshot before, Earlier earlier) {
        return warnings(edit, before);
    }

    /** If this kind holds a user's settings within one account: the name of that place. */
    default Optional<String> placeOf(String user, String account) {
        return Optional.empty();
    }

    /** See {@link Action#isGrave}. */
    default boolean isGrave(EditAction edit, Snapshot before) {
        return false;
    }

    /** What {@link #checkedName} takes, as a sentence. */
    default String namesHelp() {
        return "Letters, digits and _.@+-.";
    }

    /** @throws Fault when a new one cannot be called so */
    default String checkedName(String name) {
        return Property.of("NAME", "", "Name", ValueForm.NAME, "").normal(name, ZonedDateTime.now(ZoneOffset.UTC));
    }
}
