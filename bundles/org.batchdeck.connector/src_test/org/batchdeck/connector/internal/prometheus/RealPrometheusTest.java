package org.batchdeck.connector.internal.prometheus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Standing;
import org.batchdeck.connector.recording.Sample;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.source.Source;
import org.batchdeck.connector.source.SourceKind;
import org.batchdeck.connector.source.SourceList;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.LocalTransport;
import org.batchdeck.connector.transport.Transport;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** A real Prometheus behind TLS and a password scrapes this test, which stamps its values itself so that rates are exact. */
@EnabledIfEnvironmentVariable(named = "BATCHDECK_PROMETHEUS", matches = ".+")
class RealPrometheusTest {
    private static final InetAddress LOOPBACK = new InetSocketAddress("127.0.0.1", 0).getAddress();

    /** Of the password "test". */
    private static final String HASH = "$2b$04$poh5RoOL9n7RPFwzJLuA2uL6.O4wayYfblnFlVZnKyi.0u8i8krHa";

    @TempDir
    Path folder;

    private final Prometheus prometheus = new Prometheus();
    private final Transport machine = new LocalTransport(null);
    private int port;
    private volatile String page = "";

    @Test
    void nodesAndJobsAreReadOnceForEachScrape() throws Exception {
        Instant start = Instant.now().minusSeconds(100).truncatedTo(ChronoUnit.SECONDS);
        try (ServerSocket exporter = new ServerSocket(0, 10, LOOPBACK)) {
            Thread.ofPlatform().daemon().start(() -> serve(exporter));
            try (ServerSocket free = new ServerSocket(0, 1, LOOPBACK)) {
                port = free.getLocalPort();
            }
            Process server = start(exporter.getLocalPort());
            try {
                Source source = source(Map.of());
                // Meanwhile it finds its target.
                await(server, () -> answers(source));
                refusals();
                scrape(server, start.plusSeconds(10), 0, 500);
                assertThat(prometheus.read(source, machine).things())
                        .as("scrapes of over a minute ago")
                        .isEmpty();
                scrape(server, start.plusSeconds(90), 80, 660);
                SourceKind.Answer<Sample> nodes = prometheus.read(source, machine);
                assertThat(nodes.messages())
                        .containsExactly("It has node figures of 2 hosts, job figures of 2 and GPU figures of 2.");
                assertThat(nodes.things())
                        .hasSize(2)
                        .contains(new Sample(
                                Scope.HOST,
                                "n1.example.org",
                                Map.of(
                                        "load",
                                        1.5,
                                        "cpu-utilization",
                                        0.75,
                                        "memory-used",
                                        6e9,
                                        "memory-available",
                                        2e9,
                                        "io",
                                        30.0,
                                        "network",
                                        300.0,
                                        "gpu-utilization",
                                        0.5,
                                        "gpu-memory-used",
                                        3.0 * (1 << 20))));
                jobs(source, start);
                scrape(server, start.plusSeconds(95), 85, 600);
                assertThat(lines(source, job("7_1", "12", "n1", start, 0)))
                        .as("after a counter's drop")
                        .containsExactlyInAnyOrder(
                                " p/node the node's 95 {NETWORK=300.0}", " p/cgroup  95 {MEMORY=1000.0, SWAP=50.0}");
                assertThat(lines(
                                source(Map.of(
                                        "job-memory",
                                        "label_replace(node_load1, \"jobid\", \"12\", \"\", \"\")",
                                        "job-swap",
                                        "off",
                                        "node-network",
                                        "off")),
                                job("12", null, "n1", start, 0)))
                        .containsExactly(" p/cgroup  95 {MEMORY=1.5}");
            } finally {
                server.destroyForcibly().waitFor();
            }
            assertThatThrownBy(() -> prometheus.read(source(Map.of()), machine))
                    .isInstanceOf(Fault.class)
                    .hasMessageContaining("connect");
        }
    }

