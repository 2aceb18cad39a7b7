package org.batchdeck.simulator.priority;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.policy.Share;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.simulator.priority.Community.Seat;
import org.jspecify.annotations.Nullable;

/** Makes a {@link Community} of what a driver tells. */
final class Census {
    /** The flag of a credential that has no shares of its own. */
    private static final String PARENTS_SHARE = "parents-share";
    /** An account of this name at the top stands for the whole cluster. */
    private static final String ROOT = "root";

    private static final Set<String> COMMON =
            Set.of(Credential.USER, Credential.GROUP, Credential.ACCOUNT, Credential.QOS, Credential.QUEUE);

    private final Map<Ref, Credential> credentials = new LinkedHashMap<>();
    /** By user, their places in accounts where those are credentials of their own. */
    private final Map<Ref, List<Credential>> places = new HashMap<>();

    private final Map<Ref, Ref> userOfPlace = new HashMap<>();
    private final List<Share> shares = new ArrayList<>();

    Census(List<Credential> all, List<Share> reported) {
        for (Credential one : all) {
            credentials.put(one.ref(), one);
        }
        for (Credential user : all) {
            for (Ref reached : user.kind().equals(Credential.USER) ? user.reaches() : List.<Ref>of()) {
                if (!COMMON.contains(reached.kind())
                        && credentials.get(reached) instanceof Credential place
                        && place.parents().size() == 1) {
                    places.computeIfAbsent(user.ref(), key -> new ArrayList<>()).add(place);
                    userOfPlace.put(reached, user.ref());
                }
            }
        }
        for (Share one : reported) {
            if (!isRoot(one.holder(), one.account())) {
                shares.add(new Share(
                        userOfPlace.getOrDefault(one.holder(), one.holder()),
                        above(one.account()),
                        one.shares(),
                        one.target(),
                        one.usage(),
                        one.coreSeconds(),
                        one.factor(),
                        one.level(),
                        one.windows()));
            }
        }
    }

    Community community(List<String> queues) {
        Map<Ref, Map<String, String>> settings = new LinkedHashMap<>();
        for (Credential one : credentials.values()) {
            if (COMMON.contains(one.kind())) {
                settings.put(one.ref(), one.settings());
            }
        }
        // Only a scheduler with windows or kinds of targets has percentages as its credentials' shares.
        boolean relative = !shares.isEmpty()
                && shares.stream().allMatch(one -> one.windows().isEmpty())
                && settings.values().stream()
                        .noneMatch(values -> values.containsKey(CredentialSetting.SHARE_KIND.id()));
        if (relative) {
            takeTargets(settings);
        }
        return new Community(
                List.copyOf(queues), settings, relative ? reportedTree() : declaredTree(), List.copyOf(shares));
    }

    private void takeTargets(Map<Ref, Map<String, String>> settings) {
        Map<Ref, Double> percent = new LinkedHashMap<>();
        for (Share one : shares) {
            if (one.target() instanceof Double target) {
                percent.merge(one.holder(), 100 * target, Double::sum);
            }
        }
        percent.keySet().forEach(holder -> settings.putIfAbsent(holder, Map.of()));
        settings.replaceAll((holder, given) -> {
            Map<String, String> values = new HashMap<>(given);
            values.put(CredentialSetting.SHARE.id(), Objects.toString(percent.get(holder), ""));
            return values;
        });
    }

    private List<Seat> reportedTree() {
        List<Seat> tree = new ArrayList<>();
        for (Share one : shares) {
            if (Set.of(Credential.GROUP, Credential.QOS, Credential.QUEUE)
                    .contains(one.holder().kind())) {
                continue;
            }
            String account = above(one.account());
            Credential own = credentials.get(one.holder());
            for (Credential place : places.getOrDefault(one.holder(), List.of()).reversed()) {
                own = above(place.parents().getFirst()).equals(account) ? place : own;
            }
            Ref holder = one.holder().kind().equals(Credential.USER)
                    ? one.holder()
                    : new Ref(Credential.ACCOUNT, one.holder().name());
            tree.add(new Seat(
                    holder, account, one.shares(), own == null ? null : number(own, CredentialSetting.PRIORITY)));
        }
        return tree;
    }

    private List<Seat> declaredTree() {
        List<Seat> tree = new ArrayList<>();
        for (Credential one : credentials.values()) {
            String first = one.parents().isEmpty() ? null : one.parents().getFirst();
            if (one.kind().equals(Credential.ACCOUNT) && !isRoot(one.ref(), first)) {
                tree.add(seat(one.ref(), first, one));
            } else if (places.get(one.ref()) instanceof List<Credential> own) {
                own.forEach(place -> tree.add(seat(one.ref(), place.parents().getFirst(), place)));
            } else if (one.kind().equals(Credential.USER)) {
                for (String account : first == null ? List.of("") : one.parents()) {
                    tree.add(seat(one.ref(), account, one));
                }
            }
        }
        return tree;
    }

    private Seat seat(Ref holder, @Nullable String account, Credential source) {
        Double given = ValueForm.YES.equals(source.settings().get(PARENTS_SHARE))
                ? null
                : Objects.requireNonNullElse(number(source, CredentialSetting.SHARE), Double.valueOf(1));
        return new Seat(holder, above(account), given, number(source, CredentialSetting.PRIORITY));
    }

    private String above(@Nullable String account) {
        return account == null || isRoot(new Ref(Credential.ACCOUNT, account), null) ? "" : account;
    }

    private boolean isRoot(Ref holder, @Nullable String account) {
        return holder.name().equals(ROOT)
                && holder.kind().equals(Credential.ACCOUNT)
                && account == null
                && !(credentials.get(holder) instanceof Credential known
                        && !known.parents().isEmpty());
    }

    private static @Nullable Double number(Credential one, Setting setting) {
        String text = one.settings().getOrDefault(setting.id(), "");
        return text.isEmpty() ? null : Double.valueOf(text);
    }
}
