package org.batchdeck.workload.internal.sizing;

import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.Sizes;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.connector.usage.JobSeries;
import org.batchdeck.workload.internal.site.Prices;
import org.batchdeck.workload.internal.site.Rates;
import org.batchdeck.workload.internal.site.Sampled;
import org.batchdeck.workload.internal.site.Site;
import org.jspecify.annotations.Nullable;

/** A run that can be replayed. It waits for nothing but a catalogue's file, so settings can be tried at once. */
public final class Recorded {
    /** Samples begin and end a little inside a run; more than this share without them is worth saying. */
    private static final double UNSAMPLED = 0.1;

    private static final long CLOCKS_DIFFER = 10;

    private final Trace trace;
    private final Size asked;
    private final int nodes;
    private final Setup setup;
    private final List<Notice> notices;

    /** Where it ran, and with what prices. */
    private record Setup(
            Site site,
            Rates rates,
            String queue,
            @Nullable String qos,
            @Nullable String nodeType) {}

    private Recorded(Trace trace, Size asked, int nodes, Setup setup, List<Notice> notices) {
        this.trace = trace;
        this.asked = asked;
        this.nodes = nodes;
        this.setup = setup;
        this.notices = notices;
    }

    /** @throws Fault with the reason, unless the job ran to its end in one attempt and was sampled */
    public static Recorded of(JobSeries series, Site site, Rates rates) {
        whyNot(series).ifPresent(why -> {
            throw Fault.failed(why);
        });
        Attempt attempt = series.attempts().getFirst();
        Resources held = attempt.allocated();
        Trace trace = new Trace(
                Objects.requireNonNull(attempt.times().start()),
                Objects.requireNonNull(attempt.times().end()),
                gauge -> Sampled.points(series, gauge, 0));
        List<Notice> notices = new ArrayList<>(series.notices());
        if (attempt.times().runSeconds() instanceof Long run && run + CLOCKS_DIFFER < trace.seconds()) {
            notices.add(partial("The job was suspended for " + Durations.format(Math.round(trace.seconds()) - run)
                    + ", which counts as run time here."));
        }
        return new Recorded(
                trace,
                new Size(
                        "",
                        Objects.requireNonNull(held.cores()),
                        Objects.requireNonNullElse(held.memoryBytes(), 0L),
                        Objects.requireNonNullElse(held.gpus(), 0),
                        null),
                Math.max(1, Objects.requireNonNullElse(held.nodes(), 1)),
                new Setup(
                        site,
                        rates,
                        Objects.toString(attempt.credentials().queue(), ""),
                        attempt.credentials().qos(),
                        site.typeOfNodes(attempt)),
                notices);
    }

    static Recorded of(Trace trace, long cores, long memoryBytes, Site site, Rates rates) {
        if (trace.secondsFrom(JobGauge.CPU, 0) + trace.secondsFrom(JobGauge.MEMORY, 0) == 0) {
            throw Fault.badInput("The file has no values of cpu-cores or memory-bytes.");
        }
        return new Recorded(
                trace, new Size("", cores, memoryBytes, 0, null), 1, new Setup(site, rates, "", null, ""), List.of());
    }

    /** Why it cannot be replayed. */
    public static Optional<String> whyNot(JobSeries series) {
        String job = "Job " + Words.oneLine(series.job());
        String only = "; only a job that ran to its end in one attempt can be replayed.";
        if (series.attempts().isEmpty()) {
            return Optional.of(job + " has not started" + only);
        }
        Attempt last = series.attempts().getLast();
        if (series.attempts().size() > 1 || last.role() == Attempt.Role.REQUEUED) {
            return Optional.of(job + " was requeued" + only);
        }
        if (last.state() != JobState.COMPLETED) {
            return Optional.of(job
                    + (last.state().ended()
                            ? " ended as " + last.state().word()
                            : last.state() == JobState.UNKNOWN
                                    ? " has no record of its end"
                                    : " is still " + last.state().word())
                    + only);
        }
        if (Objects.requireNonNullElse(last.allocated().cores(), 0) < 1
                || last.times().start() == null
                || last.times().end() == null
                || !last.times().end().isAfter(last.times().start())) {
            return Optional.of(job + " has no cores or no run time on record.");
        }
        return Sampled.points(series, JobGauge.CPU, 0).isEmpty()
                        && Sampled.points(series, JobGauge.MEMORY, 0).isEmpty()
                ? Optional.of(job + " has no samples to replay; its insights need none.")
                : Optional.empty();
    }

