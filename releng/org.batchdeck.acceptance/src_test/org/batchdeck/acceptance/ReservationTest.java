package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;

@ResourceLock(SlurmOverSshTest.BED)
@ResourceLock(GridEngineOverSshTest.BED)
class ReservationTest {

    @TempDir
    Path folder;

    @Test
    void notesReachTheReportAndDoNotPassToALaterReservationOfThatName() {
        Product product = Product.in(folder);
        String comment = "-x 'a' $(id) <b>";
        change(
                product,
                "create bios --start +40d --duration 2h --nodes 1 --category maintenance",
                "--comment",
                comment);

        JsonNode made = product.row("show", "reservations", "--filter", "id:bios");
        assertThat(made.get("comment").asText()).isEqualTo(comment);
        assertThat(made.get("flags").toString()).contains("maintenance");
        Path report = folder.resolve("r.pdf");
        product.run("report", "export", "reservations", "--output", report).succeeded();
        assertThat(Product.tool("pdftotext", report, "-")).contains("Reservations and their use", "bios", "$(id)");

        change(product, "delete bios");
        change(product, "create bios --start +40d --duration 2h --nodes 1");
        assertThat(product.row("show", "reservations", "--filter", "id:bios")
                        .get("comment")
                        .isNull())
                .isTrue();
    }

    @Test
    void undoingASeriesInALaterProcessLeavesNothingToRenew() {
        Product product = Product.in(folder);
        change(product, "create lab --start +40d --duration 2h --nodes 1 --repeat daily");

        product.run("undo", "--yes").succeeded();

        assertThat(product.rows("show", "recurring-reservations", "--filter", "name:lab"))
                .isEmpty();
    }

    @Test
    @EnabledIfEnvironmentVariable(
            named = SlurmOverSshTest.BED,
            matches = ".+",
            disabledReason = "the Slurm test bed needs root")
    void undoBringsBackTheSizeAndSparesAnotherReservationOfThatName() {
        Path scontrol = Path.of(System.getenv(SlurmOverSshTest.BED), "bin", "scontrol");
        Supplier<String> shown = () -> Product.tool(scontrol, "show", "reservation", "once");
        Product product = Product.in(folder);
        product.run("cluster", "add", "bed", "--bin", scontrol.getParent()).succeeded();
        try {
            change(product, "create once --start +4d --duration 1h --nodes 1");
            change(product, "modify once --hosts c000[2-3]");

            product.run("undo", "--yes").succeeded();
            assertThat(shown.get()).contains("NodeCnt=1 ");

            Product.tool(scontrol, "update", "reservation=once", "users=bob");
            String created = product.rows("show", "audit").getLast().get("id").asText();
            assertThat(product.run("undo", created, "--yes").out()).contains("changed or replaced since");
            assertThat(shown.get()).contains("Users=bob");
        } finally {
            Product.tool(scontrol, "delete", "reservation=once");
        }
    }

    @Test
    @EnabledIfEnvironmentVariable(
            named = "BATCHDECK_GRIDENGINE_BED",
            matches = ".+",
            disabledReason = "the Grid Engine test bed needs root")
    void gridEngineHoldsASeriesOneOccurrenceAtATime() {
        Product product = Product.in(folder);
        Path bin = Path.of(System.getenv("BATCHDECK_GRIDENGINE_BED"), "bin");
        Supplier<Long> booked = () -> Product.tool(bin.resolve("qrstat"), "-u", "*")
                .lines()
                .filter(line -> line.contains(" lab-"))
                .count();
        product.run("cluster", "add", "bed", "--scheduler", "gridengine", "--bin", bin)
                .succeeded();

        assertThat(change(product, "create lab --start +12h --duration 1h --tasks 1 --repeat daily --look-ahead 3d")
                        .err())
                .contains("booked only until");
        assertThat(booked.get()).isEqualTo(3);
        String first = product.rows("show", "reservations", "--filter", "series:lab")
                .getFirst()
                .get("id")
                .asText();
        change(product, "delete " + first);
        assertThat(change(product, "renew").err()).contains("nothing to do");
        change(product, "disable lab");
        assertThat(booked.get()).isZero();
        change(product, "enable lab");
        assertThat(booked.get()).isEqualTo(3);
        change(product, "delete lab");
        assertThat(booked.get()).isZero();
    }

    private static Product.Run change(Product product, String words, String... more) {
        return product.run(Stream.concat(Stream.of(("reservation " + words + " --yes").split(" ")), Stream.of(more))
                        .toArray())
                .succeeded();
    }
}
