package org.batchdeck.connector.slurm.internal.credentials;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;

/**
 * What follows "set" for an edit's values.
 *
 * @param first must be set by a command of their own before, as Slurm would merge the rest into what is there
 */
record Options(List<String> first, List<String> rest) {
    private static final List<Setting> QOS_LISTS = List.of(Fields.QOS_LIST, Fields.QOS_ADDED, Fields.QOS_REMOVED);

    /** With the values that Slurm changes along with these, so that they are read back and undone too. */
    static Map<String, String> completed(Map<String, String> asked) {
        Map<String, String> values = new HashMap<>(asked);
        if (Fields.of(asked, Fields.PARENTS_SHARE).equals(ValueForm.YES)) {
            if (!Fields.of(asked, Fields.SHARE).isEmpty()) {
                throw Fields.SHARE.refusal("It has either shares or those of its parent.");
            }
            values.put(Fields.SHARE.id(), "");
        } else if (asked.get(Fields.SHARE.id()) instanceof String share) {
            values.put(Fields.SHARE.id(), share.isEmpty() ? "1" : share);
            values.put(Fields.PARENTS_SHARE.id(), "");
        }
        if (!Fields.of(asked, Fields.QOS_LIST).isEmpty()) {
            values.putIfAbsent(Fields.QOS_ADDED.id(), "");
            values.putIfAbsent(Fields.QOS_REMOVED.id(), "");
        }
        values.replace(CredentialSetting.PARENT.id(), "", Accounting.ROOT);
        return values;
    }

    /** @param account the association's own, or a new account's parent */
    static Options ofAssociation(Draft draft, String account, Map<String, String> old, Map<String, String> values) {
        List<String> first = new ArrayList<>();
        List<String> rest = plain(draft, Fields.OF_ASSOCIATION, old, values);
        Map<String, String> next = Roster.merged(old, values);
        if (Fields.of(values, Fields.PARENTS_SHARE).equals(ValueForm.YES)) {
            rest.add("Fairshare=parent");
        } else if (values.containsKey(Fields.SHARE.id()) || values.containsKey(Fields.PARENTS_SHARE.id())) {
            rest.add("Fairshare="
                    + Field.of(Fields.SHARE, "", Field.Spelling.NUMBER)
                            .written(next.getOrDefault(Fields.SHARE.id(), "1"), ""));
        }
        CapQos.REPLACED.forEach(setting -> Fields.names(values, setting).forEach(name -> requireQos(draft, name)));
        if (QOS_LISTS.stream().anyMatch(list -> values.containsKey(list.id()))) {
            List<String> changes = changes(next);
            Refusal.when(
                    !changes.isEmpty() && next.containsKey(Fields.QOS_LIST.id()),
                    "It has either a list of QoS, or adds to and withholds from the inherited one.");
            Refusal.when(
                    !Collections.disjoint(Fields.names(next, Fields.QOS_ADDED), Fields.names(next, Fields.QOS_REMOVED)),
                    "A QoS cannot be both added and withheld.");
            if (!changes.isEmpty() && (old.containsKey(Fields.QOS_LIST.id()) || !changes.containsAll(changes(old)))) {
                first.addAll(List.of("QOS=", "DefaultQOS=-1"));
            }
            rest.add("QOS=" + (changes.isEmpty() ? Fields.of(next, Fields.QOS_LIST) : String.join(",", changes)));
        }
        if (values.containsKey(CredentialSetting.DEFAULT_QOS.id()) || !first.isEmpty()) {
            rest.add("DefaultQOS=" + next.getOrDefault(CredentialSetting.DEFAULT_QOS.id(), "-1"));
        }
        if (CapQos.REPLACED.stream()
                .anyMatch(setting -> !setting.same(Fields.of(old, setting), Fields.of(next, setting)))) {
            draft.roster.lineage(account).stream()
                    .filter(name -> draft.roster.cap(name).isPresent())
                    .forEach(name -> draft.warnOf("Jobs in any other QoS escape the cap of", name));
        }
        return new Options(first, rest);
    }

