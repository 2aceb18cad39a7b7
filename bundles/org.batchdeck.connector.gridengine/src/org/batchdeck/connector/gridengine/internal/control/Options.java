package org.batchdeck.connector.gridengine.internal.control;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.batchdeck.connector.gridengine.internal.live.Complexes;
import org.batchdeck.connector.gridengine.internal.live.Config;
import org.batchdeck.connector.gridengine.internal.notation.Xml;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Words;

/** The options that qsub and qrsub share, as they are gathered for one call. */
final class Options {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuuMMddHHmm.ss", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** Grid Engine keeps seconds in 32 bits, and a later time would wrap round. */
    private static final Instant LAST = Instant.parse("2100-01-01T00:00:00Z");

    private static final Pattern NAME = Pattern.compile("(?![\\d.]|(?i:none|all|template)$)[!-~&&[^/:@\\\\*?]]{1,511}");

    private final Config config;
    private final List<String> words = new ArrayList<>();
    private final Map<String, String> requests = new LinkedHashMap<>();

    Options(Config config) {
        this.config = config;
    }

    void add(String... more) {
        words.addAll(List.of(more));
    }

    void name(Setting setting, String name) {
        if (!NAME.matcher(name).matches() || name.contains(Xml.LESS_THAN)) {
            throw setting.refusal(
                    Words.quote(name) + " is no name in Grid Engine, which takes ASCII without spaces or /:@\\*?,"
                            + " no digit or dot at the start, and not the words none, all and template.");
        }
        add("-N", name);
    }

    /** In UTC, which the call must then run in. */
    void time(Setting setting, String option, Instant time) {
        if (time.isAfter(LAST) || time.getEpochSecond() <= 0) {
            throw setting.refusal("Grid Engine's times are from 1970 to 2099.");
        }
        add(option, TIME.format(time));
    }

    void request(String resource, Object value) {
        requests.put(resource, value.toString());
    }

    void features(Setting setting, List<String> features) {
        for (String feature : features) {
            if (config.complexes().mayBeFlag(feature)) {
                request(feature, "true");
            } else if (feature.contains("-") && !requests.containsKey("arch")) {
                request("arch", feature);
            } else {
                throw setting.refusal(Words.quote(feature)
                        + " is neither a boolean resource of this Grid Engine nor the one architecture.");
            }
        }
    }

    /** What the site counts a resource for: {@code SLOT}, {@code HOST} or {@code JOB}. */
    Complexes.Scope scope(Setting setting, String resource) {
        return config.complexes()
                .scope(resource)
                .orElseThrow(() -> setting.refusal(
                        config.lacking() == null
                                ? "This Grid Engine has no resource " + resource + "."
                                : "Whether " + resource + " counts for each slot is unknown. " + config.lacking()));
    }

    List<String> words() {
        List<String> all = new ArrayList<>(words);
        if (!requests.isEmpty()) {
            all.add("-l");
            all.add(requests.entrySet().stream()
                    .map(request -> request.getKey() + "=" + request.getValue())
                    .collect(Collectors.joining(",")));
        }
        return all;
    }

    /** With a suffix where that is exact, as Grid Engine's users write sizes. */
    static String size(long bytes) {
        int power = Math.min(3, Long.numberOfTrailingZeros(bytes) / 10);
        return (bytes >> (10 * power)) + List.of("", "K", "M", "G").get(power);
    }
}
