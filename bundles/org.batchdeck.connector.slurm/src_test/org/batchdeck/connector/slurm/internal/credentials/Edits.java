package org.batchdeck.connector.slurm.internal.credentials;

import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.text.Words;

/** Edits of credentials, as someone would type them. */
public final class Edits {
    private Edits() {}

    /** Such as "create account a,b" with "share=2". */
    public static EditAction edit(String what, String... typed) {
        String[] words = what.split(" ", 3);
        Schema schema = Schemas.ALL.stream()
                .filter(one -> one.kind().id().equals(words[1]))
                .findFirst()
                .orElseThrow();
        Map<String, String> values = new HashMap<>();
        for (String one : typed) {
            String[] sides = one.split("=", 2);
            values.put(
                    sides[0],
                    schema.setting(sides[0]).orElseThrow().normal(sides[1], ZonedDateTime.now(ZoneOffset.UTC)));
        }
        return new EditAction(
                schema, Words.choose("verb", words[0], EditAction.Verb.class), List.of(words[2].split(",")), values);
    }
}
