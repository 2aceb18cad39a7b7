package org.batchdeck.connector.edit;

import java.util.Map;
import org.batchdeck.connector.setting.Setting;

/**
 * One thing with settings, such as a node or an account.
 *
 * @param values those that are set on it, each in its setting's form, by their ids
 * @param inherited those that it has from elsewhere
 */
public record Entity(String name, Map<String, String> values, Map<String, Inherited> inherited) {
    /** @param from such as "account physics" */
    public record Inherited(String value, String from) {}

    public Entity(String name, Map<String, String> values) {
        this(name, values, Map.of());
    }

    /** Empty when it is not set here. */
    public String value(Setting setting) {
        return values.getOrDefault(setting.id(), "");
    }
}
