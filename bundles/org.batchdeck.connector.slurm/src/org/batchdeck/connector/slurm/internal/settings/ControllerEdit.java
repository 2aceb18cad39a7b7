package org.batchdeck.connector.slurm.internal.settings;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;

/** Changes cluster-wide settings. Only the log's level and flags can do without the file. */
record ControllerEdit(List<Key> all, Site site, EditAction action, Snapshot before) implements Edit {
    @Override
    public Set<Key.Route> routes() {
        return keys().stream().map(this::route).collect(Collectors.toSet());
    }

    private Key.Route route(Key key) {
        boolean inForce =
                action.entitiesIn(before).values().stream().allMatch(entity -> key.same(value(key), entity.value(key)));
        return inForce && keys().stream().anyMatch(Key::needsRestart) && key.route() != Key.Route.LIVE
                ? Key.Route.FILE
                : key.route();
    }

    @Override
    public List<String> warnings() {
        return keys().stream()
                .filter(key -> route(key) == Key.Route.RESTART)
                .map(key -> key.word() + " takes effect only when slurmctld is restarted, which Batchdeck cannot do.")
                .distinct()
                .toList();
    }

    @Override
    public List<Plan.Step> commands() {
        for (Key key : keys()) {
            if (!ConfLine.holds(key.write(value(key)))) {
                throw key.refusal("slurm.conf cannot hold a double quote, a backslash or #.");
            }
            if (key.description().form() == ValueForm.PATH
                    && !value(key).isEmpty()
                    && !value(key).startsWith("/")) {
                throw key.refusal("Give its whole path.");
            }
        }
        List<Plan.Step> steps = new ArrayList<>();
        action.value(ControllerKeys.LOG_LEVEL)
                .ifPresent(level -> steps.add(
                        site.scontrol(action.items(), List.of("setdebug", ControllerKeys.LOG_LEVEL.write(level)))));
        action.value(ControllerKeys.LOG_FLAGS).map(Words::items).ifPresent(wanted -> {
            List<String> present =
                    Words.items(before.get(Part.CONTROL).settings().getOrDefault(ControllerKeys.LOG_FLAGS.id(), ""));
            List<String> words = new ArrayList<>(List.of("setdebugflags"));
            wanted.stream().filter(flag -> !present.contains(flag)).forEach(flag -> words.add("+" + flag));
            present.stream().filter(flag -> !wanted.contains(flag)).forEach(flag -> words.add("-" + flag));
            if (words.size() > 1) {
                steps.add(site.scontrol(action.items(), words));
            }
        });
        return steps;
    }

    @Override
    public Map<String, Set<String>> file(SlurmConf conf) {
        Set<String> lacking = new HashSet<>();
        // Each word is set once, so that a line which is empty in between keeps its place.
        Map<String, String> texts = new LinkedHashMap<>();
        for (Key key : keys()) {
            String text = texts.getOrDefault(key.word(), conf.global(key.word()));
            if (!key.same(value(key), key.read(text))) {
                texts.put(key.word(), key.within(text, value(key)));
                lacking.add(key.id());
            }
        }
        texts.forEach(conf::setGlobal);
        return Map.of(action.items().getFirst(), lacking);
    }

    private List<Key> keys() {
        return Key.touched(all, action);
    }

    private String value(Key key) {
        return action.value(key).orElse("");
    }
}
