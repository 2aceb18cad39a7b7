package org.batchdeck.connector.slurm.internal.credentials;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.batchdeck.connector.edit.EditAction.Verb;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.slurm.internal.credentials.Reversible.Stage;
import org.batchdeck.connector.slurm.internal.credentials.Script.Phase;
import org.batchdeck.connector.text.Words;

/** Plans the edits of a QoS. */
record QosEdits(Draft draft) {
    private static final String QOS = "qos";
    static final List<Setting> LISTS = List.of(Fields.QOS_LIST, Fields.QOS_ADDED, Fields.QOS_REMOVED, Fields.PREEMPTS);

    /** Makes it unless it exists, or will by then. */
    void edit(String name, Map<String, String> values, String item) {
        edit(name, values, item, Phase.SET);
    }

    void edit(String name, Map<String, String> values, String item, Phase phase) {
        boolean exists = draft.roster.qos.containsKey(name);
        Map<String, String> old = draft.roster.qos.getOrDefault(name, Map.of());
        Options options = Options.ofQos(draft, old, values, exists);
        if (exists) {
            draft.warnIfShared();
            if (values.containsKey(Fields.DESCRIPTION.id())) {
                draft.warnIfUnwritable(name, old);
            }
            options.set(draft, phase, QOS, name, List.of(), item);
        } else {
            draft.script.add(Phase.ADD_QOS, QOS, Names.fresh(name), options.rest(), item);
        }
        draft.roster.qos.put(name, Roster.merged(old, values));
    }

    /** @param all that the action deletes */
    void delete(String name, List<String> all) {
        Roster roster = draft.roster;
        List<String> defaulting = new ArrayList<>();
        eachHolder((schema, holder, values) -> {
            if (name.equals(values.get(CredentialSetting.DEFAULT_QOS.id()))) {
                defaulting.add(holder);
            }
        });
        Collections.sort(defaulting);
        Refusal.when(
                !defaulting.isEmpty(), "It is the default QoS of " + Words.some(defaulting) + "; change that first.");
        List<String> partitions = draft.lookups.partitionsWith("QoS", name);
        Refusal.when(
                !partitions.isEmpty(),
                "It is the QoS of partition " + Words.some(partitions)
                        + ", and the controller would not start without it.");
        draft.warnIfShared();
        draft.warn(Draft.USAGE_LOST);
        draft.script.delete(Phase.REMOVE, QOS, name, List.of(), name);
        Map<String, String> old = roster.qos.getOrDefault(name, Map.of());
        Map<String, String> values = Reversible.writable(old);
        draft.warnIfUnwritable(name, old);
        if (values.remove(Fields.PREEMPTS.id()) instanceof String names) {
            draft.back(name, Stage.RECORDS, Schemas.QOS, Verb.CREATE, name, Map.of(Fields.PREEMPTS.id(), names));
        }
        draft.back(name, Stage.HOLDERS, Schemas.QOS, Verb.CREATE, name, values);
        eachHolder((schema, holder, settings) -> LISTS.stream()
                .filter(list -> settings.containsKey(list.id())
                        && Fields.names(settings, list).contains(name)
                        && !(list.equals(Fields.PREEMPTS) && all.contains(holder)))
                .forEach(list -> {
                    draft.back(
                            name,
                            Stage.RECORDS,
                            schema,
                            Verb.MODIFY,
                            holder,
                            Map.of(list.id(), Fields.of(settings, list)));
                    if (list.equals(Fields.QOS_LIST) && all.containsAll(Fields.names(settings, list))) {
                        draft.warnOf("Left with no QoS of their own, these get those of their parent", holder);
                    }
                }));
        roster.qos.remove(name);
    }

    /**
     * Takes those that are deleted out of every list first. Slurm 22.05 would join the numbers on either side of one, so that
     * a list of 2, 3 and 1 became QoS 21.
     *
     * @param asked that the action deletes, of which some may have been refused
     */
    void unlist(List<String> asked, Memberships memberships) {
        Roster roster = draft.roster;
        List<String> gone =
                asked.stream().filter(name -> !roster.qos.containsKey(name)).toList();
        eachHolder((schema, holder, settings) -> {
            Map<String, String> values = new HashMap<>();
            List<String> named = new ArrayList<>();
            for (Setting list : LISTS) {
                List<String> names = Fields.names(settings, list);
                if (named.addAll(names.stream().filter(gone::contains).toList())) {
                    values.put(
                            list.id(),
                            names.stream().filter(name -> !gone.contains(name)).collect(Collectors.joining(",")));
                }
            }
            if (named.isEmpty()) {
                return;
            }
            String item = named.getFirst();
            if (schema.equals(Schemas.QOS)) {
                edit(holder, values, item);
            } else if (schema.equals(Schemas.ASSOCIATION)) {
                memberships.edit(holder, values, item);
            } else {
                Options.ofAssociation(draft, holder, settings, values)
                        .set(draft, Phase.SET, "account", holder, List.of(draft.here()), item);
                roster.accounts.put(holder, Roster.merged(settings, values));
            }
        });
        if (!gone.isEmpty() && draft.lookups.shared()) {
            draft.warn("Take it out of the other clusters' lists of QoS first, or Slurm may garble those.");
        }
    }

    private interface Visitor {
        void visit(Schema schema, String name, Map<String, String> settings);
    }

    private void eachHolder(Visitor visitor) {
        draft.roster.accounts.forEach((name, settings) -> visitor.visit(Schemas.ACCOUNT, name, settings));
        draft.roster.associations.forEach((one, settings) -> visitor.visit(Schemas.ASSOCIATION, one.name(), settings));
        draft.roster.qos.forEach((name, settings) -> visitor.visit(Schemas.QOS, name, settings));
    }
}
