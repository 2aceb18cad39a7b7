package org.batchdeck.simulator.priority;

import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.policy.Share;
import org.jspecify.annotations.Nullable;

/** What a credential should get under Moab's fair share, against what it has had. */
final class Target {
    private static final double HOUR = 3600;

    /** NaN if it has none. */
    private final double amount;

    private final boolean absolute;
    private final double least;
    private final double most;
    private final Meter own;
    private final Meter total;

    Target(Ref holder, Community community, Usage usage) {
        String kind = community.text(holder, CredentialSetting.SHARE_KIND.id());
        amount = community.number(holder, CredentialSetting.SHARE.id(), Double.NaN);
        absolute = kind.equals("absolute");
        least = kind.equals("floor") ? 0 : Double.NEGATIVE_INFINITY;
        most = kind.equals("cap") ? 0 : Double.POSITIVE_INFINITY;
        own = usage.meter(holder);
        total = usage.total();
    }

    boolean isSet() {
        return !Double.isNaN(amount);
    }

    /** In percentage points, or in core-hours if it is absolute; 0 without a target. */
    double value() {
        if (!isSet()) {
            return 0;
        }
        double whole = total.windowed();
        double had = absolute ? own.windowed() / HOUR : whole == 0 ? 0 : 100 * own.windowed() / whole;
        return Math.max(least, Math.min(most, amount - had));
    }

    Share share(Ref holder, @Nullable String account, Usage usage) {
        double whole = total.windowed();
        return new Share(
                holder,
                account,
                isSet() ? amount : null,
                isSet() && !absolute ? amount / 100 : null,
                whole == 0 ? null : own.windowed() / whole,
                own.windowed(),
                isSet() ? value() : null,
                null,
                usage.fractions(own));
    }
}
