package org.batchdeck.connector.change;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * Gives an account a cap on what it may still use, which does not decay and never kills a running job: jobs that would
 * pass it do not start. A driver that cannot promise both refuses, or says what it must change to do so.
 *
 * @param items the account
 * @param coreSeconds what it may use from now on; null lifts the cap
 */
public record CapAction(List<String> items, @Nullable Long coreSeconds) implements Action {
    public static final String KIND = "budget push";

    /** The {@link Limit#setting} under which a driver shows the cap, with the account as its holder and with what is used. */
    public static final String SETTING = "budget";

    /** Running jobs use some of it up before it is read back. */
    private static final double DRIFT = 0.01;

    private static final long ROUNDING_SECONDS = 3600;

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public String describe() {
        String account = Words.named("account", items);
        return coreSeconds == null
                ? "Lift the cap of " + account
                : "Cap " + account + " at " + Words.count(coreSeconds / 3600, "more core-hour");
    }

    @Override
    public CapAction only(List<String> some) {
        return new CapAction(some, coreSeconds);
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.CREDENTIALS, Part.LIMITS);
    }

    @Override
    public Optional<Set<String>> reached(Snapshot before, Snapshot after) {
        return Optional.of(items.stream()
                .filter(account -> leftTo(account, after) instanceof Long left
                        ? coreSeconds != null && Math.abs(left - coreSeconds) <= ROUNDING_SECONDS + DRIFT * coreSeconds
                        : coreSeconds == null)
                .collect(Collectors.toSet()));
    }

    @Override
    public List<Action> undoing(Snapshot before) {
        return items.stream()
                .<Action>map(account -> new CapAction(List.of(account), leftTo(account, before)))
                .toList();
    }

    /** The core-seconds that an account's cap still allows; null when it has none. */
    public static @Nullable Long leftTo(String account, Snapshot snapshot) {
        Credential.Ref holder = new Credential.Ref(Credential.ACCOUNT, account);
        for (Limit limit : snapshot.get(Part.LIMITS)) {
            if (limit.holder().equals(holder)
                    && limit.setting().equals(SETTING)
                    && limit.hard() instanceof Double hard) {
                return Math.max(0, Math.round(hard - Objects.requireNonNullElse(limit.used(), 0.0)));
            }
        }
        return null;
    }
}
