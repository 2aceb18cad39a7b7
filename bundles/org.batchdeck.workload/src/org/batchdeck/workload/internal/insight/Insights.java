package org.batchdeck.workload.internal.insight;

import java.time.ZoneId;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.Sizes;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.workload.internal.JobsDataset;
import org.jspecify.annotations.Nullable;

/** Puts what a job's use says of its request into words. Each finding's subject is the resource that it is about. */
record Insights(Need need, ZoneId zone) {
    private static final long LONG_LULL = 600;
    private static final double LULL_SHARE = 0.25;

    /** The gravest first. */
    List<Finding> findings() {
        return Stream.of(memoryLimit(), gpus(), nodes(), cores(), spareMemory(), time())
                .flatMap(Optional::stream)
                .sorted(Comparator.comparing(Finding::severity).reversed())
                .toList();
    }

    private Optional<Finding> cores() {
        Use use = need.use();
        if (!(need.coresAsked() instanceof Integer asked)
                || !(need.cores() instanceof Integer next)
                || !(use.meanCores() instanceof Double mean)
                || next >= asked / use.nodes() * need.nodes()) {
            return Optional.empty();
        }
        boolean sampled = use.isSampled(JobGauge.CPU);
        return found(
                Finding.Severity.WARNING,
                "cores",
                "It asked for more cores than it used.",
                "Of " + Words.count(asked, "core") + ", it kept " + number(mean) + " busy on average"
                        + (sampled
                                ? ", and at most " + number(use.busyCores()) + " for 95% of the time."
                                : ", by its CPU time."),
                "Ask for " + Words.count(next, "core")
                        + (sampled ? "." : ", unless it has short phases that need more."));
    }

    private Optional<Finding> memoryLimit() {
        Use use = need.use();
        boolean died = use.attempt().state() == JobState.OUT_OF_MEMORY;
        if (!(need.memoryAsked() instanceof Long had) || !(need.memory() instanceof Long next)) {
            return died
                    ? found(
                            Finding.Severity.SERIOUS,
                            "memory",
                            "It ran out of memory.",
                            "Its record does not say how much it had.",
                            "Ask for more memory.")
                    : Optional.empty();
        }
        if (!died && !need.isNearMemoryLimit()) {
            return Optional.empty();
        }
        String summary = died
                ? "It ran out of memory."
                : use.fullestNode() > had
                        ? "It used more memory than it had asked for."
                        : "It came close to its memory limit.";
        return found(
                died ? Finding.Severity.SERIOUS : Finding.Severity.WARNING,
                "memory",
                summary,
                need.isNearMemoryLimit()
                        ? itsPeak() + Sizes.format(use.fullestNode()) + " of " + Sizes.format(had) + onANode()
                                + ", which is " + percent((double) use.fullestNode() / had) + "."
                        : "The scheduler ended it at its limit of " + Sizes.format(had) + onANode() + ".",
                "Ask for " + Sizes.format(next) + onEachNode() + ".");
    }

    private Optional<Finding> spareMemory() {
        Use use = need.use();
        if (!(need.memoryAsked() instanceof Long had)
                || !(need.memory() instanceof Long next)
                || !(use.peakMemory() instanceof Long peak)
                || next >= had
                || need.grant().isDefaultMemory(use.attempt())) {
            return Optional.empty();
        }
        return found(
                Finding.Severity.WARNING,
                "memory",
                "It asked for more memory than it used.",
                itsPeak() + Sizes.format(peak) + " of " + Sizes.format(had * use.nodes())
                        + (use.nodes() > 1 ? " on all nodes together" : "") + ", which is "
                        + percent((double) peak / had / use.nodes()) + ".",
                "Ask for " + Sizes.format(next) + onEachNode() + ".");
    }

    private Optional<Finding> gpus() {
        Use use = need.use();
        int gpus = Objects.requireNonNullElse(use.held().gpus(), 0);
        if (gpus == 0) {
            return Optional.empty();
        }
        String its = gpus == 1 ? "Its GPU" : "Its " + gpus + " GPUs";
        if (need.showsItsNeeds() && use.gpuUse() instanceof Double mean && mean < Use.IDLE_GPU) {
            return found(
                    Finding.Severity.WARNING,
                    "gpus",
                    its + " did next to nothing.",
                    "GPU use was " + percent(mean) + " on average over " + Durations.format(use.run()) + ".",
                    "Check that the program finds a GPU; if it needs none, ask for none.");
        }
        boolean running = use.attempt().state() == JobState.RUNNING;
        return use.gpuLull()
                .filter(lull ->
                        lull.seconds() >= LONG_LULL && (lull.lasting() || lull.seconds() >= LULL_SHARE * use.run()))
                .flatMap(lull -> found(
                        Finding.Severity.WARNING,
                        "gpus",
                        its + " went idle.",
                        "GPU use was below " + percent(Use.IDLE_GPU) + " for " + Durations.format(lull.seconds())
                                + ", from " + Unit.TIME.format(lull.from(), zone) + (lull.lasting() ? " on." : "."),
                        running && lull.lasting()
                                ? "Check whether it hangs; if so, requeue or cancel it."
                                : "Move the work that needs no GPU into a job of its own."));
    }