    private void jobs(Source source, Instant start) {
        assertThat(lines(source, job("7_1", "12", "n[1-2]", start, 1)))
                .as("with the time of the scrape, not of the question")
                .containsExactlyInAnyOrder(
                        "n1 p/cgroup  90 {CPU=2.0, MEMORY=1000.0, SWAP=50.0}",
                        "n2 p/cgroup  91 {CPU=2.0, MEMORY=1000.0, SWAP=50.0}",
                        " p/cgroup  90 {CPU=4.0, MEMORY=2000.0, SWAP=100.0}",
                        "n1 p/node the node's 90 {NETWORK=300.0}",
                        "n2 p/node the node's 91 {NETWORK=300.0}",
                        " p/node the node's 90 {NETWORK=600.0}",
                        "n1 p/dcgm  90 {GPU_USE=0.8, GPU_MEMORY=2097152.0}",
                        " p/dcgm  90 {GPU_USE=0.8, GPU_MEMORY=2097152.0}");
        assertThat(lines(source, job("13\"})", null, "n2", start, 1)))
                .containsExactlyInAnyOrder(
                        " p/node the node's 91 {NETWORK=300.0}",
                        " p/dcgm the node's 91 {GPU_USE=0.5, GPU_MEMORY=3145728.0}");
        assertThat(lines(source, job("14", null, "n1", start, 0)))
                .as("in a cgroup of version 2")
                .contains(" p/cgroup  90 {MEMORY=1100.0, SWAP=70.0}");
        assertThat(lines(source, job("12", null, "n[2-3]", start, 0)))
                .as("a sum that lacks a node")
                .contains(" p/cgroup  91 {}");
        assertThat(lines(source, job("12", null, "n1", start.plusSeconds(92), 0)))
                .as("a later attempt")
                .isEmpty();
    }

    private void refusals() {
        Map.of(
                        Map.of("ca-file", ""),
                        "certificate",
                        Map.of("header-file", ""),
                        "denies access (HTTP 401)",
                        Map.of("job-cpu", "sum("),
                        "refuses the query job-cpu",
                        Map.of("url", "https://ana:secret@127.0.0.1"),
                        "no user or password",
                        Map.of("url", "file:///etc"),
                        "must be like",
                        Map.of("header-file", "Bearer secret"),
                        "full path")
                .forEach((settings, words) -> assertThatThrownBy(() -> prometheus.read(source(settings), machine))
                        .isInstanceOf(Fault.class)
                        .hasMessageContaining(words)
                        .hasMessageNotContaining("secret"));
        Transport none = new Transport() {
            @Override
            public <T> T read(Call call, Parser<T> parser) {
                throw new AssertionError("Nothing may be sent");
            }
        };
        assertThatThrownBy(() -> prometheus.read(source(Map.of("url", "http://monitor.invalid")), none))
                .hasMessageContaining("unencrypted");
    }

    private List<String> lines(Source source, Job job) {
        return prometheus.jobs(source, machine, List.of(job)).stream()
                .map(one -> String.join(
                        " ",
                        one.node(),
                        one.origin().source(),
                        one.origin().label(),
                        Long.toString(Duration.between(one.start(), one.time()).toSeconds()),
                        one.values().toString()))
                .toList();
    }

    private boolean answers(Source source) {
        try {
            return prometheus.read(source, machine).troubled();
        } catch (Fault notYet) {
            return false;
        }
    }

    private Source source(Map<String, String> more) {
        return new SourceList(null, List.of(prometheus))
                .with(
                        new Source(
                                "p",
                                "prometheus",
                                Map.of(
                                        "url",
                                        "https://127.0.0.1:" + port + "/",
                                        "ca-file",
                                        folder.resolve("cert.pem").toString(),
                                        "header-file",
                                        folder.resolve("header").toString())),
                        more);
    }

    private static Job job(String id, @Nullable String ownId, String hosts, Instant start, int gpus) {
        return new Job(
                id,
                "a",
                JobState.RUNNING,
                "R",
                new Credentials(null, null, null, null, null),
                new Resources(4, null, gpus, null),
                new JobTimes(null, null, start, null, null, null),
                new Standing(null, null, null, null, null),
                hosts,
                new JobDetails(
                        JobDetails.Asked.UNKNOWN,
                        JobDetails.Program.UNKNOWN,
                        new JobDetails.Use(ownId, null, null, null, null, null)),
                Map.of());
    }

