package org.batchdeck.cli.internal.commands;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.command.RequestOptions;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Health;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Sorting;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.TableFormat;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code batchdeck show}. */
@Component(property = Command.PATH + "=show")
@CommandLine.Command(
        description = "Print a dataset, or list the datasets.",
        footer = "%nExample: batchdeck show jobs --filter 'state:pending cores>64' --sort -priority")
public final class Show implements Command {
    private static final List<Field<Dataset>> CATALOGUE = List.of(
            Field.of("id", "Dataset", Unit.TEXT, Dataset::id),
            Field.of(
                    "parameters",
                    "Parameters",
                    Unit.LIST,
                    dataset -> dataset.parameters().stream().map(Show::describe).toList()),
            Field.of("description", "Description", Unit.TEXT, Dataset::description));

    private final Datasets datasets;

    @Parameters(paramLabel = "DATASET", arity = "0..1")
    private @Nullable String id;

    @Option(names = "--filter", paramLabel = "TEXT", description = "Such as 'user:ana state:pending cores>64'.")
    private String filter = "";

    @Option(names = "--sort", paramLabel = "COLUMN", description = "With a leading dash, largest first.")
    private @Nullable String sort;

    @Option(names = "--columns", paramLabel = "LIST", description = "Column ids, a preset's name, or all.")
    private @Nullable String columns;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "A parameter of the dataset.")
    private Map<String, String> settings = new LinkedHashMap<>();

    @Option(
            names = "--exit-status",
            description =
                    "For monitoring alerts: exit with 0 if all is well, 1 on a warning, 2 if worse, and 3 if that is unknown.")
    private boolean exitStatus;

    @Mixin
    private RequestOptions period = new RequestOptions();

    @Activate
    public Show(@Reference Datasets datasets) {
        this.datasets = datasets;
    }

    @Override
    public int run(Invocation invocation) {
        if (!exitStatus) {
            print(read(invocation), invocation);
            return DONE;
        }
        try {
            Table table = read(invocation);
            Health health = Optional.ofNullable(id)
                    .flatMap(known -> datasets.get(known).health(table))
                    .orElseThrow(() -> Fault.badInput("Only a dataset of alerts has an exit status."));
            print(table, invocation);
            return health.ordinal();
        } catch (RuntimeException e) {
            // Its usual status would be read as a warning, or worse.
            invocation.say(Fault.of(e).sentence());
            return Health.UNKNOWN.ordinal();
        }
    }

    private Table read(Invocation invocation) {
        Table table = id == null
                ? Table.of(CATALOGUE, datasets.all())
                : datasets.read(id, period.request(invocation, settings).filtered(filter));
        table = Filter.apply(filter, table, invocation.zone());
        if (sort != null) {
            table = Sorting.parse(sort).apply(table);
        }
        return table;
    }

    private void print(Table table, Invocation invocation) {
        invocation.print(
                chosenColumns(table, id == null ? List.of() : datasets.get(id).presets(), invocation.format()));
    }

    @Override
    public boolean showsThePast() {
        return true;
    }

    /** Programs get every column unless they choose; people get the first preset. */
    private Table chosenColumns(Table table, List<Preset> presets, TableFormat format) {
        String wanted = columns;
        Optional<Preset> preset = presets.stream()
                .filter(candidate -> wanted == null
                        ? format == TableFormat.TABLE
                        : candidate.name().equalsIgnoreCase(wanted))
                .findFirst();
        if (preset.isPresent()) {
            return table.columns(preset.get().columnsOf(table));
        }
        return wanted == null || wanted.equalsIgnoreCase("all") ? table : table.columns(Words.items(wanted));
    }

    private static String describe(Parameter parameter) {
        return parameter.id() + "="
                + (parameter.choices().isEmpty() ? parameter.fallback() : String.join("|", parameter.choices()));
    }
}
