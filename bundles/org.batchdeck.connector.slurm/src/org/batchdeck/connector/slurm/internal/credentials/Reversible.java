package org.batchdeck.connector.slurm.internal.credentials;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Words;

/**
 * An edit whose undoing brings back all that Slurm removes along with it, in the order that Slurm needs.
 *
 * @param roster as the whole change leaves it, once that is planned
 */
record Reversible(EditAction edit, List<Back> backs, Roster roster) implements Action {
    /** These follow from the associations, which are put back one by one. */
    private static final Set<String> MEMBERSHIP =
            Set.of(CredentialSetting.MEMBERS.id(), CredentialSetting.ACCOUNT_LIST.id());

    /** To these, later actions of a change may add. */
    private static final Set<String> GROWING = Stream.concat(
                    MEMBERSHIP.stream(), QosEdits.LISTS.stream().map(Setting::id))
            .collect(Collectors.toUnmodifiableSet());

    /** The edit's own values go back between {@link #RECORDS} and {@link #ADDED}. */
    enum Stage {
        HOLDERS,
        ASSOCIATIONS,
        USERS,
        RECORDS,
        ADDED
    }

    /**
     * One thing to put back if the item was changed.
     *
     * @param depth of an account, so that it comes after its parent
     */
    record Back(
            String item,
            Stage stage,
            int depth,
            Schema schema,
            EditAction.Verb verb,
            String name,
            Map<String, String> values) {}

    /** Without the texts that Slurm holds but sacctmgr cannot write. */
    static Map<String, String> writable(Map<String, String> values) {
        Map<String, String> rest = new HashMap<>(values);
        Stream.of(Fields.DESCRIPTION, Fields.ORGANIZATION)
                .filter(text -> !Names.isWritable(Fields.of(values, text)))
                .forEach(text -> rest.remove(text.id()));
        return rest;
    }

    @Override
    public String kind() {
        return edit.kind();
    }

    @Override
    public String describe() {
        return edit.describe();
    }

    @Override
    public List<String> items() {
        return edit.items();
    }

    @Override
    public Action only(List<String> some) {
        return new Reversible(edit.only(some), backs, roster);
    }

    @Override
    public Set<Part<?>> parts() {
        return edit.parts();
    }

    /** Later actions of the change may give a new account more users or QoS, or a new user more accounts. */
    @Override
    public Optional<Set<String>> reached(Snapshot before, Snapshot after) {
        if (edit.verb() != EditAction.Verb.CREATE) {
            return edit.reached(before, after);
        }
        EditAction rest = without(GROWING, edit);
        return Optional.of(edit.entitiesIn(after).values().stream()
                .filter(made -> rest.differencesIn(made).isEmpty()
                        && GROWING.stream()
                                .allMatch(id -> Words.items(made.values().getOrDefault(id, ""))
                                        .containsAll(Words.items(edit.values().getOrDefault(id, "")))))
                .map(Entity::name)
                .collect(Collectors.toSet()));
    }

    @Override
    public List<Action> undoing(Snapshot before) {
        if (edit.verb() == EditAction.Verb.CREATE) {
            return without(MEMBERSHIP, edit).undoing(before);
        }
        List<Action> all = new ArrayList<>(grouped(back -> back.stage() != Stage.ADDED));
        if (edit.verb() == EditAction.Verb.MODIFY) {
            without(MEMBERSHIP, edit).undoing(before).stream()
                    .map(EditAction.class::cast)
                    .map(back -> new EditAction(
                            back.schema(), back.verb(), back.items(), writable(back.values()), back.expected()))
                    .filter(back -> !back.values().isEmpty())
                    .forEach(all::add);
        }
        all.addAll(grouped(back -> back.stage() == Stage.ADDED));
        return all;
    }

    private List<Action> grouped(Predicate<Back> wanted) {
        Set<String> changed = new HashSet<>(items());
        return backs.stream()
                .filter(wanted)
                .filter(back -> changed.contains(back.item()))
                .map(this::suited)
                .sorted(Comparator.comparing(Back::stage).thenComparing(Back::depth))
                .collect(Collectors.groupingBy(
                        back -> List.of(
                                back.stage(), back.depth(), back.schema().noun(), back.verb(), back.values()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .<Action>map(alike -> new EditAction(
                        alike.getFirst().schema(),
                        alike.getFirst().verb(),
                        alike.stream().map(Back::name).distinct().toList(),
                        alike.getFirst().values()))
                .toList();
    }

    /** A list's holder that the change goes on to delete is not there to be modified when the undoing is planned. */
    private Back suited(Back back) {
        return back.stage() == Stage.RECORDS && !roster.has(back.schema(), back.name())
                ? new Back(
                        back.item(),
                        back.stage(),
                        back.depth(),
                        back.schema(),
                        EditAction.Verb.CREATE,
                        back.name(),
                        back.values())
                : back;
    }

    private static EditAction without(Set<String> ids, EditAction edit) {
        Map<String, String> values = new HashMap<>(edit.values());
        values.keySet().removeAll(ids);
        return new EditAction(edit.schema(), edit.verb(), edit.items(), values);
    }
}
