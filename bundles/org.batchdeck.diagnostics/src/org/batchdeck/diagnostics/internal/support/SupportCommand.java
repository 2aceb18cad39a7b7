package org.batchdeck.diagnostics.internal.support;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.diagnosis.Check;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code support-bundle}. */
@Component(service = Command.class, property = Command.PATH + "=support-bundle")
@CommandLine.Command(
        description = "Write a zip of the scheduler's state, versions and logs, with secrets removed.",
        footer = "%nExample: batchdeck support-bundle alpha.zip --skip accounting,workload/jobs")
public final class SupportCommand implements Command {
    private final Catalog catalog;

    @Parameters(paramLabel = "FILE", arity = "0..1")
    private @Nullable Path file;

    @Option(names = "--list", description = "List the checks, and run none.")
    private boolean list;

    @Option(names = "--only", paramLabel = "CHECK", split = ",", description = "Checks or groups; by default all.")
    private List<String> only = new ArrayList<>();

    @Option(names = "--skip", paramLabel = "CHECK", split = ",", description = "Checks or groups to leave out.")
    private List<String> skip = new ArrayList<>();

    @Activate
    public SupportCommand(@Reference Catalog catalog) {
        this.catalog = catalog;
    }

    @Override
    public int run(Invocation invocation) {
        Cluster cluster = invocation.cluster();
        List<Check> all = catalog.of(cluster, invocation.zone());
        List<Check> checks = new ArrayList<>(only.isEmpty() ? all : Catalog.named(all, only));
        checks.removeAll(Catalog.named(all, skip));
        if (list || invocation.dryRun()) {
            List<Field<Check>> fields = List.of(
                    Field.of("check", "Check", Unit.TEXT, Check::id),
                    Field.of("title", "Title", Unit.TEXT, Check::title),
                    Field.of("source", "Source", Unit.TEXT, Check::source));
            invocation.print(Table.of(fields, checks));
            return DONE;
        }
        Path zip = file;
        if (zip == null) {
            throw Fault.badInput("Name the file to write, as in \"batchdeck support-bundle alpha.zip\".");
        }
        if (Files.isDirectory(zip)
                || !Files.isDirectory(
                        Objects.requireNonNull(zip.toAbsolutePath().getParent()))) {
            throw Fault.badInput(zip + " is a folder, or in one that does not exist.");
        }
        if (Files.exists(zip) && !invocation.yes()) {
            throw Fault.badInput(zip + " exists already; --yes replaces it.");
        }
        SupportBundle bundle = SupportBundle.gather(cluster, checks, check -> {});
        bundle.write(zip);
        invocation.print(bundle.contents().columns(List.of("check", "result", "size", "secrets-removed", "remark")));
        invocation.say(bundle.summary(zip));
        return DONE;
    }
}
