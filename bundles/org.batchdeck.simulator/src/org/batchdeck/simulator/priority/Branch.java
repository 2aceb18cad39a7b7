package org.batchdeck.simulator.priority;

import java.util.ArrayList;
import java.util.List;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.jspecify.annotations.Nullable;

/** An account or a user's place in the {@link ShareTree}. */
final class Branch {
    final Ref holder;
    final @Nullable Branch parent;
    /** Null if it uses its parent's. */
    final @Nullable Double shares;

    final Meter meter;
    /** Its own, or else that of the nearest above it. */
    final double priority;

    final boolean isUser;
    /** Those that compete below it: the children of an account that has no shares compete with that account's siblings. */
    final List<Branch> rivals = new ArrayList<>();

    double rivalShares;
    double level;
    double factor;

    Branch(Ref holder, @Nullable Branch parent, @Nullable Double shares, @Nullable Double priority, Meter meter) {
        this.holder = holder;
        this.parent = parent;
        this.shares = shares;
        this.meter = meter;
        this.priority = priority != null ? priority : parent == null ? 0 : parent.priority;
        isUser = holder.kind().equals(Credential.USER);
        if (parent != null && (isUser || shares != null)) {
            parent.arena().rivals.add(this);
            parent.arena().rivalShares += shares == null ? 0 : shares;
        }
    }

    /** Its fraction of the shares among its rivals; 1 if it uses its parent's. */
    double fraction() {
        if (parent == null || shares == null) {
            return 1;
        }
        return shares == 0 ? 0 : shares / parent.arena().rivalShares;
    }

    /** Its fraction of the whole cluster. */
    double target() {
        return parent == null ? 1 : fraction() * parent.target();
    }

    /** An account that uses its parent's shares has its parent's factor. */
    double factor() {
        return isUser ? factor : arena().factor;
    }

    private Branch arena() {
        return shares == null && parent != null ? parent.arena() : this;
    }
}
