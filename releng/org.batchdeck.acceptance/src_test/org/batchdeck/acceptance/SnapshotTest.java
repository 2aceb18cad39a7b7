package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotTest {
    @TempDir
    Path folder;

    @Test
    void aSnapshotOpensInAnotherHomeStandsStillAndCannotBeChanged() throws InterruptedException {
        Path file = folder.resolve("saved.json");
        Product.in(folder.resolve("here")).run("snapshot", "save", file).succeeded();
        Product there = Product.in(folder.resolve("there"));
        there.run("snapshot", "open", file, "tuesday").succeeded();

        List<JsonNode> pending = there.rows("show", "jobs", "--filter", "eligibility:eligible,blocked");
        assertThat(there.run("show", "nodes").succeeded().err()).contains("saved snapshot of a simulated cluster");
        assertThat(there.rows("show", "nodes")).hasSize(500);
        there.run("job", "hold", pending.getFirst().get("id").asText(), "--yes").refused(1, "read-only");
        assertThat(there.rows("show", "jobs", "--filter", "eligibility:eligible,blocked"))
                .isNotEmpty()
                .isEqualTo(pending);
    }

    @Test
    void anAnonymizedSnapshotHoldsNoNameYetStillLinksJobsToNodes() throws IOException {
        Product product = Product.in(folder);
        Path file = folder.resolve("saved.json");
        product.run("snapshot", "save", file, "--anonymize").succeeded();
        Set<String> names = product.rows("show", "jobs").stream()
                .flatMap(job -> Stream.of("user", "group", "account", "name", "queue")
                        .map(column -> '"' + job.get(column).asText() + '"'))
                .collect(Collectors.toSet());
        assertThat(Files.readString(file))
                .doesNotContain(
                        names.stream().filter(name -> !name.equals("\"null\"")).toList())
                .doesNotContainPattern("r\\d\\dn[\\d\\[]");

        Path whole = folder.resolve("whole.json");
        product.run("snapshot", "save", whole).succeeded();
        assertThat(Files.readString(whole))
                .as("an option does not outlive its command")
                .contains("r01n01");
        product.run("snapshot", "open", file, "plain").succeeded();
        String hosts = product.rows("show", "jobs", "--filter", "state:running nodes:2")
                .getFirst()
                .get("hosts")
                .asText();
        assertThat(product.rows("show", "nodes", "--filter", "name:" + hosts + " cores-allocated>0"))
                .hasSize(2);
    }

    @Test
    void aFileThatIsNoSnapshotAddsNothing() throws IOException {
        Product product = Product.in(folder);
        product.run("snapshot", "open", Files.writeString(folder.resolve("other.json"), "{\"format\": 1}"), "x")
                .refused(2, "other.json is damaged");
        assertThat(product.stored()).isEmpty();
    }
}
