package org.batchdeck.connector.gridengine.internal.schema;

import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Words;

/** A setting that is a list such as {@code gpu=2,scratch=1.5G}, whose order and way of writing numbers do not matter. */
public record Pairs(String name, Description description) implements Setting {
    private static final String PAIR = "[A-Za-z_][\\w.-]*=[\\w.:/+*@-]+";

    @Override
    public String normal(String typed, ZonedDateTime now) {
        String text = Setting.super.normal(typed, now).strip();
        List<String> items = Stanzas.items(text.isEmpty() ? null : text);
        for (String item : items) {
            if (!item.matches(PAIR)) {
                throw refusal(Words.quote(item) + " is not of the form name=value.");
            }
        }
        return String.join(",", items);
    }

    @Override
    public boolean same(String one, String other) {
        return meaning(one).equals(meaning(other));
    }

    /** Equal for two lists that mean the same. */
    public static Map<String, Object> meaning(String list) {
        Map<String, Object> meaning = new HashMap<>();
        Stanzas.pairs(list.isEmpty() ? null : list).forEach((name, value) -> {
            Number number = value.contains(":") ? (Number) Amounts.seconds(value) : Amounts.number(value);
            meaning.put(
                    name,
                    number != null
                            ? (Object) number.doubleValue()
                            : value.matches("(?i)true|false") ? value.toLowerCase(Locale.ROOT) : value);
        });
        return meaning;
    }
}
