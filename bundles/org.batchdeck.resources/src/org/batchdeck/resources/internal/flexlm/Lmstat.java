package org.batchdeck.resources.internal.flexlm;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.License;
import org.batchdeck.connector.source.SourceKind;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** Reads what {@code lmstat} prints. A line that it does not know is named, never dropped in silence. */
final class Lmstat {
    private static final Pattern ASKED = Pattern.compile("Flexible License Manager status on \\p{L}+ (.*)");
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("M/d/uuuu H:mm", Locale.ROOT);
    private static final Pattern USERS = Pattern.compile("Users of (\\S+): +(.*)");
    private static final Pattern FRAME = Pattern.compile(
            "lm(?:util|stat) - Copyright .*|License file\\(s\\) on .*|Feature usage info:|\\[Detecting lmgrd processes.*|[-_ ]+"
                    + "|\\S+: (?:license server )?UP\\b.*|NOTE: lmstat -i .*|but only reads the license file.*|lmstat -a is recommended.*");
    private static final Pattern INVENTORY = Pattern.compile("(\\S+) +\\S+ +(\\d{1,15}) +\\S+.*");

    private final String source;
    private final List<Listed> listed = new ArrayList<>();
    private final List<License> inventory = new ArrayList<>();
    private final List<String> troubles = new ArrayList<>();
    private final List<String> gaps = new ArrayList<>();
    private LocalDateTime asked;
    private String servers = "";
    private Section section = Section.ELSEWHERE;

    private enum Section {
        ELSEWHERE,
        SERVERS,
        USERS,
        INVENTORY
    }

    private record Listed(String servers, Usage usage) {}

    private Lmstat(String source, Instant now) {
        this.source = source;
        asked = LocalDateTime.ofInstant(now, ZoneOffset.UTC);
    }

    /**
     * @param source the name that its licences are counted under
     * @throws Fault when it names no feature
     */
    static SourceKind.Answer<License> read(String source, String text, Instant now) {
        Lmstat reader = new Lmstat(source, now);
        text.replace("\uFEFF", "")
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .forEach(reader::take);
        return reader.answer();
    }

    private void take(String line) {
        Matcher users = USERS.matcher(line);
        Matcher time = ASKED.matcher(line);
        Matcher stock = INVENTORY.matcher(line);
        if (users.matches()) {
            section = Section.USERS;
            listed.add(new Listed(servers, new Usage(users.group(1), users.group(2))));
        } else if (time.matches()) {
            askedAt(time.group(1));
        } else if (line.startsWith("License server status:")) {
            section = Section.SERVERS;
            servers = line;
        } else if (line.startsWith("Vendor daemon status")) {
            section = Section.ELSEWHERE;
        } else if (line.matches("Feature +Version +#licenses.*")) {
            section = Section.INVENTORY;
        } else if (section == Section.INVENTORY && stock.matches()) {
            inventory.add(new License(stock.group(1), source, Long.valueOf(stock.group(2)), null, null, null));
        } else if (!FRAME.matcher(line).matches()
                && !(section == Section.USERS && listed.getLast().usage().take(line, asked))) {
            // One of three redundant servers may be down with nothing lost.
            (section == Section.SERVERS && servers.contains(",") ? troubles : gaps).add(line);
        }
    }

    private void askedAt(String text) {
        try {
            asked = LocalDateTime.parse(text, TIME);
        } catch (DateTimeParseException e) {
            gaps.add(text);
        }
    }

    private SourceKind.Answer<License> answer() {
        List<String> complaints =
                Stream.concat(troubles.stream(), gaps.stream()).toList();
        if (listed.isEmpty() && inventory.isEmpty()) {
            throw Fault.failed(complaints.isEmpty() ? "lmstat named no feature." : said(complaints));
        }
        List<String> messages = new ArrayList<>(complaints.isEmpty() ? List.of() : List.of(said(complaints)));
        Set<List<Object>> seen = new HashSet<>();
        Map<String, License> byName = new LinkedHashMap<>();
        for (Listed one : listed) {
            License license = one.usage().license(source);
            if (seen.add(List.of(one.servers(), one.usage().text()))) {
                byName.merge(license.name(), license, Lmstat::sum);
                one.usage().messages().forEach(messages::add);
            } else {
                messages.add(Words.oneLine(license.name()) + " is listed twice alike, and counted once.");
            }
        }
        if (listed.isEmpty()) {
            inventory.forEach(license -> byName.merge(license.name(), license, Lmstat::sum));
            messages.add("lmstat gave the licence file's counts, and not their use.");
        }
        return new SourceKind.Answer<>(
                List.copyOf(byName.values()), messages, !complaints.isEmpty(), gaps.isEmpty() ? null : said(gaps));
    }

    private static String said(List<String> lines) {
        String first = lines.getFirst();
        return "lmstat says: "
                + Words.oneLine(first.substring(0, Math.min(first.length(), 200)))
                        .replaceFirst("\\.$", "")
                + (lines.size() > 1 ? ", and " + Words.count(lines.size() - 1, "more line") : "") + ".";
    }

    /** Pools of one feature on several servers. One whose counts are unknown leaves the sum unknown. */
    private static License sum(License one, License other) {
        List<License.Holder> first = one.holders();
        List<License.Holder> second = other.holders();
        return new License(
                one.name(),
                one.server(),
                sum(one.total(), other.total()),
                sum(one.used(), other.used()),
                sum(one.reserved(), other.reserved()),
                first == null || second == null
                        ? null
                        : Stream.concat(first.stream(), second.stream()).toList());
    }

    private static @Nullable Long sum(@Nullable Long one, @Nullable Long other) {
        return one == null || other == null ? null : one + other;
    }
}