    /** Returns once Prometheus has stored it. The second node is a second later, and names no job for its GPUs. */
    private void scrape(Process server, Instant time, int seconds, int cpuSeconds) throws Exception {
        String lines = """
        node_load1{} 1.5
        node_cpu_seconds_total{cpu="0",mode="idle",} %s
        node_memory_MemTotal_bytes{} 8e9
        node_memory_MemAvailable_bytes{} 2e9
        node_disk_read_bytes_total{device="sda",} %s
        node_disk_written_bytes_total{device="sda",} %s
        node_network_receive_bytes_total{device="eth0",} %4$s
        node_network_transmit_bytes_total{device="eth0",} %5$s
        node_network_receive_bytes_total{device="lo",} %4$s
        node_network_transmit_bytes_total{device="lo",} %5$s
        cgroup_info{cgroup="/slurm/uid_1/job_12",jobid="12",} 1
        cgroup_cpu_total_seconds{cgroup="/slurm/uid_1/job_12",} %6$s
        cgroup_memory_rss_bytes{cgroup="/slurm/uid_1/job_12",} 1000
        cgroup_memory_used_bytes{cgroup="/slurm/uid_1/job_12",} 1200
        cgroup_memsw_used_bytes{cgroup="/slurm/uid_1/job_12",} 1250
        cgroup_info{%7$s,jobid="14",} 1
        cgroup_memory_rss_bytes{%7$s,} 9000
        cgroup_memory_cache_bytes{%7$s,} 8000
        cgroup_memory_used_bytes{%7$s,} 9100
        cgroup_memsw_used_bytes{%7$s,} 70
        DCGM_FI_DEV_GPU_UTIL{gpu="0",hpc_job="12",} 80
        DCGM_FI_DEV_GPU_UTIL{gpu="1",} 20
        DCGM_FI_DEV_FB_USED{gpu="0",hpc_job="12",} 2
        DCGM_FI_DEV_FB_USED{gpu="1",} 1
        """.formatted(
                        seconds / 4.0,
                        seconds * 10,
                        seconds * 20,
                        seconds * 100,
                        seconds * 200,
                        cpuSeconds,
                        "cgroup=\"/system.slice/slurmstepd.scope/job_14\"");
        page = lines.replace("}", "instance=\"n1.example.org:9100\"}").replace("\n", " " + time.toEpochMilli() + "\n")
                + lines.replace("hpc_job=\"12\",", "")
                        .replace("}", "instance=\"n2:9100\"}")
                        .replace("\n", " " + time.plusSeconds(1).toEpochMilli() + "\n");
        Source source = source(Map.of());
        await(
                server,
                () -> new Server(source, machine)
                        .ask(List.of(Query.NODE_TIME))
                        .time("n2", Query.Exporter.NODE)
                        .equals(Optional.of(time.plusSeconds(1))));
    }

    private void await(Process server, BooleanSupplier state) throws Exception {
        Instant deadline = Instant.now().plusSeconds(120);
        while (!state.getAsBoolean()) {
            assertThat(!server.waitFor(100, TimeUnit.MILLISECONDS)
                            && Instant.now().isBefore(deadline))
                    .as(Files.readString(folder.resolve("log")))
                    .isTrue();
        }
    }

    private void serve(ServerSocket exporter) {
        while (!exporter.isClosed()) {
            try (Socket socket = exporter.accept()) {
                BufferedReader request =
                        new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.UTF_8));
                if (request.lines().anyMatch(String::isEmpty)) {
                    socket.getOutputStream()
                            .write(("HTTP/1.0 200 OK\r\nContent-Type: text/plain; version=0.0.4\r\n\r\n" + page)
                                    .getBytes(StandardCharsets.UTF_8));
                }
            } catch (IOException | UncheckedIOException e) {
                // Prometheus asks again, or the test is over.
            }
        }
    }

    private Process start(int exporter) throws IOException {
        machine.text(Call.of(
                "openssl",
                "req",
                "-x509",
                "-newkey",
                "ec",
                "-pkeyopt",
                "ec_paramgen_curve:prime256v1",
                "-nodes",
                "-subj",
                "/CN=test",
                "-addext",
                "subjectAltName=IP:127.0.0.1",
                "-keyout",
                folder.resolve("key.pem").toString(),
                "-out",
                folder.resolve("cert.pem").toString()));
        Files.writeString(
                folder.resolve("header"),
                "Authorization: Basic "
                        + Base64.getEncoder().encodeToString("ana:test".getBytes(StandardCharsets.UTF_8)) + "\n");
        Files.writeString(
                folder.resolve("web.yml"),
                "{tls_server_config: {cert_file: cert.pem, key_file: key.pem}, basic_auth_users: {ana: '" + HASH
                        + "'}}");
        Files.writeString(
                folder.resolve("prometheus.yml"),
                "scrape_configs: [{job_name: test, scrape_interval: 250ms, honor_labels: true, static_configs: [{targets: ['127.0.0.1:"
                        + exporter + "']}]}]");
        return new ProcessBuilder(
                        System.getenv("BATCHDECK_PROMETHEUS"),
                        "--config.file=prometheus.yml",
                        "--web.config.file=web.yml",
                        "--storage.tsdb.path=data",
                        "--web.listen-address=127.0.0.1:" + port)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
    }
}
