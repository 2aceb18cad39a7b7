package org.batchdeck.organization.internal.credential;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.limit.JobIndex;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Palette;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * Those that a credential shares with: the sub-accounts and users of its account, or else all of its kind.
 *
 * @param self it, as it stands among them; for a user's place in an account, the user
 * @param within the account that they are in; null if they are all of a kind
 * @param values of each, itself too
 */
record Siblings(Directory directory, Ref self, @Nullable String within, Map<Ref, Map<String, String>> values) {
    /** Those that are not to be named, and those that only history knows. */
    static final Ref OTHERS = new Ref("", Palette.OTHERS);

    /** @throws Fault for a kind by which jobs are not recorded */
    static Siblings of(Directory directory, Credential one) {
        Ref self = directory.userOf(one).orElse(one.ref());
        if (!JobIndex.tells(self.kind())) {
            throw Fault.failed("Jobs are not recorded by " + one.kind().replace('-', ' ')
                    + ", so it has no usage of its own; its members have.");
        }
        String usual = one.settings().get(CredentialSetting.DEFAULT_ACCOUNT.id());
        String within = one.parents().isEmpty()
                ? null
                : usual != null && one.parents().contains(usual)
                        ? usual
                        : one.parents().getFirst();
        Map<Ref, Map<String, String>> values = new LinkedHashMap<>();
        for (Credential other :
                within == null ? directory.credentials() : directory.membersOf(new Ref(Credential.ACCOUNT, within))) {
            boolean account = other.kind().equals(Credential.ACCOUNT);
            if (within == null
                    ? other.kind().equals(self.kind())
                            && (!account || other.parents().isEmpty())
                    : account) {
                values.put(other.ref(), directory.valuesOf(other));
            } else if (within != null && other.kind().equals(Credential.USER)) {
                values.put(other.ref(), directory.valuesWithin(other, within));
            }
        }
        return new Siblings(directory, self, within, values);
    }

    /** What history must be broken down by. */
    List<Dimension> by() {
        return within == null
                ? List.of(Words.choose("dimension", self.kind(), Dimension.class))
                : values.keySet().stream().anyMatch(ref -> ref.kind().equals(Credential.USER))
                        ? List.of(Dimension.ACCOUNT, Dimension.USER)
                        : List.of(Dimension.ACCOUNT);
    }

    Map<Dimension, List<String>> among() {
        return within == null ? Map.of() : Map.of(Dimension.ACCOUNT, directory.withThoseBelow(List.of(within)));
    }

    /** Whom a job counts for, from its values of {@link #by}. */
    Ref owner(@Nullable String first, @Nullable String user) {
        if (first == null) {
            return OTHERS;
        }
        if (within == null && !self.kind().equals(Credential.ACCOUNT)) {
            return shown(new Ref(self.kind(), first));
        }
        List<String> line = directory.lineage().upFrom(first);
        int step = (within == null ? line.size() : line.indexOf(within)) - 1;
        return step >= 0
                ? shown(new Ref(Credential.ACCOUNT, line.get(step)))
                : user == null ? OTHERS : shown(new Ref(Credential.USER, user));
    }

    /** Itself, unless it is to be among the {@link #OTHERS}. */
    Ref shown(Ref ref) {
        Map<String, String> its = values.get(ref);
        return its == null || (!ref.equals(self) && ValueForm.YES.equals(its.get(CredentialSetting.NO_STATISTICS.id())))
                ? OTHERS
                : ref;
    }

    /** With the scheduler's default share for each that has none set. */
    Siblings withUsualShares(Function<String, Optional<Schema>> schemas) {
        String id = CredentialSetting.SHARE.id();
        Map<String, String> usual = new HashMap<>();
        Map<Ref, Map<String, String>> all = new LinkedHashMap<>();
        values.forEach((ref, its) -> {
            Map<String, String> own = new HashMap<>(its);
            own.putIfAbsent(
                    id,
                    usual.computeIfAbsent(
                            ref.kind(),
                            kind -> schemas.apply(kind)
                                                    .flatMap(schema -> schema.setting(id))
                                                    .orElse(null)
                                            instanceof Property share
                                    ? share.usual()
                                    : ""));
            all.put(ref, own);
        });
        return new Siblings(directory, self, within, all);
    }

    /** Each one's part of the sum of their targets. One with no target, or one that is an amount, has none. */
    Map<Ref, Double> targets() {
        Map<Ref, Double> targets = new HashMap<>();
        values.forEach((ref, its) -> {
            String share = its.getOrDefault(CredentialSetting.SHARE.id(), "");
            if (share.matches("\\d+(\\.\\d+)?") && !"absolute".equals(its.get(CredentialSetting.SHARE_KIND.id()))) {
                targets.merge(shown(ref), Double.valueOf(share), Double::sum);
            }
        });
        double sum = targets.values().stream().mapToDouble(share -> share).sum();
        targets.replaceAll((ref, share) -> share / sum);
        return sum == 0 ? Map.of() : targets;
    }

    /** The cores that each holds now; none where that is unknown. */
    Map<Ref, Double> cores() {
        Map<Ref, Double> cores = new HashMap<>();
        for (Ref ref : values.keySet()) {
            Credential one = directory.get(ref);
            CredentialRow row = within != null && ref.kind().equals(Credential.USER)
                    ? directory.rowWithin("", one, within)
                    : directory.row(one);
            if (row.use().cores() instanceof Long held) {
                cores.merge(shown(ref), held.doubleValue(), Double::sum);
            }
        }
        return cores;
    }
}
