package org.batchdeck.connector.store.internal.query;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.history.Usage;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.duckdb.DuckDBAppender;

/** Tells attempts apart by the types of their nodes. Each host list is read once, however many attempts have it. */
record NodeMixes(Map<String, String> types) {
    /**
     * The attempts, with a column {@code mix} that is an index into the mixes.
     *
     * @param mixes holds the empty one, of unknown nodes, and gains the others
     */
    String join(Sql sql, String attempts, List<Map<String, Integer>> mixes) {
        List<String> lists =
                sql.rows(row -> row.getString(1), "SELECT DISTINCT hosts FROM (%s) WHERE hosts IS NOT NULL", attempts);
        Map<String, String> byName = new HashMap<>(types);
        new TreeMap<>(types).forEach((host, type) -> byName.putIfAbsent(withoutDomain(host), type));
        Map<Map<String, Integer>, Integer> places = new HashMap<>(Map.of(Map.of(), 0));
        sql.run("CREATE TEMP TABLE mixes (hosts VARCHAR, place INTEGER)");
        try (DuckDBAppender table = sql.appender("mixes")) {
            for (String list : lists) {
                int place = places.computeIfAbsent(mix(list, byName), mix -> {
                    mixes.add(Map.copyOf(mix));
                    return mixes.size() - 1;
                });
                table.beginRow().append(list).append(place).endRow();
            }
        } catch (SQLException e) {
            throw Sql.fault(e);
        }
        return Sql.fill("SELECT *, coalesce(place, 0) AS mix FROM (%s) LEFT JOIN mixes USING (hosts)", attempts);
    }

    private static Map<String, Integer> mix(String list, Map<String, String> byName) {
        Map<String, Integer> mix = new HashMap<>();
        try {
            for (String host : HostList.expand(list)) {
                mix.merge(
                        byName.getOrDefault(host, byName.getOrDefault(withoutDomain(host), Usage.NO_TYPE)),
                        1,
                        Integer::sum);
            }
            return mix;
        } catch (Fault unreadable) {
            return Map.of();
        }
    }

    /** Accounting and the node list may differ in that. An address has no domain. */
    private static String withoutDomain(String host) {
        int dot = host.indexOf('.');
        return dot < 0 || Character.isDigit(host.charAt(host.length() - 1)) ? host : host.substring(0, dot);
    }
}
