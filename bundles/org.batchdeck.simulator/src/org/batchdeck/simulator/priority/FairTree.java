package org.batchdeck.simulator.priority;

import java.util.Arrays;

/** Slurm's Fair Tree: a user's factor is their rank in a walk that takes the best-served branches last. */
final class FairTree {
    private final int users;
    /** What the next user's rank would be without ties. */
    private int untied;

    private int rank;

    private FairTree(int users) {
        this.users = users;
        untied = users;
        rank = users;
    }

    static void rate(Branch root, int users) {
        new FairTree(users).walk(root, false);
    }

    /** A branch that ties with the one before it gives its first user the rank of the user before. */
    private void walk(Branch account, boolean accountTied) {
        for (Branch one : account.rivals) {
            double used = account.meter.faded == 0 ? 0 : one.meter.faded / account.meter.faded;
            one.level = one.shares == null ? Double.POSITIVE_INFINITY : one.shares == 0 ? 0 : one.fraction() / used;
        }
        Branch[] order = account.rivals.toArray(new Branch[0]);
        Arrays.sort(order, FairTree::compare);
        for (int at = 0; at < order.length; at++) {
            Branch one = order[at];
            boolean tied = at == 0 ? accountTied : order[at - 1].level == one.level;
            if (one.isUser) {
                rank = tied ? rank : untied;
                one.factor = (double) rank / users;
                untied--;
            } else {
                walk(one, tied);
            }
        }
    }

    private static int compare(Branch one, Branch other) {
        return one.level == other.level
                ? Boolean.compare(other.isUser, one.isUser)
                : Double.compare(other.level, one.level);
    }
}
