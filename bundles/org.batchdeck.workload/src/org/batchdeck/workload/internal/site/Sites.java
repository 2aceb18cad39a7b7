package org.batchdeck.workload.internal.site;

import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.recording.Frozen;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** Gives what jobs are judged and priced by. */
@Component(service = Sites.class)
public final class Sites {
    private final Documents documents;
    private final Optional<Dataset> rates;

    /** Datasets use this, so it cannot refer to {@code Datasets}, which waits for all of them. */
    @Activate
    public Sites(
            @Reference Documents documents,
            @Reference(target = "(component.name=*Rates)", policyOption = ReferencePolicyOption.GREEDY)
                    List<Dataset> others) {
        this.documents = documents;
        rates = others.stream().filter(dataset -> dataset.id().equals("rates")).findFirst();
    }

    public Site of(Cluster cluster) {
        return Site.of(cluster, documents);
    }

    /** None where no area keeps rates. */
    public Rates rates(Cluster cluster, ZoneId zone) {
        return rates.map(all -> new Rates(
                        Filter.apply("effect:in-effect", all.read(Request.of(Frozen.presentOf(cluster), zone)), zone)))
                .orElse(Rates.NONE);
    }
}
