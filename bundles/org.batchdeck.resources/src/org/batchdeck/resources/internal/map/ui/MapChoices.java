package org.batchdeck.resources.internal.map.ui;

import java.util.List;
import org.batchdeck.resources.internal.map.Attribute;
import org.batchdeck.resources.internal.map.Survey;
import org.batchdeck.ui.Memory;

/**
 * What the user has chosen to see. It is remembered.
 *
 * @param core an attribute's id, or empty when it is hidden; so is the rim
 * @param over one of {@link #PERIODS}
 */
record MapChoices(String core, String rim, String over, boolean graph) {
    static final List<String> PERIODS = List.of("1h", "6h", "1d", "7d", "30d");
    static final List<String> CORES = List.of(Survey.STATE, Attribute.LOAD, Attribute.MEAN_LOAD, "");

    static MapChoices recall(Memory memory) {
        String core = memory.get("map.core", Survey.STATE);
        String over = memory.get("map.over", "1d");
        return new MapChoices(
                CORES.contains(core) ? core : Survey.STATE,
                memory.get("map.rim", ""),
                PERIODS.contains(over) ? over : "1d",
                Boolean.parseBoolean(memory.get("map.graph", "")));
    }

    void remember(Memory memory) {
        memory.put("map.core", core);
        memory.put("map.rim", rim);
        memory.put("map.over", over);
        memory.put("map.graph", Boolean.toString(graph));
    }

    MapChoices withCore(String id) {
        return new MapChoices(id, rim, over, graph);
    }

    MapChoices withRim(String id) {
        return new MapChoices(core, id, over, graph);
    }

    MapChoices withPeriod(String length) {
        return new MapChoices(core, rim, length, graph);
    }

    MapChoices withGraph(boolean shown) {
        return new MapChoices(core, rim, over, shown);
    }

    boolean usesPeriod() {
        return core.startsWith("mean-") || rim.startsWith("mean-");
    }
}
