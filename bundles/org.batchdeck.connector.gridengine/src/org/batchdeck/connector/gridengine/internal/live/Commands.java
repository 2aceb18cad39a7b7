package org.batchdeck.connector.gridengine.internal.live;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.gridengine.internal.notation.Element;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.gridengine.internal.notation.Xml;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Transport;

/** Calls Grid Engine's commands so that the user's environment does not reshape their answers. */
public record Commands(Transport transport) {
    public static final Map<String, String> UTC = Map.of("TZ", "UTC0");

    /** For a question that a healthy qmaster answers at once. */
    private static final Duration BRIEF = Duration.ofSeconds(20);
    /** For a list that may have a million rows, or a change to thousands of jobs. */
    private static final Duration LONG = Duration.ofMinutes(2);

    /** Lists give local times with no zone, and the commands may run on another machine. */
    private static final Map<String, String> ENVIRONMENT = Map.of("TZ", "UTC0", "LC_ALL", "C");

    private static final List<String> CLEARED = List.of("SGE_LONG_", "SGE_DEBUG_LEVEL", "MORE_INFO");

    public static Call call(List<String> arguments) {
        return new Call(arguments, ENVIRONMENT, CLEARED, LONG);
    }

    static Call brief(String... arguments) {
        return new Call(List.of(arguments), ENVIRONMENT, CLEARED, BRIEF);
    }

    /** @throws Fault when the qmaster does not answer */
    public void ping() {
        try {
            // The lightest question that a submit host may ask: qconf serves administrative hosts alone.
            text("qrstat");
        } catch (Fault e) {
            throw Fault.failed("Grid Engine's qmaster cannot be reached", e);
        }
    }

    public String text(String... arguments) {
        return transport.text(brief(arguments));
    }

    /** The answer of qconf for one option and each of the names, in one call. */
    public List<Map<String, String>> objects(String option, Collection<String> names) {
        Stream<String> options = names.stream().flatMap(name -> Stream.of(option, name));
        return names.isEmpty()
                ? List.of()
                : Stanzas.parse(text(Stream.concat(Stream.of("qconf"), options).toArray(String[]::new)));
    }

    /** @param roots the tags that the answer's root may have */
    void xml(List<String> arguments, Set<String> roots, Predicate<Element> isRecord, Consumer<Element> records) {
        Element root = transport.read(call(arguments), output -> Xml.read(output, isRecord, records));
        if (roots.stream().noneMatch(root::is)) {
            throw Fault.failed("The answer of " + arguments.getFirst() + " is not the list that was asked for.");
        }
    }

    /** Everyone's jobs in the states that {@code qstat -s} takes. */
    public void jobs(String states, Consumer<Element> rows, String... options) {
        List<String> arguments = new ArrayList<>(List.of("qstat", "-xml", "-u", "*", "-s", states));
        arguments.addAll(List.of(options));
        xml(arguments, Set.of("job_info"), element -> element.is("job_list"), rows);
    }

    /** All the settings in an answer of qconf. */
    public Map<String, String> merged(String... options) {
        Map<String, String> all = new HashMap<>();
        Stanzas.parse(text(Stream.concat(Stream.of("qconf"), Stream.of(options)).toArray(String[]::new)))
                .forEach(all::putAll);
        return all;
    }

    /** One of qconf's lists, to which an empty one is an error. */
    public String listing(String... options) {
        try {
            return text(Stream.concat(Stream.of("qconf"), Stream.of(options)).toArray(String[]::new));
        } catch (Fault e) {
            if (Stream.of(" defined", "No resource quota set found", "No cluster queue", "no sharetree")
                    .anyMatch(e.sentence()::contains)) {
                return "";
            }
            throw e;
        }
    }

    public List<String> names(String option) {
        return listing(option).lines().toList();
    }
}
