package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChargingTest {
    private static final String HEADER =
            "JobID|User|Account|Partition|QOS|State|Submit|Start|End|Elapsed|AllocTRES|NodeList\n";

    @TempDir
    Path folder;

    private Product product;

    @Test
    void anImportedMonthIsBilledClosedAndCorrected() throws IOException {
        product = Product.in(folder);
        load("first", """
    1|ann|chem|batch|normal|COMPLETED|2025-02-28T22:00:00|2025-02-28T22:00:00|2025-03-01T03:00:00|05:00:00|billing=10,cpu=4,mem=8G,node=1|n1
    2|bob|=secret|batch|normal|FAILED|2025-03-31T23:00:00|2025-03-31T23:00:00|2025-04-01T01:00:00|02:00:00|billing=3,cpu=2,mem=8G,node=1|n2
    """);
        change("rate", "currency", "EUR", "--months-in", "UTC");
        run("statement", "close", "2025-03", "--reason", "A quiet month", "--yes")
                .refused(1, "no rate");
        change("rate", "set", "--from", "2025-01-01", "--core-hour", "1", "--billing-hour", "0.125");
        assertThat(run("statement", "export", "2025-03", "--totals").out()).endsWith("""
    2025-03,'=secret,open,2.00,0.00,0.00,0.00,2.00,EUR
    2025-03,chem,open,12.00,0.00,0.00,0.00,12.00,EUR
    """);
        assertThat(run("stats", "--metric", "core-hours", "--from", "2025-03", "--to", "2025-04", "--format", "csv")
                        .out())
                .isEqualTo("core-hours\n14\n");
        change("rate", "rules", "--from", "2025-03-01", "--basis", "billing-units");
        change("statement", "close", "2025-03", "--reason", "A quiet month");
        load("late", """
    3|ann|chem|batch|normal|COMPLETED|2025-03-09T10:00:00|2025-03-09T10:00:00|2025-03-09T11:00:00|01:00:00|billing=1,cpu=1,mem=8G,node=1|n1
    4|ann|chem|batch|normal|NODE_FAIL|2025-03-09T10:00:00|2025-03-09T10:00:00|2025-03-09T11:00:00|01:00:00|billing=9,cpu=9,mem=8G,node=1|n1
    """);
        change("rate", "set", "--from", "2025-01-01", "--billing-hour", "9");
        change("undo");
        change("statement", "adjust", "chem", "--amount", "-1.5", "--note", "Refund");
        assertThat(run("statement", "export", "2025-04", "--account", "chem").out())
                .isEqualTo("""
    month,account,state,kind,usage-month,user,queue,qos,resource,quantity,price,amount,currency,note
    2025-04,chem,open,correction,2025-03,ann,batch,normal,billing-hour,1.000000,0.125,0.13,EUR,Corrects 2025-03.
    2025-04,chem,open,adjustment,2025-04,,,,,,,-1.50,EUR,Refund
    """);
        Path page = folder.resolve("statement.html");
        run("report", "export", "statement", "--set", "month=2025-03", "--set", "account=chem", "--output", page)
                .succeeded();
        assertThat(Files.readString(page))
                .contains("Statement for chem", "3.75", "Closed by")
                .doesNotContain("secret", "bob");
    }

    private void load(String name, String rows) throws IOException {
        run("import", Files.writeString(folder.resolve(name), HEADER + rows)).succeeded();
    }

    private void change(String... words) {
        run(Stream.concat(Stream.of(words), Stream.of("--yes", "--format", "csv"))
                        .toArray())
                .succeeded();
    }

    private Product.Run run(Object... words) {
        return product.run(Stream.concat(Stream.of(words), Stream.of("--cluster", "alpha", "--timezone", "UTC"))
                .toArray());
    }
}
