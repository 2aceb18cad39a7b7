package org.batchdeck.resources.internal.source;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.command.SettingOptions;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.source.Source;
import org.batchdeck.connector.source.SourceList;
import org.batchdeck.connector.source.Sources;
import org.batchdeck.connector.source.SourcesDataset;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code batchdeck source}. Like the profile, sources belong to the connection and change nothing on the cluster. */
public final class SourceCommands {
    private SourceCommands() {}

    private static Sources sourcesOf(Cluster cluster) {
        Sources.whyNone(cluster).ifPresent(why -> {
            throw Fault.badInput(why);
        });
        return cluster.sources();
    }

    /** Has an option for each setting of each installed kind, and tries the source before saving it. */
    abstract static class Saving implements Command {
        private final Clusters clusters;
        private final SettingOptions<Setting> options = new SettingOptions<>();

        @Parameters(paramLabel = "NAME")
        String name = "";

        @Option(names = "--no-test", description = "Save it without asking it first.")
        private boolean untested;

        Saving(Clusters clusters) {
            this.clusters = clusters;
        }

        @CommandLine.Spec
        void describe(CommandLine.Model.CommandSpec command) {
            Map<String, Setting> byId = new LinkedHashMap<>();
            clusters.sourceKinds()
                    .forEach(kind -> kind.settings().forEach(setting -> byId.putIfAbsent(setting.id(), setting)));
            options.addTo(command, byId.values());
        }

        /** @param old null for a new one */
        int save(Invocation invocation, @Nullable Source old, Source start) {
            Sources sources = sourcesOf(invocation.cluster());
            Map<String, String> typed = new HashMap<>();
            options.typed().forEach((setting, text) -> typed.put(setting.id(), text));
            if (old != null && typed.isEmpty()) {
                throw Fault.badInput("Name something to change.");
            }
            Source wanted = sources.list().with(start, typed);
            sources.list().admit(old, wanted);
            String what =
                    " source " + wanted.name() + " of " + invocation.cluster().name() + ".";
            if (invocation.dryRun()) {
                invocation.say("Would save" + what);
                return DONE;
            }
            if (!untested) {
                try {
                    sources.ask(wanted).messages().forEach(invocation::say);
                } catch (Fault fault) {
                    throw Fault.failed(fault.sentence() + " Nothing was saved; --no-test saves it anyway.");
                }
            }
            sources.list().replace(old, wanted);
            invocation.say("Saved" + what);
            return DONE;
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=source add")
    @CommandLine.Command(description = "Read a licence server, Prometheus or the like beside the scheduler.")
    public static final class Add extends Saving {
        @Option(names = "--type", paramLabel = "TYPE", required = true, description = "Such as flexlm or prometheus.")
        private String type = "";

        @Activate
        public Add(@Reference Clusters clusters) {
            super(clusters);
        }

        @Override
        public int run(Invocation invocation) {
            return save(invocation, null, new Source(name, type, Map.of()));
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=source edit")
    @CommandLine.Command(description = "Change a source's settings. An empty value unsets one.")
    public static final class Edit extends Saving {
        @Activate
        public Edit(@Reference Clusters clusters) {
            super(clusters);
        }

        @Override
        public int run(Invocation invocation) {
            Source old = sourcesOf(invocation.cluster()).list().get(name);
            return save(invocation, old, old);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=source remove")
    @CommandLine.Command(description = "Stop reading a source. What was recorded of it stays.")
    public static final class Remove implements Command {
        @Parameters(paramLabel = "NAME")
        private String name = "";

        @Override
        public int run(Invocation invocation) {
            SourceList list = sourcesOf(invocation.cluster()).list();
            Source old = list.get(name);
            if (!invocation.dryRun()) {
                list.replace(old, null);
            }
            invocation.say((invocation.dryRun() ? "Would remove" : "Removed") + " source " + old.name() + ".");
            return DONE;
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=source list")
    @CommandLine.Command(description = "Ask everything that the connection talks to, and list how it went.")
    public static final class Listing implements Command {
        @Override
        public int run(Invocation invocation) {
            invocation.print(new SourcesDataset()
                    .read(new Request(invocation.clusters(), Period.ALL, invocation.zone(), Map.of())));
            return DONE;
        }
    }
}
