package org.batchdeck.workload.internal.waste;

import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.Grant;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.history.Store;
import org.batchdeck.connector.history.Waste;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.text.Words;
import org.batchdeck.workload.internal.site.Site;
import org.batchdeck.workload.internal.site.Sites;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code waste}. */
@Component(service = Dataset.class)
public final class WasteDataset implements Dataset {
    public static final String ID = "waste";
    public static final Parameter BY = new Parameter(
            "by", "What a row is.", "user", List.of("user", "account", "name", "group", "queue", "qos", "cluster"));

    private static final Parameter THREADS =
            new Parameter("threads", "Hardware threads of a core, in place of what the scheduler says.", "", List.of());
    private static final Parameter MEMORY = new Parameter(
            "default-memory",
            "The default for each core, such as 2G, in place of what the scheduler says.",
            "",
            List.of());

    private final Store store;
    private final History history;
    private final Sites sites;

    @Activate
    public WasteDataset(@Reference Store store, @Reference History history, @Reference Sites sites) {
        this.store = store;
        this.history = history;
        this.sites = sites;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "What finished jobs held and did not use, and its cost; the worst first.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(BY, THREADS, MEMORY);
    }

    @Override
    public List<Preset> presets() {
        return List.of(
                Preset.of("Waste", "attempts cost idle-core-hours idle-gpu-hours idle-memory-gib-hours"),
                Preset.of("Cores", "core-hours cpu-measured cpu-efficiency idle-core-hours"),
                Preset.of("GPUs", "gpu-hours gpu-measured gpu-efficiency idle-gpu-hours"),
                Preset.of("Memory", "memory-gib-hours memory-measured memory-used idle-memory-gib-hours"));
    }

    @Override
    public Table read(Request request) {
        Cluster cluster = request.onlyCluster();
        Dimension by = Words.choose("dimension", BY.in(request), Dimension.class);
        Site site = sites.of(cluster);
        Map<String, Grant> grants = new HashMap<>(site.grants());
        grants.replaceAll((queue, grant) -> overridden(grant, request));
        Waste.Query query = new Waste.Query(by, request.period(), grants, overridden(Grant.NONE, request));
        List<Notice> notices = new ArrayList<>(history.notices(List.of(cluster), request.period(), request.zone()));
        notices.addAll(MEMORY.in(request).isBlank() ? site.notices() : List.of());
        return WasteTable.of(by, store.waste(cluster.name(), query), site, sites.rates(cluster, request.zone()))
                .noting(notices);
    }

    private static Grant overridden(Grant grant, Request request) {
        String threads = THREADS.in(request).strip();
        if (!threads.matches("([1-9]\\d?)?")) {
            throw Fault.badInput("The threads of a core are a number from 1 to 99, not " + Words.quote(threads) + ".");
        }
        String memory = JobSetting.MEMORY.normal(MEMORY.in(request).strip(), ZonedDateTime.now(request.zone()));
        return new Grant(
                threads.isEmpty() ? grant.threads() : Integer.parseInt(threads),
                memory.isEmpty() ? grant.bytesPerCore() : List.of(Long.valueOf(memory)),
                memory.isEmpty() ? grant.bytesPerNode() : List.of());
    }
}
