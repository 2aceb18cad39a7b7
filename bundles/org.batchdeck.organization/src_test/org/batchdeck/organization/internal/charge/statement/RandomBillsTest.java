package org.batchdeck.organization.internal.charge.statement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.organization.internal.charge.Line;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Prices each hour of each job on each node by the manual's words, and compares. */
class RandomBillsTest {
    private static final Map<String, String> TYPES = Map.of("n1", "fat", "n2", "fat", "n3", "thin");
    /** Which of QoS, queue and node type a rate names, from the winner down. */
    private static final List<String> PRECEDENCE = List.of("111", "110", "101", "011", "100", "010", "001", "000");

    private final Map<String, Offer> offers = new HashMap<>();
    private final TreeMap<LocalDate, String> rules = new TreeMap<>();
    private Random random;

    private record Offer(
            LocalDate from, LocalDate until, String qos, String queue, String type, double core, Double gpu) {
        int rank() {
            return PRECEDENCE.indexOf(Stream.of(qos, queue, type)
                    .map(it -> it.isEmpty() ? "0" : "1")
                    .collect(Collectors.joining()));
        }
    }

    @TempDir
    Path homes;

    @Test
    void whateverChangesTheClosedMonthsAddUpToWhatIsDue() {
        for (int seed = 0; seed < 3; seed++) {
            random = new Random(seed);
            offers.clear();
            rules.clear();
            Firm firm = new Firm(homes.resolve("home" + seed));
            TYPES.forEach(firm::type);
            offer(firm, new Offer(LocalDate.of(2024, 1, 1), LocalDate.of(2030, 1, 1), "", "", "", 0.013, 0.7));
            List<Line> billed = new ArrayList<>();
            for (String month : List.of("02", "03", "04", "05")) {
                change(firm);
                firm.closing(month, "").keep();
                billed.addAll(firm.lines(month));
                Period all = new Period(
                        Firm.at("02-01T00:00"),
                        Firm.at(month + "-01T00:00")
                                .atZone(Firm.ZONE)
                                .plusMonths(1)
                                .toInstant());
                for (String account : List.of("chem", "phys")) {
                    double due = firm.jobs.stream()
                            .filter(job -> job.account().equals(account))
                            .mapToDouble(job -> due(job, all))
                            .sum();
                    List<Line> own = billed.stream()
                            .filter(line -> line.account().equals(account))
                            .toList();

                    assertThat(own.stream()
                                    .mapToDouble(line -> line.quantity()
                                            .multiply(line.price())
                                            .doubleValue())
                                    .sum())
                            .isCloseTo(due, within(1e-3));
                    assertThat(Statement.sum(own).doubleValue()).isCloseTo(due, within(0.005 * own.size()));
                    assertThat(firm.charges.daily(firm.cluster, all).stream()
                                    .filter(day -> day.account().equals(account))
                                    .mapToDouble(day -> day.amount().doubleValue())
                                    .sum())
                            .isCloseTo(due, within(1e-6));
                }
            }
            assertThat(billed).hasSizeGreaterThan(30).anyMatch(line -> line.kind() == Line.Kind.CORRECTION);
            assertThat(firm.lines("06")).noneMatch(line -> line.kind() == Line.Kind.CORRECTION);
            assertThat(Statement.sum(billed))
                    .as("to the cent, as if nothing had been closed")
                    .isEqualTo(Statement.sum(Stream.of(2, 3, 4, 5)
                            .flatMap(month ->
                                    UsageLines.of(firm.charges.pricing(firm.cluster), YearMonth.of(2025, month))
                                            .stream())
                            .toList()));
            firm.cluster.close();
        }
    }

    private void change(Firm firm) {
        firm.jobs.removeIf(job -> random.nextInt(8) == 0);
        for (int job = 0; job < 40; job++) {
            Instant start = Firm.at("01-28T00:00").plusSeconds(3600L * random.nextInt(125 * 24));
            firm.jobs.add(new Firm.Job(
                    pick("chem", "phys"),
                    pick("batch", "gpu"),
                    pick("low", "high"),
                    pick("low", "high"),
                    pick(JobState.COMPLETED, JobState.COMPLETED, JobState.FAILED, JobState.NODE_FAIL, JobState.RUNNING),
                    List.of("n1", "n2", "n3", "n4").subList(random.nextInt(2), 2 + random.nextInt(3)),
                    start,
                    start.plusSeconds(3600L * (1 + random.nextInt(100))),
                    1 + random.nextInt(64),
                    pick(0, 2)));
        }
        for (int rate = 0; rate < 4; rate++) {
            LocalDate from = day();
            offer(
                    firm,
                    new Offer(
                            from,
                            from.plusDays(1 + random.nextInt(90)),
                            pick("", "low", "high"),
                            pick("", "gpu"),
                            pick("", "fat", "thin"),
                            random.nextInt(999) / 1000.0,
                            pick(null, 1.25)));
        }
        LocalDate from = day();
        rules.put(
                from,
                "jobs=" + pick("all", "all", "successful") + " node-failures=" + pick("free", "charged") + " qos="
                        + pick("delivered", "requested"));
        firm.rules("from=" + from + " " + rules.get(from));
    }

    private void offer(Firm firm, Offer it) {
        String id = "from=" + it.from + " qos=" + it.qos + " queue=" + it.queue + " node-type=" + it.type;
        offers.put(id, it);
        firm.rate(id + " until=" + it.until + " core-hour=" + it.core + " gpu-hour=" + (it.gpu == null ? "" : it.gpu));
    }

    private double due(Firm.Job job, Period period) {
        double sum = 0;
        for (Instant hour = job.start(); hour.isBefore(job.end()); hour = hour.plusSeconds(3600)) {
            LocalDate day = LocalDate.ofInstant(hour, Firm.ZONE);
            String rule =
                    rules.floorKey(day) == null ? "" : rules.floorEntry(day).getValue();
            boolean free = (rule.contains("successful") && job.state() != JobState.COMPLETED)
                    || (job.state() == JobState.NODE_FAIL && !rule.contains("charged"));
            for (String host : free || !period.holds(hour) ? List.<String>of() : job.hosts()) {
                List<Offer> suited = offers.values().stream()
                        .filter(it -> !day.isBefore(it.from)
                                && day.isBefore(it.until)
                                && (it.qos.isEmpty()
                                        || it.qos.equals(rule.contains("requested") ? job.asked() : job.qos()))
                                && (it.queue.isEmpty() || it.queue.equals(job.queue()))
                                && (it.type.isEmpty() || it.type.equals(TYPES.get(host))))
                        .sorted(Comparator.comparingInt(Offer::rank)
                                .thenComparing(Offer::from, Comparator.reverseOrder()))
                        .toList();
                sum += (job.cores() * suited.getFirst().core
                                + job.gpus()
                                        * suited.stream()
                                                .filter(it -> it.gpu != null)
                                                .findFirst()
                                                .orElseThrow()
                                                .gpu)
                        / job.hosts().size();
            }
        }
        return sum;
    }

    private LocalDate day() {
        return LocalDate.of(2025, 1, 20).plusDays(random.nextInt(130));
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
