package org.batchdeck.resources.internal.license;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.License;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.recording.Sample;
import org.batchdeck.connector.recording.Sampler;
import org.batchdeck.connector.recording.Scope;
import org.osgi.service.component.annotations.Component;

/** Samples each licence. Each state is a gauge of 0 or 1, whose mean is then its share of the time observed. */
@Component(service = Sampler.class)
public final class LicenseSampler implements Sampler {
    static final String CONFIGURED = "configured";
    static final String USED = "used";
    static final String RESERVED = "reserved";
    static final String USE = "use";

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.LICENSES);
    }

    @Override
    public List<Sample> sample(Cluster cluster) {
        // A stale value would be recorded as if it had held since.
        return cluster
                .snapshot(parts())
                .reading(Part.LICENSES)
                .filter(reading -> reading.failure() == null)
                .map(Reading::value)
                .orElse(List.of())
                .stream()
                .map(LicenseSampler::sample)
                .toList();
    }

    private static Sample sample(License license) {
        Map<String, Double> values = new HashMap<>();
        Optional.ofNullable(license.total()).ifPresent(count -> values.put(CONFIGURED, (double) count));
        Optional.ofNullable(license.used()).ifPresent(count -> values.put(USED, (double) count));
        Optional.ofNullable(license.reserved()).ifPresent(count -> values.put(RESERVED, (double) count));
        Optional.ofNullable(LicenseState.useOf(license)).ifPresent(share -> values.put(USE, share));
        Optional.ofNullable(LicenseState.of(license))
                .ifPresent(now -> Stream.of(LicenseState.values())
                        .forEach(state -> values.put(state.word(), state == now ? 1.0 : 0.0)));
        return new Sample(Scope.LICENSE, license.key(), values);
    }
}
