package org.batchdeck.connector.slurm.internal.live;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.batchdeck.connector.log.Numbers;
import org.batchdeck.connector.model.License;
import org.jspecify.annotations.Nullable;

/** The licences that Slurm counts, its own and those of the accounting database, with the jobs that hold them. */
final class Licenses {
    private static final String NAME = "LicenseName";

    /** One of a job's, such as {@code ansys@flex:2}; with no count, 1. */
    private static final Pattern ASKED = Pattern.compile("([^,;:*=|]+)(?:[:*=](\\d{1,10}))?");

    /** What squeue is asked for. */
    private enum Field implements Listing.Named {
        ID("JobArrayID"),
        USER("UserName"),
        HOST("BatchHost"),
        START("StartTime"),
        RESERVATION("Reservation"),
        LICENSES("Licenses");

        private final String title;

        Field(String title) {
            this.title = title;
        }

        @Override
        public String title() {
            return title;
        }
    }

    /** @param certain false for one of several alternatives, since squeue does not say which the job got */
    private record Claim(License.Holder holder, boolean reserved, boolean certain) {}

    private Licenses() {}

    /** @param seesAllJobs whether the holders can be known */
    static List<License> read(Commands commands, BooleanSupplier seesAllJobs) {
        List<Map<String, String>> records = commands.text("scontrol", "--oneliner", "show", "licenses")
                .lines()
                .filter(line -> line.startsWith(NAME + "="))
                .map(Facts::plain)
                .toList();
        boolean used = records.stream().anyMatch(Licenses::isUsed);
        Map<String, List<Claim>> claims = used && seesAllJobs.getAsBoolean() ? claims(commands) : null;
        return records.stream().map(fields -> license(fields, claims)).toList();
    }

    private static License license(Map<String, String> fields, @Nullable Map<String, List<Claim>> all) {
        String name = fields.getOrDefault(NAME, "");
        String feature = name.split("@", 2)[0];
        // Newer releases let a job leave the server out.
        List<Claim> claims = !isUsed(fields)
                ? List.<Claim>of()
                : all == null ? null : all.getOrDefault(name, all.getOrDefault(feature, List.of()));
        Long reserved = number(fields.get("Reserved"));
        boolean known = claims != null && claims.stream().allMatch(Claim::certain);
        if (reserved != null && reserved > 0) {
            // Slurm's count takes in those that the reservations' jobs use.
            reserved = claims == null || !known
                    ? null
                    : Long.valueOf(Math.max(
                            0,
                            reserved
                                    - claims.stream()
                                            .filter(Claim::reserved)
                                            .mapToLong(claim -> claim.holder().count())
                                            .sum()));
        }
        return new License(
                name,
                "yes".equals(fields.get("Remote")) ? name.substring(name.indexOf('@') + 1) : null,
                number(fields.get("Total")),
                number(fields.get("Used")),
                reserved,
                claims == null || !known
                        ? null
                        : claims.stream().map(Claim::holder).toList());
    }

    private static Map<String, List<Claim>> claims(Commands commands) {
        Map<String, List<Claim>> claims = new HashMap<>();
        commands.list(
                Field.class,
                row -> {
                    String list = Objects.requireNonNullElse(row.value(Field.LICENSES), "");
                    ASKED.matcher(list)
                            .results()
                            .forEach(asked -> claims.computeIfAbsent(asked.group(1), name -> new ArrayList<>())
                                    .add(new Claim(
                                            new License.Holder(
                                                    row.value(Field.USER),
                                                    row.value(Field.HOST),
                                                    row.text(Field.ID),
                                                    asked.group(2) == null ? 1 : Long.parseLong(asked.group(2)),
                                                    row.time(Field.START)),
                                            row.value(Field.RESERVATION) != null,
                                            !list.contains("|"))));
                },
                "squeue",
                "--states=RUNNING,SUSPENDED,CONFIGURING,STOPPED");
        return claims;
    }

    private static boolean isUsed(Map<String, String> fields) {
        return !"0".equals(fields.get("Used"));
    }

    private static @Nullable Long number(@Nullable String text) {
        long number = text == null ? -1 : Numbers.digits(text, 0, text.length());
        return number < 0 ? null : number;
    }
}