    static Options ofQos(Draft draft, Map<String, String> old, Map<String, String> values, boolean exists) {
        Fields.names(values, Fields.PREEMPTS).forEach(name -> requireQos(draft, name));
        List<String> first = new ArrayList<>();
        List<String> rest = plain(draft, Fields.OF_QOS, old, values);
        rest.addAll(texts(values));
        if (values.get(Fields.PREEMPT_MODE.id()) instanceof String mode) {
            rest.add("PreemptMode=" + (mode.isEmpty() ? "cluster" : mode));
        }
        if (values.containsKey(Fields.FLAGS.id())) {
            // Flags of later releases are not known here, and stay as they are.
            List<String> wanted = Fields.names(values, Fields.FLAGS);
            flags(
                            "Flags-",
                            Fields.names(old, Fields.FLAGS).stream()
                                    .filter(flag -> !wanted.contains(flag))
                                    .toList())
                    .ifPresent(first::add);
            flags(exists ? "Flags+" : "Flags", wanted).ifPresent(rest::add);
        }
        return new Options(first, rest);
    }

    static List<String> texts(Map<String, String> values) {
        return Stream.of(Fields.DESCRIPTION, Fields.ORGANIZATION)
                .filter(text -> values.containsKey(text.id()))
                .map(text -> text.description().label() + "=" + Names.text(text, Fields.of(values, text)))
                .toList();
    }

    /** For something that exists. */
    void set(Draft draft, Script.Phase phase, String entity, String name, List<String> where, String item) {
        draft.script.modify(Script.Phase.CLEAR, entity, name, where, first, item);
        draft.script.modify(phase, entity, name, where, rest, item);
    }

    /** For something that is made. */
    List<String> after(List<String> opening) {
        return Stream.concat(opening.stream(), rest.stream()).toList();
    }

    private static List<String> plain(
            Draft draft, List<Field> fields, Map<String, String> old, Map<String, String> values) {
        Map<String, String> options = new LinkedHashMap<>();
        for (Field field : fields) {
            if (values.get(field.id()) instanceof String value) {
                for (String resource : field.resources(value)) {
                    Refusal.when(
                            !Words.items(draft.slurm.setting("AccountingStorageTRES"))
                                    .contains(resource),
                            "Slurm does not count " + resource + "; AccountingStorageTRES must list it.");
                }
                String written = field.written(value, old.getOrDefault(field.id(), ""));
                if (!written.isEmpty() || field.spelling() != Field.Spelling.RESOURCES) {
                    options.merge(field.option(), written, (one, other) -> one + "," + other);
                }
                if (field.measure() != null && !value.isEmpty() && draft.slurm.unenforced() instanceof String why) {
                    draft.warn(why);
                }
                if (field.option().matches("GrpTRESMins|GrpWall")
                        && !value.isEmpty()
                        && !draft.slurm.enforces("safe")) {
                    draft.warn(
                            "Slurm kills running jobs when a limit on usage is reached, as AccountingStorageEnforce lacks \"safe\".");
                }
            }
        }
        return options.entrySet().stream()
                .map(option -> option.getKey() + "=" + option.getValue())
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static List<String> changes(Map<String, String> values) {
        return Stream.concat(
                        Fields.names(values, Fields.QOS_ADDED).stream().map(name -> "+" + name),
                        Fields.names(values, Fields.QOS_REMOVED).stream().map(name -> "-" + name))
                .toList();
    }

    private static Optional<String> flags(String option, List<String> flags) {
        return flags.isEmpty()
                ? Optional.empty()
                : Optional.of(option + "="
                        + flags.stream().map(Fields.FLAG_WORDS::get).collect(Collectors.joining(",")));
    }

    private static void requireQos(Draft draft, String name) {
        Refusal.when(!draft.roster.qos.containsKey(Names.safe(name)), "There is no QoS " + name + ".");
    }
}
