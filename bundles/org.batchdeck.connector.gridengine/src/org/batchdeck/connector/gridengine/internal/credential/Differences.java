package org.batchdeck.connector.gridengine.internal.credential;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.batchdeck.connector.gridengine.internal.admin.Qconf;
import org.batchdeck.connector.gridengine.internal.admin.Steps;

/** The commands that carry out one item's {@link Draft}. What several items have in common becomes one command. */
record Differences(String item, Draft draft, Steps steps, Qconf qconf) {
    void plan() {
        draft.objects.forEach((key, was) -> {
            Map<String, String> object = draft.now.get(key.type(), key.name());
            if (!object.isEmpty() && !object.equals(was)) {
                write(key.type(), key.name(), was, object);
            }
        });
        delete();
        draft.places.forEach((place, was) -> {
            if (draft.now.entries(place.list()).contains(place.member()) != was) {
                enrol(place, !was);
            }
        });
    }

    private void write(Type type, String name, Map<String, String> was, Map<String, String> object) {
        if (type == Type.QUOTA) {
            List<String> lines = new ArrayList<>(List.of("{", "name " + name));
            new TreeMap<>(object).forEach((key, value) -> value.lines().forEach(line -> lines.add(key + " " + line)));
            lines.add("}");
            steps.bulk(
                    Steps.Stage.SWITCH,
                    item,
                    qconf.loadingEach(was.isEmpty() ? type.add : "-Mrqs"),
                    Qconf.operand(name, lines));
        } else if (was.isEmpty()) {
            List<String> lines = new ArrayList<>(List.of("name " + name));
            new TreeMap<>(object).forEach((key, value) -> lines.add(key + " " + value));
            if (type == Type.LIST) {
                lines.add("entries " + Directory.NONE);
            }
            steps.bulk(
                    type == Type.LIST ? Steps.Stage.DEFINE : Steps.Stage.CREATE,
                    item,
                    qconf.loadingEach(type.add),
                    Qconf.operand(name, lines));
        } else {
            new TreeMap<>(object).forEach((key, value) -> {
                if (!value.equals(was.get(key))) {
                    steps.attribute(Steps.Stage.OVERRIDE, item, "-rattr", type.word, key, value, name);
                }
            });
        }
    }

    /** A project that something still names stays, and then so must its list and its quota set. */
    private void delete() {
        List<Draft.Key> gone = draft.objects.entrySet().stream()
                .filter(one -> !one.getValue().isEmpty())
                .map(Map.Entry::getKey)
                .filter(key -> !draft.now.has(key.type(), key.name()))
                .toList();
        if (gone.size() > 1 && gone.getFirst().type() == Type.PROJECT) {
            steps.whole(
                    Steps.Stage.DELETE,
                    List.of(item),
                    qconf.inTurn(gone.stream()
                            .flatMap(key -> Stream.of(key.type().delete, key.name()))
                            .toList()));
        } else {
            gone.forEach(key -> steps.entry(Steps.Stage.DELETE, item, List.of("qconf", key.type().delete), key.name()));
        }
    }

    private void enrol(Draft.Place place, boolean in) {
        if (place.list().equals(Directory.MANAGERS) || place.list().equals(Directory.OPERATORS)) {
            // Whoever gives up their own level needs it for the rest.
            steps.entry(
                    in ? Steps.Stage.CHANGE : Steps.Stage.LAST,
                    item,
                    List.of("qconf", (in ? "-a" : "-d") + (place.list().equals(Directory.MANAGERS) ? "m" : "o")),
                    place.member());
        } else if (draft.now.has(Type.LIST, place.list())) {
            steps.entry(
                    in ? Steps.Stage.CHANGE : Steps.Stage.CREATE,
                    item,
                    List.of("qconf", in ? "-au" : "-du"),
                    place.member(),
                    place.list());
        }
    }
}
