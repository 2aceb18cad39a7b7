package org.batchdeck.resources.internal;

import java.util.Optional;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** Lets a dataset read others. It cannot refer to {@link Datasets}, which waits for all datasets, itself included. */
@Component(service = Peers.class)
public final class Peers {
    private final BundleContext context;

    @Activate
    public Peers(BundleContext context) {
        this.context = context;
    }

    /** Empty when its area is not installed. Not to be called while a component is being created. */
    public Optional<Dataset> find(String id) {
        ServiceReference<Datasets> all = context.getServiceReference(Datasets.class);
        return Optional.ofNullable(all).map(context::getService).flatMap(datasets -> datasets.find(id));
    }
}
