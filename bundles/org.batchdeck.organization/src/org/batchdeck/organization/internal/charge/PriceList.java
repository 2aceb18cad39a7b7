package org.batchdeck.organization.internal.charge;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.batchdeck.connector.history.Usage;
import org.batchdeck.connector.model.Credentials;
import org.jspecify.annotations.Nullable;

/** The rates and rules of one day, which turn its usage into charges. */
final class PriceList {

    private final LocalDate day;
    private final Rules rules;
    private final StandIns standIns;
    private final List<Rate> rates;
    private final List<Resource> resources;
    private final Map<Case, Optional<BigDecimal>> prices = new HashMap<>();

    /** @param nodeType null when the nodes are unknown */
    private record Case(
            Resource resource,
            @Nullable String qos,
            @Nullable String queue,
            @Nullable String nodeType) {}

    PriceList(Tariff tariff, StandIns standIns, LocalDate day) {
        this.standIns = standIns;
        this.day = day;
        rules = tariff.rulesOn(day);
        List<Rate> holding =
                tariff.allRates().stream().filter(rate -> rate.holdsOn(day)).toList();
        List<Resource> possible = rules.resources();
        rates = holding;
        resources = possible.stream()
                .filter(resource -> resource == possible.getFirst()
                        || holding.stream()
                                .anyMatch(rate -> rate.price(resource).isPresent()))
                .toList();
    }

    Rules rules() {
        return rules;
    }

    LocalDate day() {
        return day;
    }

    Stream<Usage.Amount> amounts() {
        return resources.stream().flatMap(resource -> rules.amountsOf(resource).stream());
    }

    boolean goesByNodeType() {
        return rates.stream().anyMatch(rate -> rate.settings().has(RateSetting.NODE_TYPE));
    }

    /** A job over several types of node is split by how many it had of each. */
    void charge(Usage usage, Consumer<Charge> sink) {
        Credentials owner = usage.owner();
        String qos = rules.qosOf(usage);
        int nodes =
                usage.nodeTypes().values().stream().mapToInt(Integer::intValue).sum();
        for (Resource resource : resources) {
            BigDecimal seconds = rules.secondsOf(usage, resource);
            if (seconds != null && seconds.signum() == 0) {
                continue;
            }
            for (String type : nodes == 0
                    ? Collections.<@Nullable String>singleton(null)
                    : usage.nodeTypes().keySet()) {
                BigDecimal price = price(resource, qos, owner.queue(), type).orElse(null);
                BigDecimal share = seconds == null || type == null
                        ? seconds
                        : Charge.share(seconds, usage.nodeTypes().getOrDefault(type, 0), nodes);
                // However much there was of what is free, it costs nothing.
                if (share != null || price == null || price.signum() != 0) {
                    sink.accept(new Charge(
                            day, accountOf(usage), owner.user(), owner.queue(), qos, resource, share, price));
                }
            }
        }
    }

    static String accountOf(Usage usage) {
        return Objects.requireNonNullElse(usage.owner().account(), Charge.NO_ACCOUNT);
    }

    /** Empty too when the rate that would win goes by a node type, and that is unknown. */
    Optional<BigDecimal> price(
            Resource resource, @Nullable String qos, @Nullable String queue, @Nullable String nodeType) {
        return prices.computeIfAbsent(new Case(resource, qos, queue, nodeType), key -> {
            List<Rate> suiting = rates.stream()
                    .filter(rate -> rate.price(resource).isPresent()
                            && rate.admits(RateSetting.QUEUE, queue)
                            && (nodeType == null || rate.admits(RateSetting.NODE_TYPE, nodeType)))
                    .toList();
            boolean named = suiting.stream()
                    .anyMatch(rate -> rate.settings().has(RateSetting.QOS) && rate.admits(RateSetting.QOS, qos));
            String rated = !named && standIns.replacedBy(qos, day) instanceof String replaced ? replaced : qos;
            return suiting.stream()
                    .filter(rate -> rate.admits(RateSetting.QOS, rated))
                    .findFirst()
                    .filter(rate -> rate.admits(RateSetting.NODE_TYPE, nodeType))
                    .flatMap(rate -> rate.price(resource));
        });
    }
}
