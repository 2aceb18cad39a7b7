package org.batchdeck.workbench.tests;

import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.stream.IntStream;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.ui.look.Chip;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.eclipse.swt.widgets.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RightsizeTest {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    @Test
    void aWastefulJobIsExplainedAndReplayedAsItsSettingsChange() {
        UI.switchTo("demo");
        UI.menu("Workload", "Waste");
        NatTable waste = UI.table();
        UI.await(
                "the cost",
                () -> Workbench.rowsOf(waste).stream()
                        .anyMatch(row -> row.get("Idle cost (EUR)") instanceof BigDecimal));
        UI.click(waste, 1, 1);
        UI.screenshot("Waste");

        UI.menu("Workload", "Finished");
        String id = wastefulJob();
        UI.filter("id:" + id);
        NatTable table = UI.table();
        UI.await(
                "job " + id,
                () -> Workbench.rowsOf(table).size() == 1
                        && id.equals(Workbench.rowsOf(table).getFirst().get("Job")));
        UI.click(table, 1, 1);
        UI.press(UI.chip("Open"));
        UI.press(UI.chip("Insights"));
        UI.sees("--cores ");
        UI.screenshot("Job-insights");
        UI.press(UI.chip("Resubmit with This Size…"));
        UI.find(
                Text.class,
                "the advised cores",
                text -> "cores".equals(text.getData("id")) && text.getText().matches("\\d+"));
        UI.button("Cancel");

        UI.press(UI.chip("Right-sizing"));
        UI.chip("Core-hours");
        UI.fill("cpu-lower", "0%");
        UI.fill("cpu-step", "much");
        UI.sees("for the settings before");
        UI.fill("cpu-step", "auto");
        UI.press(UI.chip("Find Cheapest Settings"));
        UI.find(
                Text.class,
                "a ratio that shrinks it",
                text -> "cpu-lower".equals(text.getData("id"))
                        && !text.getText().equals("0%"));
        UI.find(Chip.class, "a saving", chip -> chip.text().matches("with [1-9].* moves?"));
        UI.screenshot("Job-right-sizing");
        UI.press(UI.chip("Each move"));
        NatTable moves = UI.table();
        UI.await("the moves", () -> !Workbench.rowsOf(moves).isEmpty());
        UI.screenshot("Job-moves");
        UI.menu("Workload", "Finished");
        UI.filter("");
    }

    /** One that had a single attempt. */
    private static String wastefulJob() {
        Dataset finished = Workbench.service(Datasets.class).get("finished-jobs");
        Request all = Request.of(Workbench.service(Clusters.class).get("demo"), ZoneOffset.UTC)
                .with(Map.of("limit", "20"));
        Table jobs =
                finished.read(all.filtered("state:completed queue:compute cpu-efficiency<30% run>1h run<8h array:?"));
        return IntStream.range(0, jobs.size())
                .mapToObj(row -> String.valueOf(jobs.value(row, "id")))
                .filter(id -> finished.read(all.filtered("id:" + id)).size() == 1)
                .findFirst()
                .orElseThrow();
    }
}
