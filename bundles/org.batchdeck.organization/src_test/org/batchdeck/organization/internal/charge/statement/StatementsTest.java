package org.batchdeck.organization.internal.charge.statement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.batchdeck.organization.internal.charge.statement.Firm.at;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.change.KeptAction;
import org.batchdeck.connector.change.Result;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.TableFormat;
import org.batchdeck.connector.history.Coverage;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.organization.internal.charge.Books;
import org.batchdeck.organization.internal.charge.Charges;
import org.batchdeck.organization.internal.charge.RateSetting;
import org.batchdeck.organization.internal.charge.TariffEdits;
import org.batchdeck.organization.internal.charge.Transfers;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatementsTest {
    @TempDir
    Path home;

    private Firm firm;

    @BeforeEach
    void open() {
        firm = new Firm(home);
    }

    @AfterEach
    void close() {
        firm.cluster.close();
    }

    @Test
    void usageIsCutAtMonthsAndRatesAndEachLineIsRoundedOnce() {
        firm.rate("from=2025-01-01 core-hour=0.015");
        firm.rate("from=2025-03-31 core-hour=0.1");
        // The clocks go forward on 30 March, so that day has 23 hours.
        firm.ran("chem", "03-30T00:00", "04-01T02:00", 1);
        IntStream.range(0, 3).forEach(job -> firm.ran("phys", "03-03T00:00", "03-03T00:20", 1));
        assertThat(firm.words("03"))
                .containsExactly(
                        "usage chem core-hour 23 0.015 0.35",
                        "usage chem core-hour 24 0.1 2.40",
                        "usage phys core-hour 1 0.015 0.02");
        assertThat(firm.find("03").statements())
                .extracting(Statement::total)
                .containsExactly(new BigDecimal("2.75"), new BigDecimal("0.02"));
        assertThat(firm.words("04")).containsExactly("usage chem core-hour 2 0.1 0.20");
        assertThat(firm.charges.daily(firm.cluster, Period.ALL))
                .filteredOn(day -> day.account().equals("chem"))
                .extracting(day -> day.day() + " " + day.amount().stripTrailingZeros())
                .containsExactly("2025-03-30 0.345", "2025-03-31 2.4", "2025-04-01 0.2");
        assertThat(firm.charges.conversion(firm.cluster, "chem").orElseThrow().coreSeconds(BigDecimal.ONE))
                .isEqualTo(36_000);
        firm.edits().currency("JPY", "").keep();
        assertThat(firm.words("03")).contains("usage chem core-hour 24 0.1 2");
    }

    @Test
    void whatHasNoRateOrNoQuantityIsUnpricedAndBlocksClosing() {
        firm.jobs.add(new Firm.Job(
                "chem",
                "gpu",
                "normal",
                "normal",
                JobState.FAILED,
                List.of(),
                at("03-03T00:00"),
                at("03-03T01:00"),
                4,
                null));
        assertThat(firm.words("03")).containsExactly("usage chem core-hour 4 null null");
        assertThat(firm.find("03").statements().getFirst().total()).isNull();
        assertThat(firm.charges.daily(firm.cluster, Period.ALL))
                .extracting(Charges.Day::unpriced)
                .containsExactly(true);
        assertThatThrownBy(() -> firm.closing("03", "trust me"))
                .hasMessageContaining("core-hours in 2025-03 on gpu (no rate)");
        firm.rate("from=2025-01-01 core-hour=1 gpu-hour=5");
        assertThatThrownBy(() -> firm.closing("03", ""))
                .hasMessageContaining("gpu-hours in 2025-03 on gpu (unknown quantity)");
        firm.rate("from=2025-01-01 gpu-hour=0");
        assertThat(firm.words("03")).containsExactly("usage chem core-hour 4 1 4.00");
        firm.rules("from=2025-01-01 amount=used");
        assertThat(firm.words("03")).containsExactly("usage chem core-hour ? 1 null");
        firm.rules("from=2025-01-01 unknown=allocated");
        assertThat(firm.words("03")).containsExactly("usage chem core-hour 4 1 4.00");
        firm.rate("from=2025-01-01 node-type=fat core-hour=3");
        assertThat(firm.words("03")).as("its nodes are unknown").containsExactly("usage chem core-hour 4 null null");
        firm.rules("from=2025-01-01 basis=wall-time");
        assertThat(firm.words("03"))
                .as("a core's price is not a job's")
                .containsExactly("usage chem wall-hour 1 null null");
    }

    @Test
    void aClosedMonthStaysAndWhatDiffersLaterIsBilledOnce() throws IOException {
        firm.rate("from=2025-01-01 core-hour=1");
        firm.rate("from=2025-01-01 node-type=fat core-hour=2");
        firm.type("n1", "fat");
        firm.ran("chem", "03-03T00:00", "03-03T10:00", 1);
        firm.transfers.add((cluster, month, lines) -> month.getMonthValue() == 3
                ? List.of(new Transfers.Transfer("chem", "dean", new BigDecimal("5.004"), "Over budget"))
                : List.of());
        KeptAction closing = firm.closing("03", "");
        firm.ran("chem", "03-04T00:00", "03-04T01:00", 1);
        closing.keep();
        firm.transfers.clear();
        firm.type("n1", "thin");
        List<String> march =
                List.of("usage chem core-hour 10 2 20.00", "transfer chem  ? null -5.00", "transfer dean  ? null 5.00");
        assertThat(firm.words("03")).isEqualTo(march);
        assertThat(firm.words("04")).containsExactly("correction chem core-hour 1 2 2.00");
        assertThat(firm.words("05")).isEmpty();

        KeptAction stale = firm.closing("04", "");
        KeptAction refund = firm.statements().adjusting(firm.cluster, "", "chem", "-123456789012345.67", "=1+1");
        refund.keep();
        assertThatThrownBy(stale::keep).hasMessageContaining("changed since the preview");
        firm.closing("04", "").keep();
        assertThat(TableFormat.CSV.text(StatementDatasets.forFinance(firm.find("04"), false), Firm.ZONE))
                .endsWith("2025-04,chem,closed,adjustment,2025-04,,,,,,,-123456789012345.67,EUR,'=1+1\n");
        assertThat(firm.words("05")).isEmpty();
        assertThatThrownBy(((KeptAction) refund.undoing(Snapshot.EMPTY).getFirst())::keep)
                .hasMessageContaining("2025-04 is closed");
        assertThatThrownBy(firm.edits().currency("USD", "")::keep).hasMessageContaining("cannot change");

        firm.rate("from=2025-01-01 node-type=fat core-hour=1.5");
        assertThat(firm.words("05"))
                .containsExactly("correction chem core-hour 11 1.5 16.50", "correction chem core-hour -11 2 -22.00");
        firm.jobs.clear();
        assertThat(firm.words("05")).containsExactly("correction chem core-hour -11 2 -22.00");
        assertThat(firm.words("03")).isEqualTo(march);

        Path file = firm.documents
                .folder("alpha")
                .resolve(Books.document(firm.documents, firm.cluster)
                                .read()
                                .closings()
                                .get("2025-03")
                                .lines() + ".json");
        Files.writeString(file, Files.readString(file).replace("20.00", "2.00"));
        assertThatThrownBy(() -> firm.words("03")).hasMessageContaining("has been edited");
    }

    @Test
    void closingIsRefusedOverAGapAndHappensOnce() {
        firm.rate("from=2025-01-01 core-hour=1");
        firm.ran("chem", "03-03T00:00", "03-03T10:00", 1);
        assertThatThrownBy(() -> firm.statements().closing(firm.cluster, "this-month", "now"))
                .hasMessageContaining("is not over");
        firm.coverage = new Coverage(1, at("01-01T00:00"), at("03-31T23:00"), at("03-31T23:59"));
        assertThatThrownBy(() -> firm.closing("03", "now"))
                .hasMessageContaining("collected only up to 31 Mar 2025 23:59");
        firm.coverage =
                new Coverage(1, at("01-01T00:00"), at("09-01T00:00"), at("09-01T00:00"), at("03-01T00:01"), List.of());
        assertThatThrownBy(() -> firm.closing("03", "now")).hasMessageContaining("yet to be collected");
        firm.coverage = new Coverage(
                1,
                at("03-02T00:00"),
                at("09-01T00:00"),
                null,
                null,
                List.of(new Period(at("03-10T01:00"), at("03-12T01:00"))));
        assertThatThrownBy(() -> firm.closing("03", " "))
                .hasMessageContaining("cover only 2 Mar")
                .hasMessageContaining("no job ended on 10 Mar 2025 to 11 Mar 2025");

        List<KeptAction> rivals = List.of(firm.closing("03", "Power cut"), firm.closing("03", "Power cut"));
        assertThat(rivals.stream()
                        .map(rival -> CompletableFuture.runAsync(rival::keep, work -> new Thread(work).start()))
                        .toList()
                        .stream()
                        .map(run -> run.handle((done, fault) -> fault == null ? "done" : fault.getMessage())
                                .join()))
                .satisfiesExactlyInAnyOrder(
                        one -> assertThat(one).isEqualTo("done"),
                        other -> assertThat(other).contains("has closed it already"));
        assertThat(firm.find("03").statements().getFirst().standing()).endsWith("Power cut");
        assertThat(firm.closing("03", "")
                        .passedOver(Snapshot.EMPTY)
                        .get("2025-03")
                        .verdict())
                .isEqualTo(Result.Verdict.UNCHANGED);
        assertThatThrownBy(() -> firm.closing("05", "")).hasMessageContaining("2025-04 comes first");
    }

    @Test
    void badInputIsRefusedAndAnEditOfWhatHasChangedToo() {
        firm.ran("chem", "03-03T00:00", "03-03T10:00", 1);
        Map.of(
                        "core-hour=1",
                        "first day",
                        "from=2025-01-01",
                        "needs a price",
                        "from=2025-01-01T08:00 core-hour=1",
                        "not a day",
                        "from=2025-01-01 core-hour=1,5",
                        "not a number",
                        "from=2025-01-02 until=2025-01-02 core-hour=1",
                        "must end after")
                .forEach((words, why) ->
                        assertThatThrownBy(() -> firm.rate(words)).hasMessageContaining(why));
        assertThatThrownBy(() -> firm.rules("from=2025-01-01 basis=billing-units amount=used"))
                .hasMessageContaining("cannot be charged as used");
        assertThatThrownBy(() -> firm.rules("from=2025-01-01 basis=processor-equivalent"))
                .hasMessageContaining("give the memory per core");
        Stream.of("0", "1.005", "1,50", "1e3")
                .forEach(amount -> assertThatThrownBy(
                                () -> firm.statements().adjusting(firm.cluster, "", "chem", amount, "x"))
                        .hasMessageContaining("not an amount"));
        assertThatThrownBy(() -> firm.statements().adjusting(firm.cluster, "", "chme", "1", "x"))
                .hasMessageContaining("an account \"chme\"");
        TariffEdits seen = firm.edits();
        firm.rate("from=2025-01-01 core-hour=1");
        assertThatThrownBy(seen.set(Firm.typed(RateSetting.class, "from=2025-01-01 core-hour=2"))::keep)
                .hasMessageContaining("meanwhile");
        seen.set(Firm.typed(RateSetting.class, "from=2025-02-01 core-hour=2")).keep();
        assertThat(firm.edits().seen().rates()).containsOnlyKeys("2025-01-01", "2025-02-01");
    }
}
