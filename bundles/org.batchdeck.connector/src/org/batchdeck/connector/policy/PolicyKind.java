package org.batchdeck.connector.policy;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.edit.EntityKind;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Setting;

/** What a {@link Policy} is edited as: its settings, which are one entity, or things of one scheduler's own kind. */
public record PolicyKind(String id) implements EntityKind {
    /** Its one entity has the kind's id as its name. */
    public static final PolicyKind POLICY = new PolicyKind("policy");

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.POLICY);
    }

    /** Jobs may ask for what is deleted. */
    @Override
    public Set<Part<?>> partsFor(EditAction edit) {
        return edit.verb() == EditAction.Verb.DELETE ? Set.of(Part.POLICY, Part.JOBS) : parts();
    }

    @Override
    public String namesHelp() {
        return EntityKind.super.namesHelp() + " In a tree, a path such as /physics/alice.";
    }

    @Override
    public String checkedName(String name) {
        String path = name.strip();
        if (!path.contains("/")) {
            return EntityKind.super.checkedName(name);
        }
        return Stream.of(path.split("/"))
                .filter(part -> !part.isEmpty())
                .map(EntityKind.super::checkedName)
                .collect(Collectors.joining("/", "/", ""));
    }

    @Override
    public List<Entity> entities(Snapshot snapshot) {
        Policy policy = snapshot.get(Part.POLICY);
        return equals(POLICY)
                ? List.of(new Entity(id, policy.settings()))
                : policy.things().getOrDefault(id, List.of());
    }

    @Override
    public List<? extends Setting> common() {
        return equals(POLICY) ? PolicyModel.SETTINGS : List.of();
    }
}
