package org.batchdeck.connector.slurm.internal.credentials;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.jspecify.annotations.Nullable;

/**
 * Who coordinates each account. The database runs a query for each account, or from the users' side for each user, which takes
 * far longer than all other lists together. So a long list is asked for in slices, and again only when it may have changed.
 */
public final class Coordinators {
    /** Up to this many accounts, asking costs no more than finding out whether to ask. */
    private static final int FEW = 100;

    private static final int SLICES = 4;
    private static final int MOST_NAMES = 2000;
    private static final Pattern PLAIN = Pattern.compile("[a-z0-9_][a-z0-9_.-]{0,49}");
    /** All that adds or removes a coordinator, and the one entry that every log starts with. */
    private static final String ACTIONS =
            "Action=Add Clusters,Add Account Coord,Remove Account Coords,Remove Accounts,Remove Users,Remove Associations,Modify Users";

    private volatile @Nullable Known known;

    /** @param log the database's transactions of {@link #ACTIONS}, from before the lists were read */
    private record Known(String log, Map<String, String> parents, Map<String, String> lists) {}

    /**
     * By account, with those of its ancestors included.
     *
     * @param parents of every account of the cluster
     */
    Map<String, String> read(Accounting slurm, Map<String, String> parents) {
        if (parents.size() <= FEW) {
            return list(slurm);
        }
        String log = log(slurm);
        Known last = known;
        Known base = last != null
                        && !log.isEmpty()
                        && last.log().equals(log)
                        && parents.entrySet().containsAll(last.parents().entrySet())
                ? last
                : new Known(log, Map.of(), Map.of());
        Map<String, String> lists = new ConcurrentHashMap<>(base.lists());
        List<String> names = parents.keySet().stream()
                .filter(name -> !base.parents().containsKey(name))
                .sorted()
                .toList();
        if (names.size() > SLICES * MOST_NAMES || !names.stream().allMatch(PLAIN.asMatchPredicate())) {
            lists.putAll(list(slurm));
        } else {
            int size = Math.max(FEW, Math.ceilDiv(names.size(), SLICES));
            Tables.sideBySide(
                    IntStream.range(0, Math.ceilDiv(names.size(), size))
                            .mapToObj(slice -> names.subList(slice * size, Math.min(names.size(), (slice + 1) * size)))
                            .<Runnable>map(some -> () -> lists.putAll(list(slurm, Script.naming("Name", some))))
                            .toList(),
                    () -> {});
        }
        known = new Known(log, Map.copyOf(parents), lists);
        return lists;
    }

    private static Map<String, String> list(Accounting slurm, String... conditions) {
        Map<String, String> lists = new HashMap<>();
        slurm.rows(
                Tables.into(lists),
                Stream.of(List.of("accounts", "WithCoord"), List.of(conditions), List.of("format=Account,Coordinators"))
                        .flatMap(List::stream)
                        .toArray(String[]::new));
        return lists;
    }

    /** Empty when it is hidden from this user, and so proves nothing. */
    private static String log(Accounting slurm) {
        try {
            return slurm.text("transactions", ACTIONS, "format=ID").strip();
        } catch (Fault hidden) {
            return "";
        }
    }
}
