package org.batchdeck.connector.slurm.internal.credentials;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.batchdeck.connector.edit.Entity.Inherited;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Words;

/**
 * What holds for an association after all that is set above it and on it.
 *
 * @param inherited what it has from above, and does not set itself
 * @param handedDown what those below it get
 * @param qos those that its jobs may have
 */
record Heritage(Map<String, Inherited> inherited, Map<String, Inherited> handedDown, List<Credential.Ref> qos) {
    static final Heritage NONE = new Heritage(Map.of(), Map.of(), List.of());

    /** @param holder such as "account physics" */
    Heritage below(String holder, Map<String, String> own) {
        Map<String, Inherited> from = new HashMap<>(handedDown);
        Map<String, Inherited> down = new HashMap<>(handedDown);
        for (Field field : Fields.OF_ASSOCIATION) {
            if (own.get(field.id()) instanceof String value && field.isInherited()) {
                Inherited above = from.remove(field.id());
                Inherited here = new Inherited(value, holder);
                if (above != null && field.spelling() == Field.Spelling.RESOURCES) {
                    // Each resource is inherited by itself.
                    Map<String, Long> rest = TresList.amounts(above.value());
                    rest.keySet().removeAll(TresList.amounts(value).keySet());
                    if (!rest.isEmpty()) {
                        from.put(field.id(), new Inherited(TresList.spelled(rest), above.from()));
                        rest.putAll(TresList.amounts(value));
                        here = new Inherited(TresList.spelled(rest), holder + " and " + above.from());
                    }
                }
                down.put(field.id(), here);
            }
        }
        for (Setting setting : List.of(CredentialSetting.DEFAULT_QOS, Fields.QOS_LIST)) {
            if (own.get(setting.id()) instanceof String value) {
                from.remove(setting.id());
                down.put(setting.id(), new Inherited(value, holder));
            }
        }
        String list = Fields.QOS_LIST.id();
        Set<String> names =
                new TreeSet<>(down.get(list) instanceof Inherited held ? Words.items(held.value()) : List.of());
        boolean added = names.addAll(Fields.names(own, Fields.QOS_ADDED));
        if (names.removeAll(Fields.names(own, Fields.QOS_REMOVED)) || added) {
            down.put(list, new Inherited(Fields.joined(names), holder));
        }
        return new Heritage(
                Map.copyOf(from),
                Map.copyOf(down),
                names.stream()
                        .map(name -> new Credential.Ref(Credential.QOS, name))
                        .toList());
    }

    /** Empty if nothing is set, on it or above. */
    String value(Setting setting) {
        return handedDown.get(setting.id()) instanceof Inherited held ? held.value() : "";
    }

    /** The QoS of a job that names none. */
    String usualQos() {
        String named = value(CredentialSetting.DEFAULT_QOS);
        return !named.isEmpty() ? named : qos.size() == 1 ? qos.getFirst().name() : "normal";
    }
}
