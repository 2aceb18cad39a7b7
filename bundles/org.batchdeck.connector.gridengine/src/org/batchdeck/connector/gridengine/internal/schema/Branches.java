package org.batchdeck.connector.gridengine.internal.schema;

import java.time.ZonedDateTime;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;

/** A setting that is a part of the share tree, such as {@code alice=5,lab=2,lab/bob=1}, in any order. */
record Branches(String name, Description description) implements Setting {
    @Override
    public String normal(String typed, ZonedDateTime now) {
        String text = Setting.super.normal(typed, now).strip();
        Map<String, String> shares = new LinkedHashMap<>();
        for (String item : Stanzas.items(text.isEmpty() ? null : text)) {
            String[] sides = item.split("=", 2);
            if (sides.length < 2
                    || !sides[1].matches("\\d{1,9}")
                    || Stream.of(sides[0].split("/", -1)).anyMatch(part -> !part.matches("\\w[\\w.-]*"))) {
                throw refusal(Words.quote(item) + " is not of the form name=shares.");
            }
            if (shares.put(sides[0], Long.valueOf(sides[1]).toString()) != null) {
                throw refusal("It names " + sides[0] + " twice.");
            }
        }
        for (String path : shares.keySet()) {
            String above = path.substring(0, Math.max(0, path.lastIndexOf('/')));
            if (!above.isEmpty() && !shares.containsKey(above)) {
                throw refusal("It gives no shares to " + above + ", which is above " + path + ".");
            }
        }
        return Stanzas.joined(shares, ",");
    }

    @Override
    public boolean same(String one, String other) {
        return ValueForm.NAMES.same(one, other);
    }
}