    /** @param typed what is left out has its default */
    public Replayed replay(Map<SizingSetting, String> typed) {
        Settings<SizingSetting> settings = settings(typed);
        SizingPolicy policy = SizingPolicy.of(settings);
        Market market = market(settings);
        Size original = market.original(asked);
        Replay.Totals totals = Replay.run(trace, asked, policy, market, Replay.Listener.NONE);
        Curves curves = new Curves(trace.start(), totals.seconds(), asked, trace.seconds());
        Replay.run(trace, asked, policy, market, curves);
        return new Replayed(
                totals,
                Replay.Totals.of(asked, original.price(), trace.seconds()),
                asked,
                market.currency(),
                curves.table(),
                isPinned(),
                caveats(original));
    }

    /** The ratios, durations and steps that cost least, with the other settings as they are. */
    public Map<SizingSetting, String> cheapest(Map<SizingSetting, String> typed) {
        Settings<SizingSetting> settings = settings(typed);
        Market market = market(settings);
        double longest = trace.seconds()
                * (1 + Double.parseDouble(settings.text(SizingSetting.SLOWDOWN).orElseThrow()));
        SizingPolicy best = new Search(
                        SizingPolicy.of(settings),
                        policy -> Replay.run(trace, asked, policy, market, Replay.Listener.NONE),
                        longest)
                .cheapest();
        Map<SizingSetting, String> found = new EnumMap<>(best.cpu().typed("cpu"));
        found.putAll(best.memory().typed("memory"));
        return found;
    }

    private static Settings<SizingSetting> settings(Map<SizingSetting, String> typed) {
        Map<SizingSetting, String> all = new HashMap<>(typed);
        Stream.of(SizingSetting.values()).forEach(setting -> all.putIfAbsent(setting, ""));
        return Settings.typed(all, ZonedDateTime.now(ZoneOffset.UTC));
    }

    private Market market(Settings<SizingSetting> settings) {
        Optional<Catalogue> catalogue = settings.text(SizingSetting.CATALOGUE)
                .map(file -> Catalogue.read(Path.of(file)))
                .or(() -> settings.text(SizingSetting.MACHINES)
                        .filter(choice -> !choice.equals(SizingSetting.MACHINES.usual()))
                        .map(choice -> Catalogue.of(
                                setup.site(), setup.queue(), (queue, type) -> prices(settings, queue, type))));
        return catalogue
                .<Market>map(known -> Market.Types.of(known.types(), nodes, asked.gpus(), known.currency()))
                .orElseGet(() -> new Market.Any(
                        asked.gpus(),
                        prices(settings, setup.queue(), setup.nodeType()).orElse(null)));
    }

    private Optional<Prices> prices(Settings<SizingSetting> settings, String queue, @Nullable String nodeType) {
        Optional<Double> core = settings.text(SizingSetting.CORE_HOUR).map(Double::valueOf);
        Optional<Double> memory = settings.text(SizingSetting.MEMORY_GIB_HOUR).map(Double::valueOf);
        return setup.rates()
                .prices(queue, setup.qos(), nodeType)
                .or(() -> core.or(() -> memory).map(any -> new Prices(0, 0, 0, "")))
                .map(rated -> new Prices(
                        core.orElse(rated.core()), rated.gpu(), memory.orElse(rated.memoryGib()), rated.currency()));
    }

    private boolean isPinned() {
        return pinned(JobGauge.CPU, asked.cores()) + pinned(JobGauge.MEMORY, asked.memoryBytes()) > 0;
    }

    private double pinned(JobGauge gauge, long size) {
        return size == 0 ? 0 : trace.secondsFrom(gauge, Trace.PINNED * size);
    }

    private List<Notice> caveats(Size original) {
        List<Notice> all = new ArrayList<>(notices);
        for (JobGauge gauge : List.of(JobGauge.CPU, JobGauge.MEMORY)) {
            boolean cpu = gauge == JobGauge.CPU;
            double pinned = pinned(gauge, cpu ? asked.cores() : asked.memoryBytes());
            if (pinned > 0) {
                all.add(partial("The job was pinned at its limit of "
                        + (cpu ? Words.count(asked.cores(), "core") : Sizes.format(asked.memoryBytes())) + " for "
                        + Durations.format((long) Math.ceil(pinned))
                        + " and may have wanted more; no speed-up is promised."));
            }
            double unknown = 1 - trace.secondsFrom(gauge, 0) / trace.seconds();
            if (unknown > UNSAMPLED) {
                all.add(partial((cpu ? "CPU" : "Memory") + " was not sampled for " + Math.round(unknown * 100)
                        + "% of the run, and moves nothing in that time."));
            }
        }
        if (asked.memoryBytes() == 0) {
            all.add(partial("The job's record has no memory, so only its cores are sized."));
        }
        if (!original.type().isEmpty()) {
            all.add(partial("The original is priced as " + Words.oneLine(original.type())
                    + ", the cheapest type that holds it."));
        }
        return all;
    }

    private static Notice partial(String sentence) {
        return new Notice(Notice.Kind.PARTIAL, sentence);
    }
}
