package org.batchdeck.connector.gridengine.internal.live;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.gridengine.internal.notation.TaskIds;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.License;

/** The consumables of the whole cluster, which is how Grid Engine counts licences. */
public final class Licenses {
    private Licenses() {}

    public static List<License> read(Commands commands, Config config) {
        Complexes complexes = config.complexes();
        Map<String, String> totals = new TreeMap<>(Stanzas.pairs(commands.objects("-se", List.of("global")).stream()
                .findFirst()
                .orElse(Map.of())
                .get("complex_values")));
        totals.keySet().removeIf(name -> name.equals("slots") || !complexes.isCounted(name));
        Collection<Row> rows = totals.isEmpty() ? List.of() : Row.read(commands, "rs");
        List<License> licenses = new ArrayList<>();
        totals.forEach((name, total) -> {
            List<License.Holder> holders = new ArrayList<>();
            for (Row row : rows) {
                Long count = complexes.total(
                        name, row.requests(), row.slots(), row.hosts().size());
                if (count != null && count > 0) {
                    TaskIds.expand(row.number(), row.tasks())
                            .forEach(id -> holders.add(new License.Holder(
                                    row.owner(), HostList.compress(row.hosts()), id, count, row.start())));
                }
            }
            licenses.add(new License(
                    name,
                    null,
                    Amounts.whole(total),
                    holders.stream().mapToLong(License.Holder::count).sum(),
                    null,
                    List.copyOf(holders)));
        });
        return List.copyOf(licenses);
    }
}
