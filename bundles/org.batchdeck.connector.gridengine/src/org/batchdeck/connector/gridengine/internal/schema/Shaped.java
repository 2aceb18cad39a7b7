package org.batchdeck.connector.gridengine.internal.schema;

import java.time.ZonedDateTime;
import java.util.Map;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Words;

/**
 * A line of text in one of Grid Engine's small languages, which the pattern has shown to be safe for qconf.
 *
 * @param what the pattern in words
 */
public record Shaped(Property plain, String pattern, String what) implements Setting {
    @Override
    public String name() {
        return plain.name();
    }

    @Override
    public Description description() {
        return plain.description();
    }

    @Override
    public String normal(String typed, ZonedDateTime now) {
        String text = plain.normal(typed, now).strip();
        if (!text.isEmpty() && !text.matches(pattern)) {
            throw refusal(Words.quote(text) + " is not " + what + ".");
        }
        return text;
    }

    /** Also where one number is written in two ways. */
    @Override
    public boolean same(String one, String other) {
        return meaning(one).equals(meaning(other));
    }

    private Map<String, Object> meaning(String value) {
        return Pairs.meaning("value=" + (value.isEmpty() ? plain.usual() : value));
    }
}
