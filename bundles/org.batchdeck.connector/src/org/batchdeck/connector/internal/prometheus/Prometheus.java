package org.batchdeck.connector.internal.prometheus;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.batchdeck.connector.internal.prometheus.Query.Exporter;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.recording.Sample;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.source.Source;
import org.batchdeck.connector.source.SourceKind;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Transport;
import org.batchdeck.connector.usage.Intervals;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.connector.usage.JobSample;
import org.batchdeck.connector.usage.SampleSourceKind;
import org.osgi.service.component.annotations.Component;

/** A source that reads node, cgroup and DCGM exporters from a Prometheus server, in one request a round. */
@Component(service = SourceKind.class)
public final class Prometheus implements SampleSourceKind {
    /** Nodes are recorded once a minute, so an older scrape was there for the collection before. */
    private static final Duration NEW = Duration.ofSeconds(65);

    /** By the ids that the gauges have in the recordings. */
    private static final Map<Query, String> OF_NODES = Map.of(
            Query.NODE_LOAD,
            "load",
            Query.NODE_CPU,
            "cpu-utilization",
            Query.NODE_MEMORY,
            "memory-used",
            Query.NODE_AVAILABLE,
            "memory-available",
            Query.NODE_IO,
            "io",
            Query.NODE_NETWORK,
            "network",
            Query.GPU_USE,
            "gpu-utilization",
            Query.GPU_MEMORY,
            "gpu-memory-used");

    private static final Map<Query, JobGauge> OF_JOBS = Map.of(
            Query.JOB_CPU,
            JobGauge.CPU,
            Query.JOB_MEMORY,
            JobGauge.MEMORY,
            Query.JOB_SWAP,
            JobGauge.SWAP,
            Query.JOB_READS,
            JobGauge.READS,
            Query.JOB_WRITES,
            JobGauge.WRITES,
            Query.NODE_NETWORK,
            JobGauge.NETWORK,
            Query.GPU_USE,
            JobGauge.GPU_USE,
            Query.GPU_MEMORY,
            JobGauge.GPU_MEMORY);

    @Override
    public String id() {
        return "prometheus";
    }

    @Override
    public String title() {
        return "Prometheus server";
    }

    @Override
    public List<Setting> settings() {
        return Stream.<Setting>concat(
                        Stream.of(Server.URL, Server.HEADER_FILE, Server.CA_FILE), Stream.of(Query.values()))
                .toList();
    }

    @Override
    public void check(Setting setting, String value) {
        if (setting.equals(Server.URL)) {
            Server.address(value);
        } else if (!(setting instanceof Query) && !value.startsWith("/")) {
            throw setting.refusal("It must be the full path of a file where the scheduler's commands run.");
        }
    }

    /** It asks the jobs' queries too, so that a wrong one shows before the source is saved. */
    @Override
    public Answer<Sample> read(Source source, Transport machine) {
        Scrapes scrapes = new Server(source, machine).ask(List.of(Query.values()));
        Instant oldest = scrapes.asked().minus(NEW);
        List<Sample> samples = new ArrayList<>();
        for (String host : scrapes.hosts()) {
            Map<String, Double> values = new HashMap<>();
            OF_NODES.forEach((query, gauge) -> {
                if (scrapes.time(host, query.exporter())
                        .filter(oldest::isBefore)
                        .isPresent()) {
                    scrapes.ofNode(host, query).ifPresent(value -> values.put(gauge, value));
                }
            });
            if (!values.isEmpty()) {
                samples.add(new Sample(Scope.HOST, host, values));
            }
        }
        ToLongFunction<Exporter> hosts = exporter -> scrapes.hosts().stream()
                .filter(host -> scrapes.time(host, exporter).isPresent())
                .count();
        List<String> messages = new ArrayList<>(
                List.of("It has node figures of " + Words.count(hosts.applyAsLong(Exporter.NODE), "host")
                        + ", job figures of " + hosts.applyAsLong(Exporter.CGROUP) + " and GPU figures of "
                        + hosts.applyAsLong(Exporter.DCGM) + "."));
        // A rate outlasts its exporter by some minutes, so only an exporter with no time at all is a sign of a wrong
        // query.
        List<Exporter> timeless = Stream.of(Exporter.values())
                .filter(exporter -> hosts.applyAsLong(exporter) == 0
                        && Stream.of(Query.values())
                                .anyMatch(query -> query.exporter() == exporter
                                        && scrapes.hosts().stream().anyMatch(host -> scrapes.has(host, query))))
                .toList();
        timeless.forEach(exporter -> messages.add(
                "Values are left out because the query " + exporter.time().id() + " gives no time for them."));
        return new Answer<>(samples, messages, scrapes.hosts().isEmpty() || !timeless.isEmpty(), null);
    }

