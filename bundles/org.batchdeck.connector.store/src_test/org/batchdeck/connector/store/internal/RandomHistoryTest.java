package org.batchdeck.connector.store.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.history.Bucket;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.Import;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.QosTargets;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.history.Step;
import org.batchdeck.connector.model.JobState;

@PropertyDefaults(tries = 6, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
class RandomHistoryTest extends StoreFixture {
    private static final List<ZoneId> ZONES = Stream.of("Europe/Berlin", "Australia/Lord_Howe", "Asia/Kathmandu")
            .map(ZoneId::of)
            .toList();

    @Override
    Site freshSite() {
        Site fresh = super.freshSite();
        QosTargets.of(new Documents(new Home(home)), fresh.cluster()).change(none -> PlainFigures.TARGETS);
        return fresh;
    }

    @Property(seed = "5")
    void theMatrixOfSomeUsersAgreesWithAPlainCalculation(@ForAll long seed) {
        Random random = new Random(seed);
        RandomLog log = RandomLog.of(random, 150);
        Site site = freshSite();
        site.load(log.attempts());
        Instant from = RandomLog.BEGIN.plusSeconds(random.nextInt(4 * RandomLog.DAY));
        Instant to = from.plusSeconds(6L * RandomLog.DAY);
        List<String> users = List.of("u1", "u2", "u3", "u10", "o'brien");
        List<List<Object>> cells = site.ask(new Question(
                PlainFigures.METRICS,
                List.of(Dimension.SIZE, Dimension.DURATION),
                null,
                new Period(from, to),
                ZoneOffset.UTC,
                Map.of(Dimension.USER, users)));

        assertThat(cells).hasSizeGreaterThan(4);
        for (List<Object> cell : cells) {
            List<Draft> own = log.attempts().stream()
                    .filter(it -> users.contains(it.user))
                    .filter(it -> cell.get(0) == null ? it.cores == 0 : holds(Dimension.SIZE, cell.get(0), it.cores))
                    .filter(it -> holds(Dimension.DURATION, cell.get(1), it.run))
                    .toList();
            assertThat(own).isNotEmpty();
            assertFigures(cell, own, log, from, to);
        }
    }

    @Property(seed = "1")
    void everyMetricAgreesWithAPlainCalculation(@ForAll long seed) {
        Random random = new Random(seed);
        RandomLog log = RandomLog.of(random, 200);
        Site site = freshSite();
        site.load(log.attempts());
        Instant from = RandomLog.BEGIN.plusSeconds(random.nextInt(5 * 24) * 3600L);
        Instant to = from.plusSeconds(1 + random.nextInt(8 * RandomLog.DAY));
        Period period = new Period(from, to);
        ZoneId zone = ZONES.get(random.nextInt(ZONES.size()));

        for (Step step : Step.values()) {
            List<Instant> edges = step.edges(from, to, zone);
            List<List<Object>> series = site.ask(new Question(PlainFigures.METRICS, List.of(), step, period, zone));
            assertThat(series).hasSize(edges.size() - 1);
            for (int i = 0; i < series.size(); i++) {
                assertThat(series.get(i).getFirst())
                        .isEqualTo(step.startOf(edges.get(i).atZone(zone)).toInstant());
                assertFigures(series.get(i), log.attempts(), log, edges.get(i), edges.get(i + 1));
            }
        }
        List<List<Object>> users =
                site.ask(new Question(PlainFigures.METRICS, List.of(Dimension.USER), null, period, zone));
        assertThat(users).isNotEmpty();
        for (List<Object> row : users) {
            assertFigures(
                    row,
                    log.attempts().stream()
                            .filter(it -> it.user.equals(row.getFirst()))
                            .toList(),
                    log,
                    from,
                    to);
        }
    }

    @Property(seed = "2")
    void aSeriesAddsUpToTheTotalAcrossClockChanges(@ForAll long seed) {
        Random random = new Random(seed);
        Site site = freshSite();
        site.load(RandomLog.of(random, 100).attempts());
        ZoneId zone = ZONES.get(random.nextInt(ZONES.size()));

        for (Metric metric : List.of(Metric.JOBS, Metric.CORE_SECONDS, Metric.BACKLOG_CORE_HOURS)) {
            for (Step step : Step.values()) {
                double sum =
                        site
                                .ask(new Question(List.of(metric), List.of(Dimension.ACCOUNT), step, Period.ALL, zone))
                                .stream()
                                .mapToDouble(row -> ((Number) row.getLast()).doubleValue())
                                .sum();
                assertThat(sum)
                        .as(metric + " by " + step)
                        .isCloseTo(((Number) site.totals(metric).getFirst()).doubleValue(), within(1e-6));
            }
        }
    }

    @Property(seed = "3")
    void anySplitOrRepetitionOfALogGivesTheSameFigures(@ForAll long seed) {
        Random random = new Random(seed);
        RandomLog log = RandomLog.of(random, 120);
        Site site = freshSite();
        long added = 0;
        for (List<Draft> part : scattered(log, random)) {
            Import made = site.load(part);
            assertThat(made.added() + made.known()).isEqualTo(part.size());
            added += made.added();
        }

        assertThat(added).isEqualTo(log.attempts().size());
        assertThat(store.coverage(site.cluster()).attempts()).isEqualTo(added);
        Instant end = RandomLog.BEGIN.plusSeconds(100L * RandomLog.DAY);
        List<Object> totals =
                site.totals(new Period(RandomLog.BEGIN, end), PlainFigures.METRICS.toArray(Metric[]::new));
        assertFigures(totals, log.attempts(), log, RandomLog.BEGIN, end);
    }

    @Property(seed = "4")
    void undoingAnImportEqualsNeverHavingMadeIt(@ForAll long seed) {
        Random random = new Random(seed);
        List<List<Draft>> parts = scattered(RandomLog.of(random, 80), random);
        parts.forEach(part -> part.replaceAll(draft -> random.nextInt(4) == 0 ? spoilt(draft, random) : draft));
        Site undone = freshSite();
        List<Import> imports = parts.stream().map(undone::load).toList();
        int mistake = random.nextInt(parts.size());
        undone.undo(imports.get(mistake));

        parts.remove(mistake);
        Site clean = freshSite();
        clean.load(parts.stream().flatMap(List::stream).toList());

        Question question = new Question(
                List.of(Metric.JOBS, Metric.CORE_SECONDS, Metric.WAIT_TOTAL, Metric.WAIT_MAX),
                List.of(Dimension.USER, Dimension.ACCOUNT, Dimension.STATE),
                null,
                Period.ALL,
                ZoneOffset.UTC);
        assertThat(undone.ask(question)).isNotEmpty().isEqualTo(clean.ask(question));
        assertThat(store.coverage(undone.cluster())).isEqualTo(store.coverage(clean.cluster()));
    }

    private static boolean holds(Dimension dimension, Object label, long value) {
        Bucket bucket = dimension.bucket((String) label);
        return value >= bucket.least() && (bucket.most() == null || value <= bucket.most());
    }

    /** Each attempt whole in one part, and perhaps again in others, whole or with columns missing. */
    private static List<List<Draft>> scattered(RandomLog log, Random random) {
        List<List<Draft>> parts =
                Stream.<List<Draft>>generate(ArrayList::new).limit(4).collect(Collectors.toCollection(ArrayList::new));
        for (Draft attempt : log.attempts()) {
            parts.get(random.nextInt(4)).add(attempt);
            while (random.nextBoolean()) {
                parts.get(random.nextInt(4)).add(attempt.with(it -> {
                    it.submit = random.nextBoolean() ? null : it.submit;
                    it.account = random.nextBoolean() ? null : it.account;
                    it.end = it.start != null && random.nextInt(4) == 0 ? null : it.end;
                }));
            }
        }
        return parts;
    }

    private static Draft spoilt(Draft draft, Random random) {
        return draft.with(it -> {
            switch (random.nextInt(4)) {
                case 0 -> it.cores = random.nextInt(500);
                case 1 -> it.state = JobState.TIMEOUT;
                case 2 -> it.start = null;
                default -> {
                    it.submit = null;
                    it.start = null;
                    it.end = null;
                }
            }
        });
    }

    private static void assertFigures(List<Object> row, List<Draft> attempts, RandomLog log, Instant from, Instant to) {
        PlainFigures plain = new PlainFigures(attempts, log, from.getEpochSecond(), to.getEpochSecond());
        Iterator<Object> values = row.listIterator(row.size() - PlainFigures.METRICS.size());
        for (Metric metric : PlainFigures.METRICS) {
            Number expected = plain.of(metric);
            if (expected instanceof Double number) {
                assertThat((Double) values.next())
                        .as("%s from %s", metric, from)
                        .isCloseTo(number, within(1e-9 * (1 + number)));
            } else {
                assertThat(values.next()).as("%s from %s", metric, from).isEqualTo(expected);
            }
        }
    }
}
