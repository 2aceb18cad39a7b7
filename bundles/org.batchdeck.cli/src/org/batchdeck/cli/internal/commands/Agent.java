package org.batchdeck.cli.internal.commands;

import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.CompletableFuture;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.cluster.Role;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.task.Rounds;
import org.batchdeck.connector.task.Tasks;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.launch.Framework;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** {@code batchdeck agent}. */
@Component(property = Command.PATH + "=agent")
@CommandLine.Command(
        description =
                "Collect history and run the other periodic tasks, until stopped. By default for every real cluster.",
        footer = "%nExample: batchdeck agent --once --cluster alpha")
public final class Agent implements Command {
    private static final Duration LAST_WORDS = Duration.ofSeconds(20);

    private final BundleContext context;
    private final Clusters clusters;
    private final Tasks tasks;

    @Option(names = "--once", description = "Run each task once and end, as from cron.")
    private boolean once;

    @Activate
    public Agent(BundleContext context, @Reference Clusters clusters, @Reference Tasks tasks) {
        this.context = context;
        this.clusters = clusters;
        this.tasks = tasks;
    }

    @Override
    public int run(Invocation invocation) {
        clusters.actAs(Role.AGENT);
        Tasks.Log log = (cluster, sentence) -> invocation.say(DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                        ZonedDateTime.now(invocation.zone()).truncatedTo(ChronoUnit.SECONDS))
                + " " + (cluster.isEmpty() ? "" : cluster + " ") + sentence);
        Roster roster = new Roster(clusters, invocation.clusterNames(), once || invocation.dryRun(), log);
        if (roster.names().isEmpty()) {
            invocation.say("There is no cluster but the demo; add one with \"cluster add\".");
        }
        if (invocation.dryRun()) {
            roster.get().forEach(cluster -> invocation.say("Would run the tasks of " + cluster.name() + "."));
            return DONE;
        }
        if (once) {
            boolean well = true;
            for (Cluster cluster : roster.get()) {
                well &= tasks.once(cluster, log);
            }
            return well && roster.isWhole() ? DONE : FAILED;
        }
        CompletableFuture<Boolean> stop = new CompletableFuture<>();
        Framework framework =
                context.getBundle(Constants.SYSTEM_BUNDLE_LOCATION).adapt(Framework.class);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> end(stop, framework)));
        log.event("", "The agent has started.");
        Rounds rounds = tasks.keepRunning(Role.AGENT, roster, log);
        stop.join();
        rounds.close();
        log.event("", "The agent has stopped.");
        return DONE;
    }

    /** A signal is how an agent is meant to end, so it logs out as any command does, and its status is not a failure's. */
    private static void end(CompletableFuture<Boolean> stop, Framework framework) {
        stop.complete(true);
        try {
            framework.waitForStop(LAST_WORDS.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        Runtime.getRuntime().halt(DONE);
    }
}
