package org.batchdeck.organization.internal.charge;

import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Totals;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Moments;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * Checks what someone has typed, and makes actions of it.
 *
 * @param seen the tariff as they saw it
 */
public record TariffEdits(Documents documents, Cluster cluster, Tariff seen) {
    public static TariffEdits of(Documents documents, Cluster cluster) {
        return new TariffEdits(
                documents, cluster, Tariff.document(documents, cluster).read());
    }

    /** Adds a rate, or changes the given values of the one with the same first day and conditions. */
    public TariffAction set(Map<RateSetting, String> typed) {
        Rate given = typedRate(typed);
        Rate rate = complete(new Settings<>(seen.rates().getOrDefault(given.id(), Map.of())).with(given.settings()));
        return action(
                List.of(rate.id()), seen.withRate(rate.id(), rate.settings().values()));
    }

    /** @param old the id of the rate that it takes the place of; null for a new one */
    public TariffAction replace(@Nullable String old, Map<RateSetting, String> typed) {
        Rate rate = complete(typedRate(typed).settings());
        if (!rate.id().equals(old) && seen.rates().containsKey(rate.id())) {
            throw Fault.badInput(
                    "There is a rate " + rate.id() + " already; edit that one, or give another first day.");
        }
        return action(
                Stream.concat(Stream.ofNullable(old), Stream.of(rate.id()))
                        .distinct()
                        .toList(),
                (old == null ? seen : seen.withRate(old, null))
                        .withRate(rate.id(), rate.settings().values()));
    }

    /** @param ids of rates, or of rules */
    public TariffAction delete(List<String> ids) {
        Tariff rest = seen;
        List<String> known = Stream.concat(
                        seen.rates().keySet().stream(),
                        seen.rules().keySet().stream().map(day -> TariffAction.RULES + day))
                .sorted()
                .toList();
        for (String id : ids) {
            if (!known.contains(id)) {
                throw Fault.unknown("rate", Words.oneLine(id), known);
            }
            rest = id.startsWith(TariffAction.RULES)
                    ? rest.withRules(id.substring(TariffAction.RULES.length()), null)
                    : rest.withRate(id, null);
        }
        return action(ids.stream().distinct().toList(), rest);
    }

    /** What is not given stays as it is on their first day. It may wait for the scheduler. */
    public TariffAction rules(Map<RuleSetting, String> typed) {
        Settings<RuleSetting> given = Settings.typed(typed, ZonedDateTime.now(seen.zone()));
        String day = given.text(RuleSetting.FROM)
                .orElseThrow(() -> Fault.badInput("Give the first day on which the rules hold."));
        Settings<RuleSetting> all =
                seen.rulesOn(LocalDate.parse(day)).settings().with(given);
        Rules rules = new Rules(all);
        if (rules.is(RuleSetting.BASIS, "billing-units") && rules.is(RuleSetting.AMOUNT, "used")) {
            throw Fault.badInput("Billing units weigh what is allocated, so they cannot be charged as used.");
        }
        if (rules.is(RuleSetting.BASIS, "processor-equivalent") && !all.has(RuleSetting.MEMORY_PER_CORE)) {
            all = all.with(RuleSetting.MEMORY_PER_CORE, Long.toString(memoryPerCore()));
        }
        return action(
                List.of(TariffAction.RULES + day),
                seen.withRules(day, all.only(all::has).values()));
    }

    /** An empty value stays as it is. */
    public TariffAction currency(String currency, String zone) {
        String word = currency.isBlank() ? seen.currency() : currency.strip();
        if (!word.matches("\\p{L}{1,16}")) {
            throw Fault.badInput(
                    Words.quote(word) + " is not a currency: a code such as EUR, or a word such as credits.");
        }
        String code = Currency.getAvailableCurrencies().stream()
                .map(Currency::getCurrencyCode)
                .filter(word::equalsIgnoreCase)
                .findFirst()
                .orElse(word);
        return action(
                List.of(TariffAction.CURRENCY),
                new Tariff(
                        code, (zone.isBlank() ? seen.zone() : Moments.zone(zone)).getId(), seen.rates(), seen.rules()));
    }

    private Rate typedRate(Map<RateSetting, String> typed) {
        Settings<RateSetting> given = Settings.typed(typed, ZonedDateTime.now(seen.zone()));
        if (!given.has(RateSetting.FROM)) {
            throw Fault.badInput("Give the first day on which the rate holds.");
        }
        return new Rate(given);
    }

    private static Rate complete(Settings<RateSetting> settings) {
        Rate rate = new Rate(settings.only(settings::has));
        if (Stream.of(Resource.values())
                .noneMatch(resource -> rate.price(resource).isPresent())) {
            throw Fault.badInput("A rate needs a price, such as that of a core-hour; 0 is free.");
        }
        if (!rate.holdsOn(rate.from())) {
            throw Fault.badInput("The rate must end after its first day.");
        }
        return rate;
    }

    /** It is written into the rules, so that new nodes change no past charge. */
    private long memoryPerCore() {
        List<Resources> nodes = cluster.snapshot(Set.of(Part.NODES)).find(Part.NODES).orElse(List.of()).stream()
                .map(Node::installed)
                .filter(node -> node.cores() != null && node.memoryBytes() != null)
                .toList();
        Long cores = Totals.sum(nodes, Resources::cores);
        Long memory = Totals.sum(nodes, Resources::memoryBytes);
        if (cores == null || memory == null || cores == 0 || memory < cores) {
            throw Fault.badInput("The nodes' memory is not known here, so give the memory per core, such as 4G.");
        }
        return memory / cores;
    }

    private TariffAction action(List<String> items, Tariff wanted) {
        return new TariffAction(documents, cluster, new TariffAction.Change(items, seen, wanted));
    }
}
