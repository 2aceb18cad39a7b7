package org.batchdeck.organization.internal.enrol;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Words;

/** The credentials that exist. A driver lets an action name what an earlier one might create, so misspellings are caught here. */
record Known(Set<Ref> refs) {
    private static final Map<String, String> KINDS = Map.of(
            CredentialSetting.PARENT.id(),
            Credential.ACCOUNT,
            CredentialSetting.ACCOUNT_LIST.id(),
            Credential.ACCOUNT,
            CredentialSetting.DEFAULT_ACCOUNT.id(),
            Credential.ACCOUNT,
            CredentialSetting.QOS_LIST.id(),
            Credential.QOS,
            CredentialSetting.DEFAULT_QOS.id(),
            Credential.QOS);

    static Known in(Snapshot snapshot) {
        return new Known(
                snapshot.get(Part.CREDENTIALS).stream().map(Credential::ref).collect(Collectors.toSet()));
    }

    /** @throws Fault as bad input, when the value names an account or a QoS that does not exist */
    void require(Setting setting, String value) {
        if (KINDS.get(setting.id()) instanceof String kind) {
            List<String> missing = Words.items(value).stream()
                    .filter(name -> !refs.contains(new Ref(kind, name)))
                    .toList();
            if (!missing.isEmpty()) {
                throw Fault.badInput(
                        "There is no " + kind.replace(Credential.QOS, "QoS") + " " + Words.some(missing) + ".");
            }
        }
    }
}
