package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobCommandTest {
    @TempDir
    Path folder;

    private Product product;
    private String id;

    @BeforeEach
    void chooseAJobThatStaysPending() {
        product = Product.in(folder);
        id = product.rows("show", "jobs", "--filter", "eligibility:held", "--sort", "-submit")
                .getFirst()
                .get("id")
                .asText();
    }

    @Test
    void withNoTerminalAndNoYesNothingChanges() {
        product.run("job", "cancel", id).refused(2, "needs --yes");
        assertThat(product.row("job", "cancel", id, "--dry-run").get("command").asText())
                .contains("cancel", id);
        assertThat(job().get("state").asText()).isEqualTo("pending");
        assertThat(product.rows("show", "audit")).isEmpty();
    }

    @Test
    void aChangeIsReadBackSeenByTheNextProcessAndLogged() {
        String comment = "-x 'a' \"b\" $(id)\nnext";
        assertThat(product.row("job", "modify", id, "--comment", comment, "--yes")
                        .get("result")
                        .asText())
                .isEqualTo("done");
        assertThat(job().get("comment").asText()).isEqualTo(comment);

        Product.Run cancel = product.run("job", "cancel", id, "999999999", "--yes", "--format", "json");
        assertThat(cancel.status()).isEqualTo(1);
        assertThat(Product.rowsOf(cancel.out()))
                .map(row -> row.get("result").asText())
                .containsExactly("done", "failed");
        assertThat(product.rows("show", "audit"))
                .map(entry -> entry.get("outcome").asText())
                .containsExactly("1 done, 1 failed", "1 done");
    }

    @Test
    void aReadOnlyConnectionRefusesEvenWithYes() {
        product.run("cluster", "edit", "demo", "--mode", "read-only").succeeded();
        product.run("job", "cancel", id, "--yes").refused(1, "read-only");
        assertThat(job().get("state").asText()).isEqualTo("pending");
    }

    @Test
    void namingNoJobNeverMeansAllOfThem() {
        product.run("job", "cancel", "--yes").refused(2, "Name the jobs");
        product.run("job", "cancel", "--filter", " ", "--yes").refused(2, "Name the jobs");
        product.run("job", "cancel", "--filter", "\"\"", "--yes").refused(2, "must name its column");
        product.run("job", "modify", id, "--limit", "90", "--yes").refused(2, "give its unit");
    }

    private JsonNode job() {
        return product.row("show", "jobs", "--filter", "id:" + id);
    }
}
