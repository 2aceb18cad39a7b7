package org.batchdeck.diagnostics.internal.support;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.TableFormat;
import org.batchdeck.connector.diagnosis.Check;
import org.batchdeck.connector.diagnosis.LogEntry;
import org.batchdeck.connector.diagnosis.LogFiles;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.ClusterFiles;
import org.batchdeck.connector.transport.Output;
import org.batchdeck.diagnostics.internal.health.HealthDatasets;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The checks that a cluster has: Batchdeck's own, its machine's, and its driver's. */
@Component(service = Catalog.class)
public final class Catalog {
    private static final List<String> TABLES = List.of(
            "overview",
            "alerts",
            HealthDatasets.FIGURES,
            HealthDatasets.CALLS,
            "nodes",
            "queues",
            "limits",
            "collections");

    private final Home home;
    private final Datasets datasets;
    private final BundleContext context;

    @Activate
    public Catalog(@Reference Home home, @Reference Datasets datasets, BundleContext context) {
        this.home = home;
        this.datasets = datasets;
        this.context = context;
    }

    /** @param names of checks, or of their groups */
    static List<Check> named(List<Check> all, List<String> names) {
        List<String> known = Stream.concat(
                        all.stream().map(Check::group).distinct(), all.stream().map(Check::id))
                .toList();
        List<String> wanted = names.stream()
                .map(name -> Words.choose("check", name, known, id -> id))
                .toList();
        return all.stream()
                .filter(check -> wanted.contains(check.id()) || wanted.contains(check.group()))
                .toList();
    }

    /** It runs none of them. */
    public List<Check> of(Cluster cluster, ZoneId zone) {
        List<Check> checks = new ArrayList<>(List.of(
                own("batchdeck/versions", "Versions", this::versions),
                own("batchdeck/connection", "The connection", () -> JsonFile.textOf(cluster.profile()) + "\n"),
                own(
                        "batchdeck/log",
                        "The log",
                        () -> LogFiles.read(home).stream().map(LogEntry::text).collect(Collectors.joining()))));
        TABLES.stream()
                .flatMap(id -> datasets.find(id).stream())
                .filter(dataset ->
                        cluster.can(Capability.WATCH) || dataset.parts().isEmpty())
                .forEach(dataset -> checks.add(new Check(
                        "tables/" + dataset.id(),
                        capital(dataset.id().replace('-', ' ')),
                        "batchdeck show " + dataset.id(),
                        none -> {
                            Table table = datasets.read(dataset.id(), Request.of(cluster, zone));
                            return new Output(
                                    0,
                                    TableFormat.CSV.text(table, zone),
                                    table.notices().stream()
                                            .map(Notice::sentence)
                                            .collect(Collectors.joining("\n")));
                        })));
        if (cluster.machine().isPresent()) {
            checks.add(Check.of(
                    "machine/system",
                    "System, clock and load",
                    ClusterFiles.script("uname -a; cat /etc/os-release; date -u; uptime; id")));
            checks.add(
                    Check.of("machine/space", "Disks and memory", ClusterFiles.script("df -Pkl; cat /proc/meminfo")));
            cluster.driver().ifPresent(driver -> checks.addAll(driver.checks()));
        }
        return checks;
    }

    public static String capital(String words) {
        return words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
    }

    private static Check own(String id, String title, Supplier<String> text) {
        return new Check(id, title, "Batchdeck", none -> new Output(0, text.get(), ""));
    }

    private String versions() {
        return Stream.concat(
                        Stream.of("java.version", "java.vendor", "os.name", "os.version", "os.arch")
                                .map(key -> key + " " + System.getProperty(key)),
                        Stream.of(context.getBundles())
                                .map(bundle -> bundle.getSymbolicName() + " " + bundle.getVersion())
                                .sorted())
                .collect(Collectors.joining("\n", "", "\n"));
    }
}
