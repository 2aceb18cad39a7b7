package org.batchdeck.organization.internal.charge;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.model.Credential;
import org.jspecify.annotations.Nullable;

/**
 * Which QoS each cap's QoS has replaced. It is kept, since the jobs are priced long after the cap is lifted.
 *
 * @param byQos the replaced one, by the day on which that was first seen. The first also holds for all earlier days.
 */
public record StandIns(Map<String, Map<String, String>> byQos) {
    static Document<StandIns> document(Documents documents, Cluster cluster) {
        return documents.open(cluster.name(), "qos-stand-ins", StandIns.class, 1, new StandIns(Map.of()));
    }

    /** It writes only what is new. */
    public static void remember(Documents documents, Cluster cluster, List<Credential> present, Instant time) {
        LocalDate day = LocalDate.ofInstant(
                time, Tariff.document(documents, cluster).read().zone());
        Document<StandIns> document = document(documents, cluster);
        StandIns known = document.read();
        if (!known.with(present, day).equals(known)) {
            document.change(latest -> latest.with(present, day));
        }
    }

    /** The days on which a cap came to replace another QoS than before. */
    Stream<LocalDate> changes() {
        return byQos.values().stream()
                .flatMap(days -> days.keySet().stream().sorted().skip(1))
                .map(LocalDate::parse);
    }

    /** Null for an ordinary QoS. */
    @Nullable
    String replacedBy(@Nullable String qos, LocalDate day) {
        if (qos == null || !byQos.containsKey(qos)) {
            return null;
        }
        NavigableMap<String, String> days = new TreeMap<>(byQos.get(qos));
        Map.Entry<String, String> then = days.floorEntry(day.toString());
        return then != null
                ? then.getValue()
                : days.values().stream().findFirst().orElse(null);
    }

    private StandIns with(List<Credential> present, LocalDate day) {
        Map<String, Map<String, String>> all = new TreeMap<>(byQos);
        for (Credential one : present) {
            if (one.inherited().get(Credential.STANDS_FOR) instanceof Entity.Inherited replaced
                    && !replaced.value().equals(replacedBy(one.name(), day))) {
                Map<String, String> days = new TreeMap<>(all.getOrDefault(one.name(), Map.of()));
                days.put(day.toString(), replaced.value());
                all.put(one.name(), days);
            }
        }
        return new StandIns(all);
    }
}
