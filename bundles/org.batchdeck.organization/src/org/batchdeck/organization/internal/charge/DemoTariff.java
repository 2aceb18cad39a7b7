package org.batchdeck.organization.internal.charge;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.setting.Settings;

/** The rates that the demo has until someone changes them. */
final class DemoTariff {
    private DemoTariff() {}

    static Tariff make() {
        return new Tariff(
                "EUR",
                "",
                Stream.of(
                                Map.of(RateSetting.CORE_HOUR, "0.012", RateSetting.GPU_HOUR, "0.9"),
                                Map.of(RateSetting.QUEUE, "bigmem", RateSetting.CORE_HOUR, "0.03"),
                                Map.of(RateSetting.QUEUE, "shared", RateSetting.CORE_HOUR, "0.01"),
                                Map.of(
                                        RateSetting.QUEUE,
                                        "gpu",
                                        RateSetting.CORE_HOUR,
                                        "0.008",
                                        RateSetting.GPU_HOUR,
                                        "0.85"),
                                Map.of(
                                        RateSetting.QOS,
                                        "high",
                                        RateSetting.CORE_HOUR,
                                        "0.024",
                                        RateSetting.GPU_HOUR,
                                        "1.7"),
                                Map.of(
                                        RateSetting.QOS,
                                        "low",
                                        RateSetting.CORE_HOUR,
                                        "0.006",
                                        RateSetting.GPU_HOUR,
                                        "0.45"))
                        .map(values -> new Rate(new Settings<>(values).with(RateSetting.FROM, "2020-01-01")))
                        .collect(Collectors.toMap(
                                Rate::id, rate -> rate.settings().values())),
                Map.of());
    }
}
