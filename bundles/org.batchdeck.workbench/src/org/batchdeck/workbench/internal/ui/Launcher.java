package org.batchdeck.workbench.internal.ui;

import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.command.Desktop;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.overview.Overview;
import org.batchdeck.connector.text.Moments;
import org.batchdeck.ui.Memory;
import org.eclipse.e4.ui.internal.workbench.swt.E4Application;
import org.eclipse.e4.ui.workbench.IWorkbench;
import org.eclipse.equinox.app.IApplicationContext;
import org.eclipse.swt.SWTError;
import org.eclipse.swt.widgets.Display;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Runs the e4 application. */
@Component
@SuppressWarnings("restriction") // e4 has no public way to start from another application
public final class Launcher implements Desktop {
    static final String CLUSTER_KEY = "cluster";
    static final String START_KEY = "start";
    static final String ZONE_KEY = "zone";

    private final BundleContext bundle;
    private final Home home;
    private final Clusters clusters;
    private final Datasets datasets;

    @Activate
    public Launcher(
            BundleContext bundle, @Reference Home home, @Reference Clusters clusters, @Reference Datasets datasets) {
        this.bundle = bundle;
        this.home = home;
        this.clusters = clusters;
        this.datasets = datasets;
    }

    @Override
    public void open(@Nullable String cluster, @Nullable ZoneId zone) {
        try (Memory memory = new Memory(home)) {
            Cluster first = cluster != null ? clusters.get(cluster) : atStart(memory);
            boolean firstStart = cluster == null
                    && first.name().equals(Clusters.DEMO)
                    && memory.get(CLUSTER_KEY, "").isEmpty();
            // The scheduler answers while the window is being built.
            Thread.ofPlatform()
                    .daemon()
                    .start(() -> first.snapshot(datasets.get(Overview.ID).parts()));
            openDisplay();
            ServiceRegistration<Opening> opening = bundle.registerService(
                    Opening.class,
                    new Opening(first, zone != null ? zone : preferredZone(memory), memory, firstStart),
                    null);
            try {
                run();
            } finally {
                opening.unregister();
            }
        }
    }

    private Cluster atStart(Memory memory) {
        List<String> names = clusters.names();
        return clusters.get(Stream.of(START_KEY, CLUSTER_KEY)
                .map(key -> memory.get(key, ""))
                .filter(names::contains)
                .findFirst()
                .orElse(names.getFirst()));
    }

    private static ZoneId preferredZone(Memory memory) {
        String zone = memory.get(ZONE_KEY, "");
        return zone.isEmpty() ? ZoneId.systemDefault() : Moments.zone(zone);
    }

    private static void openDisplay() {
        Display.setAppName("Batchdeck");
        try {
            Display.getDefault();
        } catch (SWTError | UnsatisfiedLinkError e) {
            throw Fault.failed(
                    "The workbench needs a display and GTK 3; the commands in \"batchdeck --help\" need neither.");
        }
    }

    private void run() {
        String name = bundle.getBundle().getSymbolicName();
        System.setProperty(IWorkbench.XMI_URI_ARG, name + "/Application.e4xmi");
        System.setProperty(IWorkbench.LIFE_CYCLE_URI_ARG, "bundleclass://" + name + "/" + LifeCycle.class.getName());
        // The model is built afresh from the installed areas, and settings are kept in the Memory.
        System.setProperty(IWorkbench.PERSIST_STATE, "false");
        try {
            new E4Application().start(bundle.getService(bundle.getServiceReference(IApplicationContext.class)));
        } catch (Exception e) {
            throw Fault.of(e);
        }
    }
}
