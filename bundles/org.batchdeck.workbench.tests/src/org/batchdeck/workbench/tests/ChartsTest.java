package org.batchdeck.workbench.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.ui.look.Chip;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Canvas;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The chart builder and the matrix, on a log whose figures were worked out by hand. */
class ChartsTest {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    private static final String MARCH = "2026-03-01 2026-04-01";
    private static final String FIRST_DAYS = "2026-03-01 2026-03-04";
    private static final String MAY = "2026-05-01 2026-06-01";

    @BeforeAll
    static void importTheLog() throws IOException {
        String may = IntStream.rangeClosed(1, 9)
                .mapToObj(n -> "1" + n + "|w" + n
                        + "|bio|2026-05-01T00:00:00|2026-05-01T00:00:00|2026-05-01T01:00:00|02:00:00|COMPLETED|" + n
                        + "\n")
                .collect(Collectors.joining());
        Path log = Files.writeString(UI.folder().resolve("charted.txt"), """
                JobID|User|Account|Submit|Start|End|Timelimit|State|AllocCPUS
                1|u1|phys|2026-02-01T00:00:00|2026-02-01T00:00:00|2026-02-01T02:00:00|04:00:00|COMPLETED|4
                2|u3|chem|2026-02-02T00:00:00|2026-02-02T00:00:00|2026-02-02T01:00:00|04:00:00|COMPLETED|2
                3|u1|phys|2026-03-01T21:00:00|2026-03-01T22:00:00|2026-03-02T02:00:00|08:00:00|COMPLETED|10
                4|u2|phys|2026-03-02T07:50:00|2026-03-02T08:00:00|2026-03-02T09:00:00|04:00:00|FAILED|4
                5|u1|phys|2026-03-03T00:00:00|2026-03-03T00:00:00|2026-03-03T00:30:00|02:00:00|COMPLETED|2
                """ + may);
        UI.menu("File", "Import History");
        UI.fill("cluster", "charted");
        UI.fill("file", log);
        UI.button("Import");
        UI.sees("14 records added");
        UI.button("Close");
    }

    @AfterAll
    static void leaveTheUsageInFront() {
        UI.menu("Statistics", "Usage");
    }

    @Test
    void allCredentialsIncludeTheIdleAndListedOnesAreAllThatCount() {
        assertEquals(List.of("u1 41.0", "u2 4.0"), chart(MARCH, "by=user", "series core-hours"));
        assertEquals(
                "u3 0.0 null",
                chart(MARCH, "by=user credentials=all metric=core-hours,wait-mean", "series core-hours wait-mean")
                        .get(2));
        assertEquals(List.of("u2 4.0", "u3 0.0"), chart(MARCH, "by=user only=user=u2,u3", "series core-hours"));
    }

    @Test
    void aMeanOrMaximumIsOverTheStepsForBarsAndOverTheCredentialsInTime() {
        assertEquals(List.of("phys 15.0"), chart(FIRST_DAYS, "by=account summary=mean every=day", "series core-hours"));
        assertEquals(
                List.of("phys 24.0"), chart(FIRST_DAYS, "by=account summary=maximum every=day", "series core-hours"));
        // 96 core-hours were requested in a day and a half.
        assertEquals(
                List.of("64.0"),
                chart(
                        "2026-03-01T12:00 2026-03-03",
                        "summary=mean every=day metric=requested-core-hours",
                        "requested-core-hours"));
        assertEquals(
                List.of("10.0", "12.0", "0.5"),
                chart(FIRST_DAYS, "by=user shape=line summary=mean every=day", "core-hours"));
        assertEquals(
                List.of("20.0", "20.0", "1.0"),
                chart(FIRST_DAYS, "by=user shape=line summary=maximum every=day", "core-hours"));
    }

    @Test
    void aCustomStepSumsAmountsAndTakesAMeanOverItsOwnJobs() {
        assertEquals(List.of("44.0", "1.0"), chart(FIRST_DAYS, "shape=column every=2d", "core-hours"));
        assertEquals(
                List.of("1400.0 2"),
                chart(FIRST_DAYS, "shape=line every=3d metric=wait-mean,users", "wait-mean users"));
    }

    @Test
    void thePreviousPeriodIsUnknownWhereItWasNotRecorded() {
        assertEquals(
                List.of("u1 41.0 8.0", "u2 4.0 0.0", "u3 0.0 2.0"),
                chart(MARCH, "by=user compare=yes", "series core-hours previous-core-hours"));
        List<String> days = chart(MARCH, "shape=line compare=yes", "core-hours previous-core-hours");
        assertEquals(
                List.of("20.0 8.0", "24.0 2.0", "0.0 0.0", "0.0 null"),
                IntStream.of(0, 1, 27, 28).mapToObj(days::get).toList());
        assertEquals(
                List.of("10.0 null"), chart("2026-02-01 2026-03-01", "compare=yes", "core-hours previous-core-hours"));
    }

