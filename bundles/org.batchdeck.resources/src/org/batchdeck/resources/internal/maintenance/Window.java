package org.batchdeck.resources.internal.maintenance;

import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.setting.Settings;
import org.jspecify.annotations.Nullable;

/** A maintenance window. It is kept among the {@link Notes}, until it is finished. */
public record Window(String name, Settings<WindowSetting> settings) {
    static final String KIND = "maintenance";

    /** @throws Fault naming what is wrong or missing */
    public static Window typed(String name, Map<WindowSetting, String> typed, ZonedDateTime now) {
        Settings<WindowSetting> settings = Settings.typed(typed, now);
        if (name.isBlank() || !settings.has(WindowSetting.HOSTS) || !settings.has(WindowSetting.DURATION)) {
            throw Fault.badInput("A maintenance window needs a name, nodes and a duration.");
        }
        return new Window(
                ReservationSetting.NAME.normal(name, now),
                settings.has(WindowSetting.START)
                        ? settings
                        : settings.with(
                                WindowSetting.START,
                                now.toInstant().truncatedTo(ChronoUnit.SECONDS).toString()));
    }

    /** By their starts. */
    static List<Window> all(Documents documents, Cluster cluster) {
        return Notes.document(documents, cluster, KIND).read().byName().entrySet().stream()
                .map(entry -> new Window(
                        entry.getKey(),
                        new Settings<WindowSetting>(Stream.of(WindowSetting.values())
                                .collect(Collectors.toMap(
                                        setting -> setting,
                                        setting -> entry.getValue().getOrDefault(setting.id(), ""))))))
                .sorted(Comparator.comparing(Window::start))
                .toList();
    }

    Map<String, String> notes() {
        return settings.values().entrySet().stream()
                .collect(Collectors.toMap(entry -> entry.getKey().id(), Map.Entry::getValue));
    }

    String hostList() {
        return settings.text(WindowSetting.HOSTS).orElseThrow();
    }

    List<String> hosts() {
        return HostList.expand(hostList());
    }

    Instant start() {
        return settings.time(WindowSetting.START).orElseThrow();
    }

    Instant end() {
        return start().plusSeconds(settings.number(WindowSetting.DURATION).orElseThrow());
    }

    int batch() {
        return settings.number(WindowSetting.BATCH)
                .map(Long::intValue)
                .orElseGet(() -> Math.ceilDiv(hosts().size(), 4));
    }

    /** The reason that it drains nodes with, by which it knows them again whatever happens in between. */
    String mark() {
        return "Maintenance " + name;
    }

    /** Schedulers add to a reason, as when they reboot the node. */
    boolean gave(@Nullable String reason) {
        return reason != null && reason.matches(Pattern.quote(mark()) + "( :.*|;.*)?");
    }
}
