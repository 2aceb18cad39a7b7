package org.batchdeck.connector.slurm.internal.settings;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;

/** Creates, modifies or deletes partitions. */
final class PartitionEdit implements Edit {
    private final Site site;
    private final EditAction asked;
    private final Snapshot before;
    private final Map<String, Entity> present;
    private final EditAction action;
    private final Set<String> warnings = new LinkedHashSet<>();

    PartitionEdit(Site site, EditAction asked, Snapshot before) {
        this.site = site;
        this.asked = asked;
        this.before = before;
        present = asked.entitiesIn(before);
        Set<Map<String, String>> values =
                asked.items().stream().map(this::valuesFor).collect(Collectors.toSet());
        if (values.size() > 1) {
            throw Fault.badInput("These partitions need different commands for this; change them one at a time.");
        }
        action = new EditAction(
                asked.schema(), asked.verb(), asked.items(), values.iterator().next(), asked.expected());
        formerDefault().ifPresent(name -> warnings.add("Partition " + name + " is then no longer the default."));
    }

    @Override
    public EditAction action() {
        return action;
    }

    @Override
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    @Override
    public boolean isPassing() {
        return action.verb() == EditAction.Verb.MODIFY
                && action.values().keySet().equals(Set.of(PartitionKeys.STATE.id()));
    }

    @Override
    public List<Action> alsoUndoing() {
        return formerDefault().stream()
                .<Action>map(name -> new EditAction(
                        action.schema(),
                        EditAction.Verb.MODIFY,
                        List.of(name),
                        Map.of(PartitionKeys.DEFAULT.id(), ValueForm.YES)))
                .toList();
    }

    @Override
    public List<Plan.Step> commands() {
        Set<String> nodes = before.get(Part.NODES).stream().map(Node::name).collect(Collectors.toSet());
        List<String> unknown = HostList.expand(action.value(PartitionKeys.HOSTS).orElse("")).stream()
                .filter(name -> !nodes.contains(name))
                .toList();
        if (!unknown.isEmpty()) {
            throw PartitionKeys.HOSTS.refusal("There is no node " + Words.some(unknown) + ".");
        }
        List<String> settings = Key.touched(PartitionKeys.ALL, action).stream()
                .filter(key -> !isDisplaced(key))
                .map(key -> key.argument(action.value(key).orElseThrow()))
                .toList();
        String verb = action.verb() == EditAction.Verb.MODIFY
                ? "update"
                : Words.id(action.verb().name());
        return action.items().stream()
                .map(name -> site.scontrol(
                        List.of(name),
                        Stream.concat(Stream.of(verb, SlurmConf.PARTITION + "=" + name), settings.stream())
                                .toList()))
                .toList();
    }

    @Override
    public Map<String, Set<String>> file(SlurmConf conf) {
        PartitionLines lines = new PartitionLines(conf, before.get(Part.NODES));
        Map<String, Set<String>> lacking = new HashMap<>();
        for (String name : action.items()) {
            Stanza line = conf.partition(name).orElse(null);
            if (action.verb() == EditAction.Verb.DELETE) {
                if (line != null) {
                    line.remove();
                    lacking.put(name, filed());
                }
            } else if (line == null || action.verb() == EditAction.Verb.CREATE) {
                Map<String, String> all = new HashMap<>(
                        present.containsKey(name) ? present.get(name).values() : Map.of());
                all.remove(PartitionKeys.STATE.id());
                all.putAll(asked.values());
                Set<String> differing =
                        write(lines, line == null ? conf.add(SlurmConf.PARTITION, name) : line, PartitionKeys.ALL, all);
                lacking.put(name, line == null ? filed() : differing);
            } else {
                lacking.put(name, write(lines, line, Key.touched(PartitionKeys.ALL, action), asked.values()));
            }
        }
        return lacking;
    }

