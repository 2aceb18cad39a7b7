package org.batchdeck.organization.internal.charge;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.KeptAction;
import org.batchdeck.connector.change.Result;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Settings;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Changes some of a tariff's rates and rules, or its currency, unless someone else has changed the same meanwhile. */
public record TariffAction(Documents documents, Cluster cluster, Change change) implements KeptAction {
    /** The item that stands for the currency and the time zone. */
    static final String CURRENCY = "currency";
    /** With their first day, the item that stands for a set of rules. Any other item is a rate's id. */
    static final String RULES = "rules/";

    private static final String KIND = "rate keep";

    /** Only the items' parts of the two tariffs matter. */
    public record Change(List<String> items, Tariff seen, Tariff wanted) {}

    /** Lets it be undone from the audit log. */
    @Component
    public static final class Revival implements KeptAction.Reviver {
        private final Documents documents;

        @Activate
        public Revival(@Reference Documents documents) {
            this.documents = documents;
        }

        @Override
        public String kind() {
            return KIND;
        }

        @Override
        public KeptAction revive(Cluster cluster, String saved) {
            return new TariffAction(documents, cluster, JsonFile.fromText(saved, Change.class));
        }
    }

    @Override
    public String kind() {
        return KIND;
    }

    /** Imported history is billed too, and has no scheduler. */
    @Override
    public List<String> needs() {
        return List.of();
    }

    @Override
    public Optional<String> saved() {
        return Optional.of(JsonFile.textOf(change));
    }

    @Override
    public String describe() {
        return items().stream().map(this::describe).collect(Collectors.joining("; "));
    }

    @Override
    public List<String> items() {
        return change.items();
    }

    @Override
    public TariffAction only(List<String> some) {
        return new TariffAction(documents, cluster, new Change(some, change.seen(), change.wanted()));
    }

    @Override
    public Map<String, Result> passedOver(Snapshot before) {
        Tariff present = Tariff.document(documents, cluster).read();
        Map<String, Result> results = new LinkedHashMap<>();
        for (String item : items()) {
            if (words(present, item).equals(words(change.wanted(), item))) {
                results.put(item, new Result(Result.Verdict.UNCHANGED, "It is so already."));
            } else {
                objection(present, item).ifPresent(why -> results.put(item, new Result(Result.Verdict.FAILED, why)));
            }
        }
        return results;
    }

    @Override
    public List<String> warnings(Snapshot before) {
        List<String> warnings = new ArrayList<>();
        Books books = Books.document(documents, cluster).read();
        books.nextOpen()
                .filter(open -> items().stream()
                        .filter(item -> !item.equals(CURRENCY))
                        .anyMatch(item -> firstDayOf(item).isBefore(open.atDay(1))))
                .ifPresent(open -> warnings.add(
                        "This reaches into closed months. They stay as they are, and any difference becomes a correction in "
                                + open + "."));
        if (items().contains(CURRENCY)) {
            if (!change.seen().currency().equals(change.wanted().currency())
                    && !(change.seen().rates().isEmpty() && books.adjustments().isEmpty())) {
                warnings.add("Prices, adjustments and budgets keep their numbers; nothing is converted.");
            }
        } else if (change.seen().timeZone().isEmpty() && !items().isEmpty()) {
            warnings.add("Days and months will follow the time zone "
                    + change.seen().zone() + ", which can be changed until a month is closed.");
        }
        return warnings;
    }

    @Override
    public void keep() {
        Tariff.document(documents, cluster).change(present -> {
            Tariff next = present.pinned();
            for (String item : items()) {
                objection(present, item).ifPresent(why -> {
                    throw Fault.failed(why);
                });
                next = taking(next, item);
            }
            return next;
        });
    }

    @Override
    public List<Action> undoing(Snapshot before) {
        return List.of(new TariffAction(
                documents,
                cluster,
                new Change(items(), change.wanted().pinned(), change.seen().pinned())));
    }

    private Optional<String> objection(Tariff present, String item) {
        if (item.equals(CURRENCY)
                && !Books.document(documents, cluster).read().closings().isEmpty()) {
            return Optional.of("The currency and the time zone cannot change once a month is closed.");
        }
        return words(present, item).equals(words(change.seen(), item))
                ? Optional.empty()
                : Optional.of("Someone has changed it meanwhile; ask for it again.");
    }

    private Tariff taking(Tariff tariff, String item) {
        Tariff wanted = change.wanted();
        if (item.equals(CURRENCY)) {
            return new Tariff(wanted.currency(), wanted.zone().getId(), tariff.rates(), tariff.rules());
        }
        return item.startsWith(RULES)
                ? tariff.withRules(dayOfRules(item), wanted.rules().get(dayOfRules(item)))
                : tariff.withRate(item, wanted.rates().get(item));
    }

    private String describe(String item) {
        String what = item.equals(CURRENCY)
                ? "the currency"
                : item.startsWith(RULES) ? "the rules from " + dayOfRules(item) : "rate " + item;
        Optional<String> was = words(change.seen(), item);
        return words(change.wanted(), item)
                .map(now -> "Set " + what + " to " + now
                        + was.filter(old -> !old.equals(now))
                                .map(old -> " (was " + old + ")")
                                .orElse(""))
                .orElse("Delete " + what);
    }

    /** All that an item says; empty if the tariff lacks it. */
    private static Optional<String> words(Tariff tariff, String item) {
        if (item.equals(CURRENCY)) {
            return Optional.of(tariff.currency() + " with months in " + tariff.zone());
        }
        return item.startsWith(RULES)
                ? Optional.ofNullable(tariff.rules().get(dayOfRules(item)))
                        .map(values -> new Rules(new Settings<>(values)).words())
                : Optional.ofNullable(tariff.rates().get(item)).map(values -> new Rate(new Settings<>(values)).words());
    }

    private static String dayOfRules(String item) {
        return item.substring(RULES.length());
    }

    private static LocalDate firstDayOf(String item) {
        return LocalDate.parse(item.startsWith(RULES) ? dayOfRules(item) : item.replaceFirst("/.*", ""));
    }
}