    @Test
    void everyRowsFilterPicksAsManyJobsAsItCounts() {
        assertEquals(
                "(others) 3.0",
                chart(MAY, "by=user shape=pie", "series core-hours").getLast());
        for (Table table : List.of(
                read("chart", MAY, "metric=jobs by=user shape=pie"),
                read("chart", FIRST_DAYS, "metric=jobs by=state shape=column every=day only=account=phys"),
                read("chart", MARCH, "metric=jobs by=qos"),
                read("chart", MARCH, "metric=jobs by=template"),
                read("chart", MARCH, "metric=jobs by=duration"))) {
            assertTrue(table.size() > 0);
            for (int row = 0; row < table.size(); row++) {
                String filter = (String) table.value(row, "filter");
                Request request = Request.of(cluster(), ZoneOffset.UTC).filtered(filter);
                assertEquals(
                        table.value(row, "jobs"),
                        (long) Workbench.service(Datasets.class)
                                .read("finished-jobs", request)
                                .size(),
                        filter);
            }
        }
    }

    @Test
    void theMatrixHasEveryCellAndNoEstimateWithoutAScheduler() {
        List<String> cells = lines(
                read(
                        "matrix",
                        MARCH,
                        "figure=completed-jobs,requested-share,wait-mean,estimated-start,backfilled-jobs"),
                "size duration completed-jobs requested-share wait-mean estimated-start backfilled-jobs");
        assertEquals(56, cells.size());
        assertEquals("1 0:00-0:01 0 0.0 null null null", cells.getFirst());
        assertTrue(cells.contains("5-16 4:00-12:00 1 0.8 3600.0 null null"), cells.toString());
        assertTrue(cells.contains("2-4 1:00-4:00 0 0.16 600.0 null null"), cells.toString());
    }

    @Test
    void aChartIsBuiltSavedForTheCommandLineOpenedToItsJobsAndDeleted() {
        UI.menu("Statistics", "Charts");
        UI.sees("Mean wait per day");
        UI.dropDown(UI.chip("System overview"), "Core-hours by user");
        UI.dropDown(UI.chip("By user"), "By account");
        UI.dropDown(UI.chip("Bars"), "Pie");
        UI.press(UI.chip("Save…"));
        UI.fill("title", "wait by qos");
        UI.button("Save");
        UI.sees("choose another title");
        UI.fill("title", "R&D");
        UI.button("Save");
        UI.sees("Core-hours by account. All history: 1 Feb 2026");
        UI.screenshot("Chart-Builder");
        assertEquals(
                List.of("phys 53.0", "bio 45.0", "chem 2.0"),
                chart("2026-01-01 2027-01-01", "title=R&D", "series core-hours"));

        pick("account:bio", SWT.ARROW_DOWN, SWT.ARROW_DOWN);
        UI.chip("9 rows");
        UI.filter("");

        UI.menu("Statistics", "Charts");
        UI.dropDown(
                UI.find(Chip.class, "the charts", chip -> chip.text().equals("R&D") && chip.isListening(SWT.KeyDown)),
                "Delete This Chart");
        UI.button("Delete");
        UI.chip("Unsaved chart");
        assertThrows(Fault.class, () -> read("chart", MARCH, "title=R&D"));
    }

    @Test
    void aDamagedFileOfSavedChartsIsToldOfAndLeftAlone() throws IOException {
        Path file = Workbench.service(Home.class).root().resolve("state/charted/charts.json");
        Files.createDirectories(file.getParent());
        Files.writeString(file, "{ half");
        try {
            assertEquals(List.of("phys 45.0"), chart(MARCH, "by=account", "series core-hours"));
            assertTrue(assertThrows(Fault.class, () -> read("chart", MARCH, "title=any"))
                    .sentence()
                    .contains("charts.json"));
            assertEquals("{ half", Files.readString(file));
        } finally {
            Files.delete(file);
        }
    }

    @Test
    void aCellOpensItsJobs() {
        UI.menu("Statistics", "Matrix");
        UI.sees("Completed jobs by size and run time");
        UI.screenshot("Matrix");
        pick("cores>=2 cores<=4 run>=600s", SWT.ARROW_DOWN, SWT.ARROW_DOWN, SWT.ARROW_RIGHT, SWT.ARROW_RIGHT);
        UI.chip("1 row");
        UI.filter("");
    }

    private static void pick(String filter, int... keys) {
        Canvas canvas = UI.find(
                Canvas.class,
                "a chart",
                found -> found.getClass().getSimpleName().equals("ChartCanvas"));
        UI.ui(() -> {
            canvas.update();
            return true;
        });
        IntStream.of(keys).forEach(key -> UI.send(canvas, SWT.KeyDown, event -> event.keyCode = key));
        UI.send(canvas, SWT.KeyDown, event -> event.character = SWT.CR);
        UI.sees(filter);
    }

    private static List<String> chart(String period, String settings, String columns) {
        return lines(read("chart", period, settings), columns);
    }

    private static List<String> lines(Table table, String columns) {
        return IntStream.range(0, table.size())
                .mapToObj(row -> Stream.of(columns.split(" "))
                        .map(column -> String.valueOf(table.value(row, column)))
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    private static Table read(String dataset, String period, String settings) {
        String[] ends = period.split(" ");
        Map<String, String> values = Stream.of(settings.split(" "))
                .map(setting -> setting.split("=", 2))
                .collect(Collectors.toMap(sides -> sides[0], sides -> sides[1]));
        return Workbench.service(Datasets.class)
                .read(
                        dataset,
                        new Request(
                                List.of(cluster()),
                                Period.parse(ends[0], ends[1], ZoneOffset.UTC),
                                ZoneOffset.UTC,
                                values));
    }

    private static Cluster cluster() {
        return Workbench.service(Clusters.class).find("charted").orElseThrow();
    }
}
