package org.batchdeck.simulator.internal.life;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.change.NodeVerb;
import org.batchdeck.connector.change.ReservationAction;
import org.batchdeck.connector.change.SchedulerAction;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * What someone told the demo to do. It takes effect after all else that happens in its second.
 *
 * @param time in epoch seconds
 * @param command such as {@code hold}, {@code submit} or {@code create-reservation}
 * @param options as typed, by their names
 * @param ids of jobs, or the names of other things
 */
public record Order(long time, String command, Map<String, String> options, List<String> ids) {
    public static final String SUBMIT = "submit";
    public static final String RERUN = "rerun";
    public static final String CAP = "cap-account";
    /** Empty lifts the cap. */
    public static final String CAP_OPTION = "core-seconds";

    public Order {
        Objects.requireNonNull(command, "it has no command");
        options = Collections.unmodifiableMap(new TreeMap<>(options));
        ids = List.copyOf(ids);
    }

    /**
     * What came of an order.
     *
     * @param made the id of the job or array that it submitted
     * @param refusals sentences, by the id that each is about; one about the whole order has an empty id
     */
    public record Answer(@Nullable String made, Map<String, String> refusals) {}

    public static String command(ReservationAction.Verb verb) {
        return Words.id(verb.name()) + "-reservation";
    }

    public static String command(NodeVerb verb) {
        return Words.id(verb.name()) + "-node";
    }

    public static String command(SchedulerAction.Verb verb) {
        return Words.id(verb.name()) + "-scheduler";
    }

    public static String command(EditAction.Verb verb, Schema schema) {
        return Words.id(verb.name()) + "-" + schema.kind().id();
    }

    /** The name of the option that holds a verb's argument. */
    public static String option(JobVerb verb) {
        return switch (verb) {
            case HOLD -> "as";
            case SIGNAL -> "with";
            case SET_LIMIT -> "seconds";
            case ADD_NODES -> "count";
            case RELEASE_NODES -> "hosts";
            default -> "to";
        };
    }

    String argument(JobVerb verb) {
        return only(option(verb));
    }

    /** The value of the one option that its command takes. */
    String only(String option) {
        options.keySet().forEach(name -> Words.choose("option", name, List.of(option), known -> known));
        return options.getOrDefault(option, "");
    }

    <K extends Enum<K> & Setting> Settings<K> settings(Class<K> type) {
        Map<K, String> typed = new EnumMap<>(type);
        options.forEach((name, value) -> typed.put(Words.choose("option", name, type), value));
        return Settings.typed(typed, Instant.ofEpochSecond(time).atZone(ZoneOffset.UTC));
    }

    /** Its options in their normal form, by the ids of these settings. */
    Map<String, String> values(List<Setting> settings) {
        Map<String, String> values = new TreeMap<>();
        options.forEach((name, value) -> {
            Setting setting = Words.choose("option", name, settings, Setting::id);
            values.put(
                    setting.id(),
                    setting.normal(value, Instant.ofEpochSecond(time).atZone(ZoneOffset.UTC)));
        });
        return values;
    }

    /** What is refused for one id does not stop the others. */
    Answer forEach(Consumer<String> work) {
        if (ids.isEmpty()) {
            throw Fault.badInput("Name what to " + command + ".");
        }
        Map<String, String> refusals = new LinkedHashMap<>();
        for (String id : new LinkedHashSet<>(ids)) {
            try {
                work.accept(id);
            } catch (Fault fault) {
                refusals.put(id, fault.sentence());
            }
        }
        return new Answer(null, refusals);
    }
}
