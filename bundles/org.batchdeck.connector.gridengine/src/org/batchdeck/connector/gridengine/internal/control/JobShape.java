package org.batchdeck.connector.gridengine.internal.control;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.batchdeck.connector.gridengine.internal.live.Config;
import org.batchdeck.connector.gridengine.internal.live.Environment;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** A job's cores as slots of a parallel environment, and its amounts for each node as Grid Engine counts them. */
final class JobShape {
    private final Settings<JobSetting> settings;
    private final Config config;
    private final Options options;
    private final int slots;

    /** Null where that depends on what is free. */
    private final @Nullable Integer perHost;

    private JobShape(Settings<JobSetting> settings, Config config, Options options) {
        this.settings = settings;
        this.config = config;
        this.options = options;
        slots = settings.number(JobSetting.CORES)
                .or(() -> settings.number(JobSetting.NODES))
                .orElse(1L)
                .intValue();
        if (slots == 1 && settings.number(JobSetting.NODES).orElse(1L) == 1) {
            perHost = 1;
        } else {
            Environment environment = environment();
            options.add("-pe", environment.name(), Integer.toString(slots));
            perHost = environment.perHost(slots);
        }
    }

    static void addTo(Options options, Settings<JobSetting> settings, Config config) {
        JobShape shape = new JobShape(settings, config, options);
        shape.request(JobSetting.MEMORY, config.complexes().memory());
        shape.request(JobSetting.SWAP, "swap_free");
        shape.request(JobSetting.GPUS, config.complexes().gpu());
    }

    /** With no number of nodes, one node is best where the job fits on one. */
    private Environment environment() {
        List<String> queues = settings.list(JobSetting.QUEUE).stream()
                .map(queue -> queue.split("@", 2)[0])
                .toList();
        List<Environment> offered = config.environments(queues, slots);
        Optional<Long> nodes = settings.number(JobSetting.NODES);
        if (nodes.isPresent()) {
            if (slots % nodes.get() != 0) {
                throw JobSetting.NODES.refusal(
                        "Grid Engine gives each node the same number of cores, so this must divide " + slots + ".");
            }
            int each = (int) (slots / nodes.get());
            return offered.stream()
                    .filter(it -> Objects.equals(it.perHost(slots), each))
                    .findFirst()
                    .orElseThrow(() -> JobSetting.NODES.refusal(
                            config.noEnvironment("puts " + Words.count(each, "slot") + " on each node")));
        }
        List<Predicate<Environment>> best = List.of(
                it -> Objects.equals(it.perHost(slots), slots) && slots <= config.mostSlots(queues, it),
                Environment::spreadsFreely,
                it -> Optional.ofNullable(it.perHost(slots))
                        .filter(each -> each < slots && slots % each == 0)
                        .isPresent(),
                it -> Objects.equals(it.perHost(slots), slots));
        return best.stream()
                .flatMap(kind -> offered.stream().filter(kind))
                .findFirst()
                .orElseThrow(
                        () -> JobSetting.CORES.refusal(config.noEnvironment("offers " + Words.count(slots, "slot"))));
    }

    private void request(JobSetting setting, String resource) {
        settings.number(setting).ifPresent(amount -> {
            int shares = slots == 1 && config.lacking() != null ? 1 : shares(setting, resource);
            if (setting == JobSetting.GPUS && amount % shares != 0) {
                throw setting.refusal("This Grid Engine counts " + resource
                        + " for each slot, so this must be a multiple of " + shares + ".");
            }
            options.request(
                    resource,
                    setting == JobSetting.GPUS
                            ? Long.toString(amount / shares)
                            : Options.size(Math.ceilDiv(amount, shares)));
        });
    }

    /** Into how many requests a node's amount falls. */
    private int shares(JobSetting setting, String resource) {
        return switch (options.scope(setting, resource)) {
            case HOST -> 1;
            case JOB -> {
                if (!Objects.equals(perHost, slots)) {
                    throw setting.refusal("This Grid Engine counts " + resource
                            + " on a job's first node only, so the job must fit on one.");
                }
                yield 1;
            }
            case SLOT ->
                Optional.ofNullable(perHost)
                        .orElseThrow(() -> setting.refusal("This Grid Engine counts " + resource
                                + " for each slot, so the number of nodes must be given too."));
        };
    }
}
