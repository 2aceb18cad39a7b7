package org.batchdeck.workload.internal.reservation;

import java.time.DayOfWeek;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.model.ReservationRhythm;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.Settings;

/** What someone asks of a reservation: all of a new one, or what is to change. */
public record Wish(Settings<ReservationSetting> settings, Settings<KeptSetting> kept) {

    /** The scheduler's own {@link ReservationSetting#REPEAT} follows from {@link KeptSetting#REPEAT}. */
    public static final List<ReservationSetting> SETTINGS = Stream.of(ReservationSetting.values())
            .filter(setting -> setting != ReservationSetting.REPEAT)
            .toList();

    public static Wish typed(
            Map<ReservationSetting, String> settings, Map<KeptSetting, String> kept, ZonedDateTime now) {
        Map<ReservationSetting, String> asked = new HashMap<>(settings);
        asked.keySet().retainAll(SETTINGS);
        return new Wish(Settings.typed(asked, now), Settings.typed(kept, now));
    }

    public Wish differingFrom(Wish other) {
        return new Wish(settings.differingFrom(other.settings), kept.differingFrom(other.kept));
    }

    public Wish changedBy(Wish changes) {
        return new Wish(
                new Settings<>(merged(settings.values(), changes.settings)),
                new Settings<>(merged(kept.values(), changes.kept)));
    }

    public boolean isEmpty() {
        return settings.values().isEmpty() && kept.values().isEmpty();
    }

    Wish with(ReservationSetting setting, String value) {
        return new Wish(settings.with(setting, value), kept);
    }

    boolean recurs() {
        return kept.has(KeptSetting.DAYS)
                || kept.text(KeptSetting.REPEAT)
                        .filter(word -> !word.equals(KeptSetting.ONCE))
                        .isPresent();
    }

    /** The days that it names; empty when it says nothing of them. */
    Optional<Set<DayOfWeek>> days(ZonedDateTime first) {
        Optional<String> repeat = kept.text(KeptSetting.REPEAT);
        List<String> chosen = kept.list(KeptSetting.DAYS);
        if (chosen.isEmpty()) {
            return repeat.or(() ->
                            Optional.of("daily").filter(all -> kept.values().containsKey(KeptSetting.DAYS)))
                    .map(word -> ReservationRhythm.days(word, first));
        }
        if (repeat.isPresent() && !List.of("daily", "weekly").contains(repeat.get())) {
            throw KeptSetting.DAYS.refusal("They can be chosen only for a daily or weekly reservation.");
        }
        return Optional.of(Stream.of(DayOfWeek.values())
                .filter(day -> chosen.contains(KeptSetting.word(day)))
                .collect(Collectors.toSet()));
    }

    /** The earlier values with these changes; an empty one removes. */
    static <K extends Enum<K> & Setting> Map<K, String> merged(Map<K, String> earlier, Settings<K> changes) {
        Map<K, String> values = new TreeMap<>(earlier);
        values.putAll(changes.values());
        values.values().removeIf(String::isEmpty);
        return values;
    }
}
