package org.batchdeck.connector.slurm.internal.live;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.policy.Share;
import org.batchdeck.connector.slurm.internal.settings.Policies;
import org.jspecify.annotations.Nullable;

/** The fair-share tree, from sshare. The account root stands for the whole cluster, and is left out. */
final class Shares {
    private static final String ROOT = "root";

    private enum Field {
        ACCOUNT,
        USER,
        RAWSHARES,
        NORMSHARES,
        RAWUSAGE,
        NORMUSAGE,
        FAIRSHARE,
        LEVELFS
    }

    private final boolean fairTree;
    private final Map<List<String>, Share> shares = new LinkedHashMap<>();
    /** The accounts above the present row, outermost first. */
    private final List<String> path = new ArrayList<>();

    private final Map<String, Double> targets = new HashMap<>(Map.of(ROOT, 1.0));

    private Shares(boolean fairTree) {
        this.fairTree = fairTree;
    }

    static List<Share> read(Commands commands, Config config) {
        if (Policies.isBasic(config.settings())) {
            throw Fault.failed("Slurm keeps no fair share with PriorityType=priority/basic.");
        }
        if (!config.accounting()) {
            throw Fault.failed("Slurm keeps no fair share without accounting.");
        }
        Shares tree =
                new Shares(!config.settings().getOrDefault("PriorityFlags", "").contains("NO_FAIR_TREE"));
        commands.table(
                Field.values().length,
                tree::add,
                "sshare",
                "--all",
                "--noheader",
                "--parsable2",
                "--format=" + Stream.of(Field.values()).map(Field::name).collect(Collectors.joining(",")));
        return List.copyOf(tree.shares.values());
    }

    private void add(String[] row) {
        String account = row[Field.ACCOUNT.ordinal()].stripLeading();
        String user = row[Field.USER.ordinal()];
        String above =
                user.isEmpty() ? enter(account, row[Field.ACCOUNT.ordinal()].length() - account.length()) : account;
        if (user.isEmpty() && account.equals(ROOT)) {
            return;
        }
        Double target = target(row, above);
        if (user.isEmpty() && target != null) {
            targets.put(account, target);
        }
        Double usage = number(row, Field.NORMUSAGE);
        // Until Slurm's first calculation a new association has no usage, and zeros for the rest.
        Share share = new Share(
                user.isEmpty()
                        ? new Credential.Ref(Credential.ACCOUNT, account)
                        : new Credential.Ref(Credential.USER, user),
                ROOT.equals(above) ? null : above,
                number(row, Field.RAWSHARES),
                target,
                usage,
                number(row, Field.RAWUSAGE),
                usage == null ? null : number(row, Field.FAIRSHARE),
                usage == null || !fairTree ? null : number(row, Field.LEVELFS),
                List.of());
        shares.merge(List.of(account, user), share, Shares::together);
    }

    /** @return the account above it; null where that is hidden */
    private @Nullable String enter(String account, int depth) {
        path.subList(Math.min(depth, path.size()), path.size()).clear();
        String above = path.isEmpty() ? null : path.getLast();
        path.add(account);
        return above;
    }

    /** Fair Tree's normalized shares are among siblings. */
    private @Nullable Double target(String[] row, @Nullable String above) {
        Double own = number(row, Field.NORMSHARES);
        Double whole = targets.get(above);
        if (!fairTree) {
            return own;
        }
        if (row[Field.RAWSHARES.ordinal()].equals("parent")) {
            return whole;
        }
        return own == null || whole == null ? null : own * whole;
    }

    /** A user's associations with several partitions of one account. */
    private static Share together(Share one, Share other) {
        return new Share(
                one.holder(),
                one.account(),
                sum(one.shares(), other.shares()),
                one.shares() == null && other.shares() == null ? one.target() : sum(one.target(), other.target()),
                sum(one.usage(), other.usage()),
                sum(one.coreSeconds(), other.coreSeconds()),
                Objects.equals(one.factor(), other.factor()) ? one.factor() : null,
                Objects.equals(one.level(), other.level()) ? one.level() : null,
                List.of());
    }

    private static @Nullable Double sum(@Nullable Double one, @Nullable Double other) {
        return one == null || other == null ? null : one + other;
    }

    private static @Nullable Double number(String[] row, Field field) {
        return Facts.decimal(row[field.ordinal()]);
    }
}
