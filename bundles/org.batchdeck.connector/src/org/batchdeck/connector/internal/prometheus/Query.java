package org.batchdeck.connector.internal.prometheus;

import java.util.List;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.source.Source;

/** One editable query. Its series have the label {@code instance}, which names their node. */
enum Query implements Setting {
    NODE_TIME(
            Exporter.NODE,
            "Scrape time",
            "In epoch seconds; it tells new values from old.",
            "max by (instance) (timestamp(node_load1))"),
    NODE_LOAD(Exporter.NODE, "Load average", "Over one minute.", "max by (instance) (node_load1)"),
    NODE_CPU(
            Exporter.NODE,
            "CPU utilization",
            "From 0 to 1.",
            "clamp(1 - avg by (instance) (sum by (instance, cpu) (irate(node_cpu_seconds_total{mode=~\"idle|iowait\"}[5m]))) unless on (instance) idelta(node_cpu_seconds_total{mode=\"idle\"}[5m]) < 0, 0, 1)"),
    NODE_MEMORY(
            Exporter.NODE,
            "Used memory",
            "In bytes.",
            "max by (instance) (node_memory_MemTotal_bytes - node_memory_MemAvailable_bytes)"),
    NODE_AVAILABLE(
            Exporter.NODE, "Available memory", "In bytes.", "max by (instance) (node_memory_MemAvailable_bytes)"),
    NODE_IO(
            Exporter.NODE,
            "I/O",
            "Bytes read and written a second.",
            rate("node_disk_read_bytes_total", "node_disk_written_bytes_total", "dm-.*|md.*|loop.*")),
    NODE_NETWORK(
            Exporter.NODE,
            "Network",
            "Bytes received and sent a second.",
            rate(
                    "node_network_receive_bytes_total",
                    "node_network_transmit_bytes_total",
                    "lo|bond.*|br.*|veth.*|docker.*|.*[.].*")),
    JOB_TIME(
            Exporter.CGROUP,
            "Scrape time",
            "In epoch seconds; it tells new values from old.",
            "max by (instance) (timestamp(cgroup_cpu_total_seconds))"),
    JOB_CPU(Exporter.CGROUP, "CPU", "Cores kept busy, by instance and jobid.", byJob(rate("cgroup_cpu_total_seconds"))),
    JOB_MEMORY(
            Exporter.CGROUP,
            "Memory",
            "In bytes, by instance and jobid.",
            byJob("((cgroup_memory_used_bytes" + Query.V2
                    + " - cgroup_memory_cache_bytes >= 0) or cgroup_memory_rss_bytes)")),
    JOB_SWAP(
            Exporter.CGROUP,
            "Swap",
            "In bytes, by instance and jobid.",
            byJob("(cgroup_memsw_used_bytes" + Query.V2
                    + " or (cgroup_memsw_used_bytes - cgroup_memory_used_bytes >= 0))")),
    JOB_READS(Exporter.CGROUP, "Reads", "Bytes a second, by instance and jobid.", Query.OFF),
    JOB_WRITES(Exporter.CGROUP, "Writes", "Bytes a second, by instance and jobid.", Query.OFF),
    GPU_TIME(
            Exporter.DCGM,
            "Scrape time",
            "In epoch seconds; it tells new values from old.",
            "max by (instance) (timestamp(DCGM_FI_DEV_GPU_UTIL))"),
    GPU_USE(
            Exporter.DCGM,
            "GPU use",
            "From 0 to 1, by instance, gpu and hpc_job.",
            "max by (instance, gpu, hpc_job) (DCGM_FI_DEV_GPU_UTIL <= 100) / 100"),
    GPU_MEMORY(
            Exporter.DCGM,
            "GPU memory",
            "In bytes, by instance, gpu and hpc_job.",
            "max by (instance, gpu, hpc_job) (DCGM_FI_DEV_FB_USED) * 1048576");

    /** In place of a query that is not to be asked. */
    static final String OFF = "off";

    /** Slurm's cgroups of version 2, for which the exporter counts the page cache as rss, and swap alone as memsw. */
    private static final String V2 = "{cgroup=~\".*slurmstepd[.]scope.*\"}";

    /** What is scraped at one time. */
    enum Exporter {
        NODE("Node queries"),
        CGROUP("Job queries"),
        DCGM("GPU queries");

        private final String section;

        Exporter(String section) {
            this.section = section;
        }

        Query time() {
            return switch (this) {
                case NODE -> NODE_TIME;
                case CGROUP -> JOB_TIME;
                case DCGM -> GPU_TIME;
            };
        }
    }

    private final Exporter exporter;
    private final String label;
    private final String help;
    private final String usual;

    Query(Exporter exporter, String label, String help, String usual) {
        this.exporter = exporter;
        this.label = label;
        this.help = help;
        this.usual = usual;
    }

    Exporter exporter() {
        return exporter;
    }

    @Override
    public Description description() {
        return new Description(exporter.section, label, ValueForm.LINE, help + " PromQL, or off.", List.of());
    }

    @Override
    public String usual() {
        return usual;
    }

    /** As the source has it. */
    String in(Source source) {
        return source.value(this).isBlank() ? usual : source.value(this).strip();
    }

    /** Between the last two scrapes. Prometheus would take a counter that has dropped as one that rose from 0. */
    private static String rate(String counter) {
        return "(irate(" + counter + "[5m]) and idelta(" + counter + "[5m]) >= 0)";
    }

    /** Without the devices that only pass on what others count. */
    private static String rate(String in, String out, String without) {
        String devices = "{device!~\"" + without + "\"}";
        return "sum by (instance) (" + rate(in + devices) + " + " + rate(out + devices) + ")";
    }

    private static String byJob(String ofCgroups) {
        return "sum by (instance, jobid) (" + ofCgroups
                + " * on (instance, cgroup) group_left (jobid) max by (instance, cgroup, jobid) (cgroup_info{jobid!=\"\"}))";
    }
}
