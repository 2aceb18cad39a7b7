package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BudgetTest {
    private static final String JOBS = """
    JobID|User|Account|Partition|State|Submit|Start|End|Elapsed|AllocTRES
    1|ann|chem|batch|COMPLETED|2025-03-01T00:00:00|2025-03-01T00:00:00|2025-03-01T15:00:00|15:00:00|cpu=10,node=1
    2|ann|chem|batch|COMPLETED|2025-04-02T00:00:00|2025-04-02T00:00:00|2025-04-02T04:00:00|04:00:00|cpu=10,node=1
    """;

    @TempDir
    Path folder;

    private Product product;

    @Test
    void aFallbackPaysTheExcessAndAClosedMonthStaysAsItWas() throws IOException {
        product = Product.in(folder);
        product.run(
                        "import",
                        Files.writeString(folder.resolve("jobs"), JOBS),
                        "--cluster",
                        "alpha",
                        "--timezone",
                        "UTC")
                .succeeded();
        change("rate currency EUR --months-in UTC");
        change("rate set --from 2025-01-01 --core-hour 1");
        change("budget create --account chem --amount 100 --from 2025-03-01 --until 2025-04-03 --fallback dean");
        change("budget create --account dean --amount 500 --from 2025-03-01 --until 2025-04-03");
        run("budget modify dean --fallback chem --yes").refused(2, "dean falls back on chem, chem falls back on dean");
        run("budget create --account chem --amount 1 --from 2025-04-02 --yes").refused(2, "overlaps budget chem");
        change("statement close 2025-03 --reason quiet");
        change("budget delete chem");
        change("undo");
        change("budget modify chem --amount 130");
        assertThat(run("statement export 2025-03 --totals").out())
                .contains("chem,closed,150.00,0.00,0.00,-50.00,100.00", "dean,closed,0.00,0.00,0.00,50.00,50.00");
        assertThat(run("statement export 2025-04 --totals").out())
                .contains("chem,open,40.00,0.00,0.00,-10.00,30.00", "dean,open,0.00,0.00,0.00,10.00,10.00");
        // The weeks between the two jobs look like a gap, so only the least that was used is known.
        assertThat(product.rows("show", "budgets", "--cluster", "alpha"))
                .extracting(row ->
                        row.get("name").asText() + " " + row.get("counted").asDouble() + " " + row.get("left"))
                .containsExactly("chem 130.0 null", "dean 60.0 null");
        change("budget modify chem --amount 150 --until 2099-01-01");
        assertThat(product.rows("show", "alerts", "--cluster", "alpha", "--filter", "rule:budget-nearly-spent"))
                .extracting(row ->
                        row.get("severity").asText() + " " + row.get("summary").asText())
                .containsExactly("warning Budget chem is nearly spent.");
    }

    private void change(String line) {
        run(line + " --yes").succeeded();
    }

    private Product.Run run(String line) {
        return product.run((Object[]) (line + " --cluster alpha --timezone UTC").split(" "));
    }
}
