package org.batchdeck.connector.slurm.internal.credentials;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.setting.Setting;

/**
 * The QoS that holds an account's cap. Its description keeps what the account had before, so that any Batchdeck can lift it.
 *
 * @param earlier the account's own values of {@link #REPLACED}
 */
record CapQos(String account, Map<String, String> earlier) {
    static final List<Setting> REPLACED =
            List.of(Fields.QOS_LIST, Fields.QOS_ADDED, Fields.QOS_REMOVED, CredentialSetting.DEFAULT_QOS);
    private static final String PREFIX = "cap-";
    private static final String MARK = "batchdeck cap; before:";

    static String nameFor(String account) {
        return PREFIX + account;
    }

    /** Empty for any other QoS. */
    static Optional<CapQos> of(String name, Map<String, String> settings) {
        String text = Fields.of(settings, Fields.DESCRIPTION);
        if (!name.startsWith(PREFIX) || !text.startsWith(MARK)) {
            return Optional.empty();
        }
        Map<String, String> earlier = new HashMap<>();
        for (Setting setting : REPLACED) {
            Matcher value = Pattern.compile("; " + setting.id() + "=([^;]+)").matcher(text.replace(MARK, ";"));
            earlier.put(setting.id(), value.find() ? value.group(1) : "");
        }
        return Optional.of(new CapQos(name.substring(PREFIX.length()), earlier));
    }

    String name() {
        return nameFor(account);
    }

    String description() {
        return MARK
                + REPLACED.stream()
                        .filter(setting -> !Fields.of(earlier, setting).isEmpty())
                        .map(setting -> " " + setting.id() + "=" + Fields.of(earlier, setting))
                        .collect(Collectors.joining(";"));
    }

    /** @param settings the account's */
    boolean binds(Map<String, String> settings) {
        return Fields.of(settings, Fields.QOS_LIST).equals(name());
    }
}