    private Optional<Finding> nodes() {
        Use use = need.use();
        int busy = need.busyNodes();
        if (busy == use.nodes()) {
            return Optional.empty();
        }
        String advice = need.nodes() == busy
                ? "Ask for " + Words.count(busy, "node") + ", or start the program on all of them."
                : "Start the program on all nodes, or ask for fewer if its memory allows.";
        Map<String, Double> means = use.coresByNode();
        if (means.isEmpty()) {
            return found(
                    Finding.Severity.WARNING,
                    "nodes",
                    "One of its " + use.nodes() + " nodes could have done all the work.",
                    "It kept " + number(use.meanCores()) + " cores busy on average, and had "
                            + Objects.requireNonNullElse(use.held().cores(), 0) / use.nodes() + " on each node.",
                    advice);
        }
        List<String> idle = use.idleNodes();
        Map.Entry<String, Double> busiest = Collections.max(means.entrySet(), Map.Entry.comparingByValue());
        return found(
                        Finding.Severity.WARNING,
                        "nodes",
                        "Only " + (busy == 1 ? "one" : busy) + " of its " + use.nodes() + " nodes "
                                + (busy == 1 ? "was" : "were") + " busy.",
                        Words.oneLine(busiest.getKey()) + " kept " + number(busiest.getValue())
                                + " cores busy on average, and "
                                + (idle.size() == 1
                                        ? Words.oneLine(idle.getFirst()) + " only "
                                        : idle.size() + " others at most ")
                                + number(idle.stream()
                                        .map(node -> means.getOrDefault(node, 0.0))
                                        .reduce(0.0, Math::max))
                                + ".",
                        advice)
                .map(finding -> releasing(finding, idle));
    }

    /** The first node runs the script, and is never given back. */
    private Finding releasing(Finding finding, List<String> idle) {
        Attempt attempt = need.use().attempt();
        List<String> hosts = attempt.hosts() == null ? List.of() : HostList.expand(attempt.hosts());
        List<String> spare = hosts.stream().skip(1).filter(idle::contains).toList();
        return attempt.state() != JobState.RUNNING || spare.isEmpty()
                ? finding
                : new Finding(
                        finding.severity(),
                        finding.subject(),
                        finding.summary(),
                        finding.evidence(),
                        finding.advice(),
                        finding.rows(),
                        JobAction.of(JobVerb.RELEASE_NODES, List.of(attempt.id()), HostList.compress(spare)));
    }

    private Optional<Finding> time() {
        Use use = need.use();
        if (!(use.attempt().times().limitSeconds() instanceof Long had)
                || !(need.limit() instanceof Long next)
                || next.equals(had)) {
            return Optional.empty();
        }
        String evidence = "It ran for " + Durations.format(use.run()) + " of " + Durations.format(had) + ", which is "
                + percent((double) use.run() / had) + ".";
        return next > had
                ? found(
                        Finding.Severity.SERIOUS,
                        "time",
                        "It ran out of time.",
                        evidence,
                        "Ask for " + Durations.format(next) + " if the queue allows, or save checkpoints.")
                : found(
                        Finding.Severity.NOTICE,
                        "time",
                        "Its time limit was far too long.",
                        evidence,
                        "Ask for " + Durations.format(next)
                                + ": a shorter job fits into more gaps, and starts sooner.");
    }

    private Optional<Finding> found(
            Finding.Severity severity, String subject, String summary, String evidence, String advice) {
        Attempt attempt = need.use().attempt();
        return Optional.of(new Finding(
                severity,
                subject,
                summary,
                evidence,
                advice,
                new Link(attempt.state().ended() ? Dimension.JOBS : JobsDataset.ID, Filter.term("id", attempt.id())),
                null));
    }

    private String itsPeak() {
        return need.use().isMemoryVirtual() ? "Its peak of virtual memory was " : "Its peak was ";
    }

    private String onANode() {
        return need.use().nodes() > 1 ? " on one node" : "";
    }

    private String onEachNode() {
        return need.nodes() > 1 ? " on each node" : "";
    }

    private String number(@Nullable Double value) {
        return Unit.NUMBER.format(value, zone);
    }

    private static String percent(double ratio) {
        return Math.round(ratio * 100) + "%";
    }
}
