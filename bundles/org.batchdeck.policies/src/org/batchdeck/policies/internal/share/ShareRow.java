package org.batchdeck.policies.internal.share;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.policy.Share;
import org.jspecify.annotations.Nullable;

/** @param label tells it from the other rows: a name in the table, and a path in the tree */
record ShareRow(String label, Share share) {

    /** A user who has shares in several accounts has a row for each. */
    static List<ShareRow> flat(List<Share> shares) {
        Map<Credential.Ref, Long> counts =
                shares.stream().collect(Collectors.groupingBy(Share::holder, Collectors.counting()));
        return shares.stream()
                .map(share -> new ShareRow(
                        share.holder().words()
                                + (counts.getOrDefault(share.holder(), 0L) > 1 && share.account() != null
                                        ? " in " + share.account()
                                        : ""),
                        share))
                .toList();
    }

    /** Each before those below it. One whose account is not listed, or is its own ancestor, stands at the top. */
    static List<ShareRow> tree(List<Share> shares) {
        Map<String, Share> accounts = new HashMap<>();
        // A scheduler may have kinds of its own above users, such as projects.
        shares.stream()
                .filter(share -> !share.holder().kind().equals(Credential.USER))
                .forEach(share -> accounts.merge(
                        share.holder().name(),
                        share,
                        (first, later) -> later.holder().kind().equals(Credential.ACCOUNT) ? later : first));
        Map<Share, List<Share>> children = new IdentityHashMap<>();
        List<Share> roots = new ArrayList<>();
        for (Share share : shares) {
            Share parent = accounts.get(share.account());
            (parent == null ? roots : children.computeIfAbsent(parent, key -> new ArrayList<>())).add(share);
        }
        List<ShareRow> rows = new ArrayList<>(shares.size());
        Set<Share> placed = Collections.newSetFromMap(new IdentityHashMap<>());
        Stream.concat(roots.stream(), shares.stream()).forEach(share -> descend("", share, children, placed, rows));
        return rows;
    }

    /** Target less usage: above 0 for one that has had less than its due. */
    @Nullable
    Double gap() {
        return share.target() instanceof Double target && share.usage() instanceof Double usage ? target - usage : null;
    }

    private static void descend(
            String above, Share share, Map<Share, List<Share>> children, Set<Share> placed, List<ShareRow> rows) {
        if (placed.add(share)) {
            String path = above + share.holder().words().replace(Column.STEP, Column.STEP.strip());
            rows.add(new ShareRow(path, share));
            children.getOrDefault(share, List.of())
                    .forEach(child -> descend(path + Column.STEP, child, children, placed, rows));
        }
    }
}
