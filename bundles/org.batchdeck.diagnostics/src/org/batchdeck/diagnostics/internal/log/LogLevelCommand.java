package org.batchdeck.diagnostics.internal.log;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.diagnosis.LogLevel;
import org.batchdeck.connector.diagnosis.LogLevels;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code log level}. */
@Component(service = Command.class, property = Command.PATH + "=log level")
@CommandLine.Command(
        description = "Show or set how much is logged. Programs that are running follow within seconds.",
        footer = "%nExample: batchdeck log level commands org.batchdeck.reporting=debug")
public final class LogLevelCommand implements Command {
    private final Home home;

    @Parameters(
            paramLabel = "[PACKAGE=]LEVEL",
            description =
                    "off, error, warning, info, commands, debug or trace. PACKAGE= takes a package's own level back.")
    private List<String> settings = new ArrayList<>();

    @Option(names = "--reset", description = "Start from warning, with no package's own level.")
    private boolean reset;

    @Activate
    public LogLevelCommand(@Reference Home home) {
        this.home = home;
    }

    @Override
    public int run(Invocation invocation) {
        LogLevels levels = (reset ? LogLevels.USUAL : LogLevels.of(home)).with(settings);
        if ((reset || !settings.isEmpty()) && !invocation.dryRun()) {
            levels.save(home);
        }
        List<Field<Map.Entry<String, LogLevel>>> fields = List.of(
                Field.of("package", "Package", Unit.TEXT, Map.Entry::getKey),
                Field.of("level", "Level", Unit.STATE, Map.Entry::getValue));
        invocation.print(Table.of(
                fields,
                Stream.concat(Stream.of(Map.entry("*", levels.level())), levels.packages().entrySet().stream())
                        .toList()));
        return DONE;
    }
}
