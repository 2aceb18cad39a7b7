package org.batchdeck.statistics.internal;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.history.QosTargets;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.NaturalOrder;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code batchdeck qos-target}. */
@Component(property = Command.PATH + "=qos-target")
@CommandLine.Command(
        description = "List or set the wait or expansion factor that each QoS should keep to.",
        footer = "%nExample: batchdeck qos-target high --wait 30m")
public final class QosTargetCommand implements Command {

    private static final List<Field<Map.Entry<String, QosTargets.Target>>> FIELDS = List.of(
            Field.of("qos", "QoS", Unit.TEXT, entry -> entry.getKey()),
            Field.of("wait", "Wait", Unit.SECONDS, entry -> entry.getValue().waitSeconds()),
            Field.of(
                    "expansion-factor",
                    "Expansion factor",
                    Unit.NUMBER,
                    entry -> entry.getValue().expansionFactor()));

    private final Documents documents;

    @Parameters(arity = "0..1", paramLabel = "QOS", description = "Without it, the targets are listed.")
    private @Nullable String qos;

    @Option(names = "--wait", paramLabel = "DURATION", description = "The longest wait, such as 30m.")
    private @Nullable String wait;

    @Option(names = "--expansion-factor", paramLabel = "NUMBER", description = "The largest (wait + run) / run.")
    private @Nullable Double expansionFactor;

    @Option(names = "--remove", description = "Take its target away.")
    private boolean remove;

    @Activate
    public QosTargetCommand(@Reference Documents documents) {
        this.documents = documents;
    }

    @Override
    public int run(Invocation invocation) {
        Document<QosTargets> document =
                QosTargets.of(documents, invocation.cluster().name());
        UnaryOperator<QosTargets> edit = edit();
        QosTargets targets = edit.apply(document.read());
        if (qos != null && invocation.dryRun()) {
            invocation.say("Would leave these targets.");
        } else if (qos != null) {
            document.change(edit);
        }
        invocation.print(Table.of(
                FIELDS,
                targets.targets().entrySet().stream()
                        .sorted(Map.Entry.comparingByKey(NaturalOrder::compare))
                        .toList()));
        return DONE;
    }

    private UnaryOperator<QosTargets> edit() {
        String name = qos;
        int given = (wait == null ? 0 : 1) + (expansionFactor == null ? 0 : 1) + (remove ? 1 : 0);
        if (name == null && given == 0) {
            return UnaryOperator.identity();
        }
        if (name == null || name.isBlank() || given != 1) {
            throw Fault.badInput("Name a QoS, and give one of --wait, --expansion-factor and --remove.");
        }
        if (remove) {
            return targets -> targets.without(name);
        }
        QosTargets.Target target = new QosTargets.Target(wait == null ? null : Durations.parse(wait), expansionFactor);
        return targets -> targets.with(name, target);
    }
}