    @Override
    public List<JobSample> jobs(Source source, Transport machine, List<Job> jobs) {
        Scrapes scrapes = new Server(source, machine)
                .ask(Stream.of(Query.values())
                        .filter(query -> OF_JOBS.containsKey(query)
                                || query == query.exporter().time())
                        .toList());
        List<JobSample> samples = new ArrayList<>();
        for (Job job : jobs) {
            List<String> nodes = job.hosts() == null
                    ? List.of()
                    : HostList.expand(job.hosts()).stream().distinct().toList();
            for (Exporter exporter : Exporter.values()) {
                if (exporter != Exporter.DCGM || !Objects.equals(job.resources().gpus(), 0)) {
                    samples.addAll(of(job, nodes, exporter, source, scrapes));
                }
            }
        }
        return samples;
    }

    /** Those of its nodes, and the whole job's at the time of the oldest. */
    private static List<JobSample> of(Job job, List<String> nodes, Exporter exporter, Source source, Scrapes scrapes) {
        boolean own = exporter == Exporter.CGROUP
                || (exporter == Exporter.DCGM
                        && nodes.stream()
                                .flatMap(node -> scrapes.hostOf(node).stream())
                                .anyMatch(host -> scrapes.namesJobs(host, Query.GPU_USE)));
        JobSample.Origin origin = new JobSample.Origin(
                source.name() + "/" + Words.id(exporter.name()), own ? "" : JobSample.Origin.NODES);
        Instant start = Objects.requireNonNull(job.times().start());
        // A cgroup is named after the number that an array's task has to itself.
        String id = Objects.requireNonNullElse(job.details().use().ownId(), job.id());
        List<JobSample> known = new ArrayList<>();
        for (String node : nodes) {
            String host = scrapes.hostOf(node).orElse("");
            Map<JobGauge, Double> values = new EnumMap<>(JobGauge.class);
            OF_JOBS.forEach((query, gauge) -> {
                if (query.exporter() == exporter) {
                    (own ? scrapes.ofJob(host, query, id) : scrapes.ofNode(host, query))
                            .ifPresent(value -> values.put(gauge, value));
                }
            });
            scrapes.time(host, exporter)
                    .filter(time -> time.isAfter(start) && !values.isEmpty())
                    .ifPresent(time -> known.add(new JobSample(
                            job.id(),
                            start,
                            node,
                            time,
                            Math.min(
                                            Intervals.USUAL.toMillis(),
                                            Duration.between(start, time).toMillis())
                                    / 1000.0,
                            origin,
                            values)));
        }
        if (known.isEmpty()) {
            return List.of();
        }
        known.sort(Comparator.comparing(JobSample::time));
        List<JobSample> all = new ArrayList<>(known);
        if (known.size() < nodes.size()) {
            all.add(new JobSample(job.id(), start, JobSample.WHOLE, start, 0, origin, Map.of()));
        }
        JobSample whole = JobSample.whole(all);
        return nodes.size() == 1
                ? List.of(whole)
                : Stream.concat(known.stream(), Stream.of(whole)).toList();
    }
}
