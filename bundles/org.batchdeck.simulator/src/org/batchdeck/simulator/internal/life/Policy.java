package org.batchdeck.simulator.internal.life;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.QosSetting;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.Owner;
import org.batchdeck.simulator.internal.site.DemoQueue;
import org.batchdeck.simulator.internal.site.Organization;
import org.batchdeck.simulator.internal.site.Site;
import org.batchdeck.simulator.internal.site.Terms;
import org.batchdeck.simulator.internal.site.User;
import org.jspecify.annotations.Nullable;

/** What the organization's settings come to for the jobs of one user, group, account, QoS and queue. */
final class Policy {

    /** Why its jobs may not be submitted or start; else null. */
    private final @Nullable String denial;

    final Owner owner;

    private final long wallTime;
    private final double preemptAfter;
    private final double preemptAtExpansion;
    final @Nullable String reservation;
    /** The nodes outside its partitions. */
    final BitSet barred = new BitSet();

    final boolean backfills;
    final boolean reserves;
    /** All that its jobs count against. */
    final Tally[] tallies;
    /** Those of them whose limits its jobs must keep to. */
    private final Tally[] binding;

    Policy(Site site, User user, String qos, DemoQueue queue, Function<Ref, Tally> tallyOf) {
        Organization organization = site.organization();
        List<Ref> chain = organization.chain(user);
        Ref service = new Ref(Credential.QOS, qos);
        List<String> flags = organization.flags(qos);
        preemptAfter = threshold(organization.value(service, QosSetting.PREEMPT_AFTER));
        preemptAtExpansion = threshold(organization.value(service, QosSetting.PREEMPT_AT_EXPANSION));
        denial = denial(organization, user, chain, qos, queue);
        owner = new Owner(user.login(), user.group(), user.account(), qos);
        wallTime = organization.wallTime(qos);
        backfills = !flags.contains("no-backfill");
        reserves = !flags.contains("no-reservation");

        chain.add(service);
        String required = organization.nearest(chain, CredentialSetting.RESERVATION);
        reservation = required.isEmpty() ? null : required;
        String partitions = organization.nearest(chain, CredentialSetting.PARTITION_LIST);
        if (!partitions.isEmpty()) {
            Words.items(partitions).forEach(feature -> barred.or(site.layout().nodesWith(List.of(feature))));
            barred.flip(0, site.layout().hosts().size());
        }

        chain.add(new Ref(Credential.QUEUE, queue.word()));
        List<Tally> limiting = new ArrayList<>();
        for (Ref holder : chain) {
            Tally tally = tallyOf.apply(holder);
            if (tally.limitsAnything()) {
                limiting.add(tally);
            }
        }
        tallies = limiting.toArray(new Tally[0]);
        binding = flags.contains("ignore-limits") ? new Tally[] {tallyOf.apply(service)} : tallies;
    }

    /** Whether the waiting job may start, as {@link #objection} but without making words. */
    boolean admits(DemoJob job, long now) {
        return denial == null && passing(job, now, true) == null && overspent(job, now) == null;
    }

    /** Why the waiting job may start nowhere; else null. */
    @Nullable
    String objection(DemoJob job, long now) {
        if (denial != null) {
            return denial;
        }
        if (passing(job, now, true) instanceof Tally tally) {
            return tally.reason(Objects.requireNonNull(tally.passed(job, now, true)));
        }
        return overspent(job, now) instanceof Tally tally ? tally.reason("Budget") : null;
    }

    /** How long a job with this limit waits before it may preempt: until the first of its QoS's thresholds, if that has any. */
    long patience(long limit) {
        double first = Math.min(preemptAfter, Math.max(0, preemptAtExpansion - 1) * limit);
        return Double.isInfinite(first) ? 0 : (long) Math.min(first, Terms.LONGEST);
    }

    /** Whether the demo's own users would hand in such a job now. */
    boolean invites(Submission submission, long now) {
        for (Tally tally : binding) {
            if (tally.deters(now)) {
                return false;
            }
        }
        return denial == null && submission.limit() <= wallTime;
    }

    /** The first whose hard, or soft, limits the job would pass. */
    @Nullable
    Tally passing(DemoJob job, long now, boolean hard) {
        for (Tally tally : binding) {
            if (tally.passed(job, now, hard) != null) {
                return tally;
            }
        }
        return null;
    }

    private @Nullable Tally overspent(DemoJob job, long now) {
        for (Tally tally : tallies) {
            if (tally.overspends(job, now)) {
                return tally;
            }
        }
        return null;
    }

    private static @Nullable String denial(
            Organization organization, User user, List<Ref> chain, String qos, DemoQueue queue) {
        if (!organization.has(Credential.USER, user.login())) {
            return "InvalidUser";
        }
        if (!organization.accountsOf(user.login()).contains(user.account())) {
            return "InvalidAccount";
        }
        if (!organization.qosOf(chain).contains(qos)) {
            return "InvalidQOS";
        }
        return organization.mayUse(chain, queue) ? null : Terms.Breach.ACCESS.reason();
    }

    private static double threshold(String value) {
        return value.isEmpty() ? Double.POSITIVE_INFINITY : Double.parseDouble(value);
    }
}
