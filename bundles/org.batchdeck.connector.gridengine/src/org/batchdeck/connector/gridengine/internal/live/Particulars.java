package org.batchdeck.connector.gridengine.internal.live;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** A job's {@link JobDetails}, from its row and from what {@code qstat -j} adds. */
record Particulars(Row row, Details details, Config config) {
    private static final Pattern SLOTS = Pattern.compile("\\S+ (\\d{1,9})(?:-(\\d{1,9}))?");
    private static final String HOSTS = "[\\w.-]+(\\|[\\w.-]+)*";
    private static final Pattern NOT_HOSTS = Pattern.compile("!\\((" + HOSTS + ")\\)|![\\w.-]+(&![\\w.-]+)*");

    /** How qstat prints a range with no upper end. */
    private static final int UNBOUNDED = 9_999_999;

    JobDetails of(@Nullable String master) {
        return new JobDetails(asked(), details.program(), use(master));
    }

    private JobDetails.Asked asked() {
        JobDetails.Range tasks = tasks();
        Optional<Environment> environment =
                config.environment(Objects.toString(row.wantedSlots(), "").split(" ", 2)[0]);
        Integer least = tasks.least();
        Integer perHost = row.wantedSlots() == null
                ? least
                : least == null
                        ? null
                        : environment.map(it -> it.perHost(least)).orElse(null);
        boolean oneHost = row.wantedSlots() == null
                || environment.filter(it -> it.rule().equals("$pe_slots")).isPresent();
        JobDetails.Range nodes = perHost == null
                ? JobDetails.Range.UNKNOWN
                : oneHost
                        ? new JobDetails.Range(1, 1)
                        : new JobDetails.Range(hosts(least, perHost), hosts(tasks.most(), perHost));
        String hostname = row.requests().getOrDefault("hostname", "");
        String features = String.join(",", Complexes.features(row.requests()).values());
        return new JobDetails.Asked(
                nodes,
                tasks,
                config.complexes().share(row.requests(), 1, Objects.equals(tasks.most(), 1)),
                perHost == null || (oneHost && !Objects.equals(least, tasks.most()))
                        ? JobDetails.Share.UNKNOWN
                        : config.complexes().share(row.requests(), perHost, true),
                hostname.matches(HOSTS) ? hostList(hostname) : null,
                NOT_HOSTS.matcher(hostname).matches() ? hostList(hostname) : null,
                features.isEmpty() ? null : features,
                details.reservation(),
                details.deadline(),
                row.dependencies());
    }

    /** A task is a slot. */
    private JobDetails.Range tasks() {
        if (row.wantedSlots() == null) {
            return Objects.equals(row.slots(), 1) ? new JobDetails.Range(1, 1) : JobDetails.Range.UNKNOWN;
        }
        Matcher range = SLOTS.matcher(row.wantedSlots());
        if (!range.matches()) {
            return JobDetails.Range.UNKNOWN;
        }
        int most = Integer.parseInt(Objects.requireNonNullElse(range.group(2), range.group(1)));
        return new JobDetails.Range(Integer.valueOf(range.group(1)), most == UNBOUNDED ? null : most);
    }

    private JobDetails.Use use(@Nullable String master) {
        if (row.pending()) {
            return JobDetails.Use.UNKNOWN;
        }
        Double memory = row.memoryUsage();
        return details.use(
                Objects.requireNonNullElse(row.tasks(), "1"),
                new JobDetails.Use(
                        null,
                        master,
                        null,
                        Amounts.number(row.extra().get(Row.CPU)),
                        null,
                        memory == null ? null : memory * Details.GIB));
    }

    private static @Nullable Integer hosts(@Nullable Integer slots, int perHost) {
        return slots == null ? null : Math.ceilDiv(slots, perHost);
    }

    private static String hostList(String expression) {
        return HostList.compress(Words.items(expression.replaceAll("[!()|&]", ",")));
    }
}
