package org.batchdeck.simulator.priority;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.policy.FairShareSettings;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.policy.Share;
import org.batchdeck.simulator.priority.Community.Seat;
import org.jspecify.annotations.Nullable;

/** The accounts and their users. Whoever it was not told of joins it, with one share, when a job of theirs is first ranked. */
final class ShareTree {
    private final Usage usage;
    private final boolean classic;
    private final double dampening;
    private final Branch root;
    private final Map<String, Branch> accounts = new HashMap<>();
    private final Map<String, Branch> seats = new HashMap<>();
    private final Map<String, Branch> firstSeats = new HashMap<>();
    private final List<Branch> branches = new ArrayList<>();
    /** Users and their accounts, in the order in which they joined. */
    private final List<String[]> joined = new ArrayList<>();

    private int users;
    private double highestPriority;
    private long rated = Long.MIN_VALUE;

    ShareTree(PolicyModel policy, List<Seat> tree, Usage usage) {
        this.usage = usage;
        classic = policy.text(FairShareSettings.ALGORITHM).equals(FairShareSettings.CLASSIC);
        dampening = Math.max(1, policy.number(FairShareSettings.DAMPENING, 1));
        root = new Branch(new Ref(Credential.ACCOUNT, ""), null, 1.0, null, usage.total());
        accounts.put("", root);
        Map<String, Seat> unplaced = new HashMap<>();
        for (Seat seat : tree) {
            if (!seat.isUser()) {
                unplaced.putIfAbsent(seat.holder().name(), seat);
            }
        }
        for (Seat seat : tree) {
            if (seat.isUser()) {
                Branch branch = addUser(seat, account(seat.account(), unplaced));
                firstSeats.putIfAbsent(seat.holder().name(), branch);
            } else {
                account(seat.holder().name(), unplaced);
            }
        }
    }

    /** A user whose job names no account that the tree has is in their first one. Null for a stranger. */
    @Nullable
    Branch seat(String user, String account) {
        Branch seat = seats.get(Usage.key(user, account));
        return seat != null || (!account.isEmpty() && accounts.containsKey(account)) ? seat : firstSeats.get(user);
    }

    Branch join(String user, String account) {
        if (seat(user, account) instanceof Branch known) {
            return known;
        }
        joined.add(new String[] {user, account});
        return addUser(new Seat(new Ref(Credential.USER, user), account, 1.0, null), account(account, new HashMap<>()));
    }

    List<String[]> joined() {
        return joined;
    }

    /** The account and those above it, nearest first. One that is not in the tree has nothing above it. */
    List<Ref> lineage(String account) {
        List<Ref> line = new ArrayList<>(List.of(new Ref(Credential.ACCOUNT, account)));
        Branch own = accounts.get(account);
        for (Branch above = own == null ? null : own.parent; above != null && above != root; above = above.parent) {
            line.add(above.holder);
        }
        return line;
    }

    double highestPriority() {
        return highestPriority;
    }

    /** As of the last tick. A stranger has used nothing. */
    double factor(@Nullable Branch seat) {
        rate();
        return seat == null ? 1 : seat.factor;
    }

    /** Each account comes before what is in it. */
    List<Branch> branches() {
        return branches;
    }

    List<Share> shares() {
        rate();
        double total = root.meter.faded;
        return branches.stream()
                .map(one -> {
                    boolean competes = one.isUser || one.shares != null;
                    return new Share(
                            one.holder,
                            above(one),
                            one.shares,
                            one.target(),
                            total == 0 ? null : one.meter.faded / total,
                            one.meter.faded,
                            one.isUser || classic ? one.factor() : null,
                            classic || !competes ? null : one.level,
                            usage.fractions(one.meter));
                })
                .toList();
    }

    /** The name of the account above it; null at the top. */
    @Nullable
    String above(Branch branch) {
        return branch.parent == null || branch.parent == root ? null : branch.parent.holder.name();
    }

    private void rate() {
        if (rated != usage.counted()) {
            rated = usage.counted();
            if (classic) {
                Classic.rate(root, dampening);
            } else {
                FairTree.rate(root, users);
            }
        }
    }

    /** An account that is its own ancestor is cut loose where the circle closes. */
    private Branch account(String name, Map<String, Seat> unplaced) {
        if (accounts.get(name) instanceof Branch known) {
            return known;
        }
        Ref holder = new Ref(Credential.ACCOUNT, name);
        Seat seat = Objects.requireNonNullElse(unplaced.remove(name), new Seat(holder, "", 1.0, null));
        Branch parent = account(seat.account(), unplaced);
        return accounts.computeIfAbsent(name, key -> add(seat, parent, usage.meter(holder)));
    }

    private Branch addUser(Seat seat, Branch account) {
        String key = Usage.key(seat.holder().name(), seat.account());
        Branch branch = add(seat, account, usage.meter(key));
        seats.putIfAbsent(key, branch);
        users++;
        return branch;
    }

    private Branch add(Seat seat, Branch parent, Meter meter) {
        Branch branch = new Branch(seat.holder(), parent, seat.shares(), seat.priority(), meter);
        branches.add(branch);
        highestPriority = Math.max(highestPriority, branch.priority);
        rated = Long.MIN_VALUE;
        return branch;
    }
}
