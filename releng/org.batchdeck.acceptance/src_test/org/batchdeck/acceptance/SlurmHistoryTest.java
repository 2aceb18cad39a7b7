package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;

@EnabledIfEnvironmentVariable(
        named = "BATCHDECK_SLURM_BED",
        matches = ".+",
        disabledReason = "the Slurm test bed needs root")
@ResourceLock(SlurmOverSshTest.BED)
class SlurmHistoryTest {
    private static final int HOUR = 3600;

    private final Path bin = Path.of(System.getenv("BATCHDECK_SLURM_BED"), "bin");
    private final LocalDate first = YearMonth.now().minusMonths(4).atDay(1);
    private final long edge = first.atStartOfDay(ZoneId.systemDefault()).toEpochSecond();

    @TempDir
    Path folder;

    @BeforeEach
    @AfterEach
    void forgetThePast() {
        sql("delete from bed_job_table where id_job > 9000000; delete from bed_resv_table where id_resv = 9000;"
                + " delete from bed_event_table where reason = 'past'");
    }

    @Test
    void collectedUsageIsSreportsLessIdleReservedTimeAndAnImportAddsNothing() throws IOException {
        sql("""
                insert into bed_event_table (time_start, time_end, cluster_nodes, reason, tres)
                  values (@edge - 86400, @edge + 86400, 'c[0001-0003]', 'past', '1=32');
                insert into bed_resv_table (id_resv, assoclist, nodelist, resv_name, time_start, time_end, tres)
                  select 9000, concat(',', id_assoc, ','), 'c0003', 'course', @edge + 5 * 3600, @edge + 7 * 3600, '1=8'
                  from bed_assoc_table where user = 'carol'""");
        // Requeued before the month's edge, and run again across it.
        job(1, "alice", "physics", 1024, 4, -9 * HOUR, -7 * HOUR - 13, 0);
        job(1, "alice", "physics", 3, 4, -2 * HOUR, 3 * HOUR + 7, 0);
        // Lost its node across the edge.
        job(2, "bob", "biology", 7, 3, -HOUR - 1, 59, 0);
        job(2, "bob", "biology", 3, 3, HOUR, 2 * HOUR, 0);
        job(3, "alice", "eng", 5, 1, -61, 0, 0);
        // Fills the first of the two reserved hours.
        job(4, "carol", "eng", 3, 8, 5 * HOUR, 6 * HOUR, 9000);
        Product.tool(bin.resolve("sacctmgr"), "-i", "rollup", first.minusDays(1), first.plusDays(1));
        Product product = Product.in(folder);
        product.run("cluster", "add", "bed", "--scheduler", "slurm", "--bin", bin, "--no-check")
                .succeeded();

        Product.until(
                "the backfill",
                () -> product.run("agent", "--once").succeeded().err().contains("the past is complete"));

        Map<String, Long> before = collected(product, first.minusDays(1));
        Map<String, Long> after = collected(product, first);
        assertThat(before).hasSize(3).isEqualTo(sreport(first.minusDays(1)));
        Map<String, Long> charged = new HashMap<>(after);
        charged.merge("eng carol", 8L * HOUR, Long::sum);
        assertThat(charged).isEqualTo(sreport(first));

        Object[] totals = {
            "stats", "--metric", "jobs,core-seconds", "--from", first.minusDays(1), "--to", first.plusDays(1)
        };
        JsonNode once = product.row(totals);
        assertThat(once.get("jobs").asInt()).isEqualTo(4);
        Path saved = Files.writeString(
                folder.resolve("jobs.txt"),
                Product.tool(
                        bin.resolve("sacct"),
                        "-aDP",
                        "-S",
                        first.minusDays(1),
                        "-E",
                        first.plusDays(1),
                        "-o",
                        "JobID,User,Account,State,Submit,Start,End,Elapsed,AllocCPUS"));
        assertThat(saved).content().hasLineCount(7);
        product.run("import", saved, "--cluster", "bed").succeeded();
        assertThat(product.row(totals)).isEqualTo(once);
    }

    private Map<String, Long> collected(Product product, LocalDate day) {
        return product
                .rows(
                        "stats",
                        "--metric",
                        "core-seconds",
                        "--by",
                        "account,user",
                        "--from",
                        day,
                        "--to",
                        day.plusDays(1))
                .stream()
                .filter(row -> row.get("core-seconds").asLong() > 0)
                .collect(Collectors.toMap(
                        row -> row.get("account").asText() + " "
                                + row.get("user").asText(),
                        row -> row.get("core-seconds").asLong()));
    }

    private Map<String, Long> sreport(LocalDate day) {
        return Product.tool(
                        bin.resolve("sreport"),
                        "-nP",
                        "-t",
                        "seconds",
                        "cluster",
                        "UserUtilizationByAccount",
                        "start=" + day,
                        "end=" + day.plusDays(1),
                        "format=Account,Login,Used")
                .lines()
                .map(line -> line.split("\\|"))
                .collect(Collectors.toMap(cells -> cells[0] + " " + cells[1], cells -> Long.valueOf(cells[2])));
    }

    private void job(int id, String user, String account, int state, int cores, int start, int end, int reservation) {
        sql(
                "set @id = %s, @user = '%s', @account = '%s', @state = %s, @cores = %s, @start = @edge + %s, @end = @edge + %s, @resv = %s;"
                                .formatted(9_000_000 + id, user, account, state, cores, start, end, reservation)
                        + """
                insert into bed_job_table (account, cpus_req, job_name, id_assoc, id_job, id_qos, id_resv, id_wckey, id_user,
                  id_group, het_job_id, het_job_offset, state_reason_prev, nodelist, nodes_alloc, `partition`, priority, state,
                  timelimit, time_submit, time_eligible, time_start, time_end, tres_alloc, tres_req)
                select acct, @cores, 'past', id_assoc, @id, 1, @resv, 0, 42001, 42000, 0, 4294967294, 0, 'c0003', 1, 'batch', 1,
                  @state, 600, @start - 60, @start - 60, @start, @end, concat('1=', @cores, ',4=1'), concat('1=', @cores, ',4=1')
                from bed_assoc_table where user = @user and acct = @account""");
    }

    private void sql(String statements) {
        Product.tool(bin.resolve("sql"), "slurm_acct_db", "-e", "set @edge = " + edge + ";" + statements);
    }
}
