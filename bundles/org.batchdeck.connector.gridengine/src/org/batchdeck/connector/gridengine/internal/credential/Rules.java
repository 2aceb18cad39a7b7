package org.batchdeck.connector.gridengine.internal.credential;

import java.time.ZonedDateTime;
import java.util.List;
import java.util.stream.Stream;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;

/** The setting that holds a quota set's rules, one on each line. Their order matters, so they are edited together. */
record Rules() implements Setting {
    private static final String EXAMPLE = "users {*} queues all.q to slots=8";

    @Override
    public String name() {
        return "RULES";
    }

    @Override
    public Description description() {
        return new Description(
                "Limits",
                "Rules",
                ValueForm.TEXT,
                "One on each line, or with ; between them, such as " + EXAMPLE
                        + ". The first that matches a job counts.",
                List.of());
    }

    @Override
    public String normal(String typed, ZonedDateTime now) {
        return QuotaSet.text(Stream.of(Setting.super.normal(typed, now).split("[;\\r\\n]"))
                .filter(line -> !line.isBlank())
                .map(line -> Rule.typed(line)
                        .orElseThrow(
                                () -> refusal(Words.quote(line.strip()) + " is not a rule such as " + EXAMPLE + ".")))
                .toList());
    }

    @Override
    public boolean same(String one, String other) {
        return meaning(one).equals(meaning(other));
    }

    private static List<Object> meaning(String rules) {
        return QuotaSet.rules(rules).stream().map(Rule::meaning).toList();
    }
}
