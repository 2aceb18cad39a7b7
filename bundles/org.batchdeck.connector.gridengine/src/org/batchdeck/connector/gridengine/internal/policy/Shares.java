package org.batchdeck.connector.gridengine.internal.policy;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.gridengine.internal.live.Commands;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.gridengine.internal.schema.ThingSchemas;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.policy.Policy;
import org.batchdeck.connector.policy.Share;
import org.batchdeck.connector.transport.ClusterFiles;
import org.jspecify.annotations.Nullable;

/** The share tree with its usage, from sge_share_mon; without that program, with its targets alone. */
public final class Shares {
    private static final List<String> OPTIONS = List.of("-c", "1", "-u", "-n");
    /** It is installed in utilbin, apart from the commands. Debian's commands set SGE_ROOT themselves. */
    private static final String UTILITY = """
        bin=$1; shift; case $bin in "~/"*) bin=$HOME/${bin#??};; esac
        [ -z "$bin" ] || exec "$bin/../../utilbin/$(basename "$bin")/sge_share_mon" "$@"
        if [ -z "$SGE_ROOT" ] && [ -r /etc/default/gridengine ]; then set -a; . /etc/default/gridengine; fi
        exec "${SGE_ROOT:?}/utilbin/$("$SGE_ROOT/util/arch")/sge_share_mon" "$@"
        """;

    private Shares() {}

    /** @param bin the connection's command folder; null for the PATH */
    public static Reading<List<Share>> read(Commands commands, @Nullable String bin, Instant now) {
        ShareTree tree = ShareTree.read(commands);
        if (tree.shares().isEmpty()) {
            return Reading.of(List.of(), now);
        }
        String why = "";
        for (List<String> program : List.of(
                List.of("sge_share_mon"),
                ClusterFiles.script(UTILITY, Objects.toString(bin, "")).arguments())) {
            try {
                return Reading.of(
                        monitored(
                                commands.transport()
                                        .text(Commands.call(Stream.concat(program.stream(), OPTIONS.stream())
                                                .toList())),
                                tree),
                        now);
            } catch (Fault fault) {
                why = why.isEmpty() ? fault.sentence() : why;
            }
        }
        return Reading.of(configured(tree), now).partly("Usage is unknown without sge_share_mon. " + why);
    }

    /** Without usage. The users that a {@code default} node stands for stay, with that node's shares. */
    public static List<Share> edited(List<Share> present, Policy policy, Policy edited) {
        List<Entity> were = policy.things().getOrDefault(ThingSchemas.SHARE_NODE.id(), List.of());
        List<Entity> nodes = edited.things().getOrDefault(ThingSchemas.SHARE_NODE.id(), List.of());
        if (nodes.equals(were)) {
            return present;
        }
        ShareTree tree = ShareTree.of(
                were,
                nodes,
                present.stream()
                        .map(Share::holder)
                        .filter(one -> one.kind().equals(Credential.ACCOUNT))
                        .map(Credential.Ref::name)
                        .collect(Collectors.toSet()));
        List<Share> shares = new ArrayList<>(configured(tree));
        for (Share one : present) {
            if (one.account() instanceof String above
                    && ShareTree.name(above).equals(ShareTree.DEFAULT)
                    && tree.shares().get(above) instanceof Long own) {
                shares.add(new Share(one.holder(), above, (double) own, null, null, null, null, null, List.of()));
            }
        }
        return List.copyOf(shares);
    }

    /** It lists each user that a {@code default} node stands for below that node. */
    private static List<Share> monitored(String answer, ShareTree tree) {
        List<Share> shares = new ArrayList<>();
        for (String line : answer.lines().filter(one -> !one.isBlank()).toList()) {
            Map<String, String> node = Stanzas.pairs(line.strip());
            String path = node.getOrDefault("node_name", "");
            if (path.startsWith("/") && path.length() > 1) {
                boolean active = !node.getOrDefault("job_count", "0").equals("0");
                shares.add(new Share(
                        holder(path, tree),
                        above(path, tree),
                        Amounts.number(node.get("shares")),
                        Amounts.number(node.get("total%")),
                        Amounts.number(node.get("actual_share")),
                        Amounts.number(node.get("usage")),
                        active ? Amounts.number(node.get("short_target_share")) : null,
                        null,
                        List.of()));
            }
        }
        if (shares.isEmpty()) {
            throw Fault.failed("The answer of sge_share_mon is not a share tree.");
        }
        return List.copyOf(shares);
    }

    private static List<Share> configured(ShareTree tree) {
        Map<String, Long> totals = new HashMap<>();
        tree.shares().forEach((path, own) -> totals.merge(ShareTree.above(path), own, Long::sum));
        Map<String, Double> targets = new HashMap<>();
        List<Share> shares = new ArrayList<>();
        tree.shares().forEach((path, own) -> {
            String above = ShareTree.above(path);
            double target = own == 0 ? 0 : targets.getOrDefault(above, 1.0) * own / totals.getOrDefault(above, own);
            targets.put(path, target);
            shares.add(new Share(
                    holder(path, tree), above(path, tree), (double) own, target, null, null, null, null, List.of()));
        });
        return List.copyOf(shares);
    }

    /** What is neither a project nor a user goes by its path, since its name may come again elsewhere. */
    private static Credential.Ref holder(String path, ShareTree tree) {
        String name = ShareTree.name(path);
        if (tree.isBranch(path) || name.equals(ShareTree.DEFAULT)) {
            return new Credential.Ref(ThingSchemas.SHARE_NODE.id(), path);
        }
        return new Credential.Ref(
                tree.isProject(path) && tree.shares().containsKey(path) ? Credential.ACCOUNT : Credential.USER, name);
    }

    private static @Nullable String above(String path, ShareTree tree) {
        String above = ShareTree.above(path);
        return above.isEmpty() ? null : holder(above, tree).name();
    }
}
