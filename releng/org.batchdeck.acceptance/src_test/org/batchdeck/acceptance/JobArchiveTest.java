package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobArchiveTest {
    private static final String META = """
      {"jobId": %s, "cluster": "fritz", "subCluster": "main", "user": "ana", "project": "phys", "numNodes": 2, "exclusive": 1, "jobState": "%s",
       "startTime": 1700000000, "duration": 150, "resources": [{"hostname": "f1"}, {"hostname": "f2"}]}""";
    private static final String DATA = """
      {"flops_any": {"node": {"series": []}},
       "cpu_user": {"core": {"timestep": 60, "series": [{"hostname": "f1", "data": [100, 100, 0]}, {"hostname": "f1", "data": [0, 100, 0]}, {"hostname": "f2", "data": [25, null, 50]}]}},
       "mem_used": {"node": {"timestep": 60, "unit": {"base": "B", "prefix": "G"}, "series": [{"hostname": "f1", "data": [1, 2, 3, 9]}, {"hostname": "f2", "data": [null, 1.5, 1, 9]}]}}}""";

    @Test
    void jobsAndSamplesComeFromAFolderOrAnArchiveAndGoWithTheirImport(@TempDir Path folder) throws IOException {
        Path archive = folder.resolve("a-long-name-".repeat(9));
        Files.writeString(job(archive, 7, "completed").resolve("data.json"), "\uFEFF" + DATA);
        try (OutputStream out = new GZIPOutputStream(
                Files.newOutputStream(job(archive, 8, "timeout").resolve("data.json.gz")))) {
            out.write(DATA.getBytes(StandardCharsets.UTF_8));
        }
        Files.writeString(job(archive, 9, "failed").resolve("data.json"), DATA.substring(0, 200));
        job(archive, 10, "running");
        Files.writeString(archive.resolve("fritz/cluster.json"), """
        {"name": "fritz", "subClusters": [{"name": "main", "nodes": "f[1-4]", "topology": {"node": [0, 1, 2, 3]}}]}""");
        Path tar = folder.resolve("jobs.tgz");
        Product.tool("tar", "-czf", tar, "-C", folder, archive.getFileName());

        Path zip = folder.resolve("job.zip");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
            for (String name : List.of("cluster.json", "0/007/1700000000/data.json", "0/007/1700000000/meta.json")) {
                out.putNextEntry(new ZipEntry("fritz/" + name));
                Files.copy(archive.resolve("fritz/" + name), out);
            }
        }

        Product product = Product.in(folder);
        Product.Run first = product.run("import", tar, "--format", "json");
        assertThat(first.status()).as(first.err()).isEqualTo(3);
        assertThat(first.err()).contains("009/1700000000/data.json, line 2: it is not valid JSON");
        JsonNode counts = Product.rowsOf(first.out()).getFirst();
        assertThat(Stream.of("added", "not-ended", "rejected")
                        .map(id -> counts.get(id).asInt()))
                .containsExactly(3, 1, 1);
        assertThat(product.row("import", archive.resolve("fritz/0/007"))
                        .get("known")
                        .asInt())
                .isEqualTo(1);
        assertThat(product.row("show", "finished-jobs", "--filter", "id=7")
                        .get("core-seconds")
                        .asInt())
                .isEqualTo(8 * 150);
        String series = """
        time,cpu-cores,memory-bytes,attempt
        2023-11-14T22:14:20Z,3,,1
        2023-11-14T22:15:20Z,5,3500000000,1
        2023-11-14T22:15:50Z,2,4000000000,1
        """;
        assertThat(metrics(product, 8).succeeded().out()).isEqualToNormalizingNewlines(series);

        product.run("store", "undo", 1).succeeded();
        metrics(product, 8).refused(1, "nor in its history");
        assertThat(metrics(product, 7).succeeded().out())
                .as("the other import still holds it")
                .isEqualToNormalizingNewlines(series);

        product.run("import", zip, "--cluster", "zipped").succeeded();
        assertThat(product.row("show", "waste", "--cluster", "zipped")
                        .get("idle-core-hours")
                        .asDouble())
                .as("from the samples: 8 cores for 150 s, less 3 and 5 for a minute each and 2 for the rest")
                .isCloseTo(660 / 3600.0, within(1e-9));
    }

    private static Product.Run metrics(Product product, int id) {
        return product.run("job", "metrics", id, "--format", "csv", "--timezone", "UTC");
    }

    private static Path job(Path archive, int id, String state) throws IOException {
        Path folder = Files.createDirectories(archive.resolve("fritz/0/%03d/1700000000".formatted(id)));
        Files.writeString(folder.resolve("meta.json"), META.formatted(id, state));
        return folder;
    }
}