    private static Set<String> write(PartitionLines lines, Stanza line, List<Key> keys, Map<String, String> values) {
        Set<String> changed = new HashSet<>();
        for (Key key : keys) {
            String value = values.getOrDefault(key.id(), "");
            if (value.isEmpty()
                    && (key.equals(PartitionKeys.PREEMPT_MODE)
                            || (key.equals(PartitionKeys.NO_ROOT) && !values.containsKey(key.id())))) {
                value = lines.otherwise(line, key);
            } else if (value.isEmpty()
                    && key.equals(PartitionKeys.DEFAULT_LIMIT)
                    && line.inherited(key.word()).isPresent()) {
                value = line.value(PartitionKeys.LIMIT, "");
            }
            if (lines.set(line, key, value)) {
                changed.add(key.id());
            }
        }
        if (ValueForm.YES.equals(values.get(PartitionKeys.DEFAULT.id()))) {
            lines.conf().stanzas(SlurmConf.PARTITION).stream()
                    .filter(other -> !other.name().equals(line.name()))
                    .forEach(other -> lines.set(other, PartitionKeys.DEFAULT, ""));
        }
        return changed;
    }

    /** With what Slurm changes along with it, and what stands in for a value that a running controller cannot unset. */
    private Map<String, String> valuesFor(String name) {
        if (asked.verb() == EditAction.Verb.CREATE && name.equalsIgnoreCase("DEFAULT")) {
            throw Fault.badInput("Slurm keeps the name DEFAULT for itself.");
        }
        Map<String, String> values = new HashMap<>(asked.values());
        Entity entity = present.getOrDefault(name, new Entity(name, Map.of()));
        Function<Key, String> wanted = key -> values.getOrDefault(key.id(), entity.value(key));
        for (List<Key> rivals : PartitionKeys.RIVALS) {
            if (rivals.stream().noneMatch(key -> wanted.apply(key).isEmpty())) {
                Key displaced = rivals.stream()
                        .filter(key -> !values.containsKey(key.id()) && key.notation() == Notation.MEGABYTES)
                        .findFirst()
                        .orElseThrow(() -> rivals.getFirst()
                                .refusal("Slurm heeds either this or \""
                                        + rivals.getLast().description().label() + "\"; empty one of them."));
                values.put(displaced.id(), "");
            }
        }
        values.replace(
                PartitionKeys.PREEMPT_MODE.id(), "", Notation.PREEMPTION.read("OFF," + site.setting("PreemptMode")));
        String limit = wanted.apply(PartitionKeys.LIMIT);
        if (!limit.isEmpty() && values.replace(PartitionKeys.DEFAULT_LIMIT.id(), "", limit)) {
            warnings.add(
                    "A running Slurm cannot unset a default time limit. It becomes the time limit, which has the same effect.");
        }
        String usual = wanted.apply(PartitionKeys.DEFAULT_LIMIT);
        if (!limit.isEmpty()
                && !usual.isEmpty()
                && Math.ceilDiv(Long.parseLong(usual), 60) > Math.ceilDiv(Long.parseLong(limit), 60)) {
            if (values.containsKey(PartitionKeys.DEFAULT_LIMIT.id())) {
                throw PartitionKeys.DEFAULT_LIMIT.refusal("It cannot be longer than the time limit.");
            }
            if (values.containsKey(PartitionKeys.LIMIT.id())) {
                values.put(PartitionKeys.DEFAULT_LIMIT.id(), limit);
                warnings.add(
                        "The default time limit is lowered with the time limit, or jobs that ask for none would never start.");
            }
        }
        return values;
    }

    /** Memory per core and per node are one value in Slurm, which the blank one would wipe out. */
    private boolean isDisplaced(Key key) {
        return key.notation() == Notation.MEGABYTES
                && action.value(key).orElse("").isEmpty()
                && PartitionKeys.RIVALS.stream()
                        .filter(rivals -> rivals.contains(key))
                        .flatMap(List::stream)
                        .anyMatch(rival -> !action.value(rival).orElse("").isEmpty()
                                || (!action.value(rival).isPresent()
                                        && present.values().stream()
                                                .anyMatch(
                                                        one -> !one.value(rival).isEmpty())));
    }

    private Optional<String> formerDefault() {
        return before.get(Part.QUEUES).stream()
                .filter(Queue::preferred)
                .map(Queue::name)
                .filter(name -> asked.value(PartitionKeys.DEFAULT).equals(Optional.of(ValueForm.YES))
                        && !asked.items().contains(name))
                .findFirst();
    }
}
