package org.batchdeck.connector.gridengine.internal.credential;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.gridengine.internal.live.Commands;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;

/**
 * One type of object, fetched in as few calls as a command line allows. qconf has no way to show them all, and sends the
 * qmaster a request for each name.
 *
 * @param list the option that gives their names
 * @param show the option that gives the objects
 * @param joined whether that takes many names at once
 */
record Listing(Commands commands, String list, String show, boolean joined) {
    /** Keeps a command below the 128 KiB that it may have over SSH. */
    private static final int MOST_CHARACTERS = 80_000;

    List<String> names() {
        return commands.names(list);
    }

    /** Without those deleted since they were listed, as Grid Engine does to automatic user records at any time. */
    List<Map<String, String>> objects(List<String> names) {
        List<Map<String, String>> objects = new ArrayList<>();
        int characters = 0;
        int from = 0;
        for (int at = 0; at < names.size(); at++) {
            characters += names.get(at).length() + (joined ? 1 : show.length() + 6);
            if (characters >= MOST_CHARACTERS || at == names.size() - 1) {
                objects.addAll(some(names.subList(from, at + 1)));
                from = at + 1;
                characters = 0;
            }
        }
        return objects;
    }

    private List<Map<String, String>> some(List<String> names) {
        List<String> words = new ArrayList<>(List.of("qconf"));
        (joined ? List.of(String.join(",", names)) : names).forEach(operand -> words.addAll(List.of(show, operand)));
        StringWriter answer = new StringWriter();
        try {
            commands.transport().read(Commands.call(words), output -> output.transferTo(answer));
            return Stanzas.parse(answer.toString());
        } catch (Fault fault) {
            // qconf goes on after a name that it does not know.
            List<Map<String, String>> objects = Stanzas.parse(answer.toString());
            Set<String> missing = new HashSet<>(names);
            objects.forEach(object -> missing.remove(object.get("name")));
            if (missing.isEmpty()
                    || !fault.sentence().matches("(?s).*(is not known as a|does not exist).*")
                    || names().stream().anyMatch(missing::contains)) {
                throw fault;
            }
            return objects;
        }
    }
}
