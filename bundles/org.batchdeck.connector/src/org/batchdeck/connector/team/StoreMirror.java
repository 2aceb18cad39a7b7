package org.batchdeck.connector.team;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.WholeFile;
import org.batchdeck.connector.text.Words;

/**
 * Copies one of the store's folders: the files that its manifest lists, each checked against its seal, and the manifest
 * last. So a reader sees one commit or another, and a copy that was cut off goes on where it was.
 *
 * @param from the folder's path at the source
 * @param staging where files wait until all are there; on the same disk
 */
record StoreMirror(Remote remote, String from, Path to, Path staging) {
    private static final String MANIFEST = "manifest.json";
    private static final Pattern DATA = Pattern.compile("\\w[\\w+-]*\\.parquet");
    private static final Duration GRACE = Duration.ofHours(1);

    void update() throws IOException {
        String text = remote.text("[ ! -e \"$1\" ] || cat \"$1\"", from + "/" + MANIFEST);
        if (text.isEmpty()) {
            return;
        }
        JsonNode manifest = new ObjectMapper().readTree(text);
        Files.createDirectories(staging);
        Set<String> live = new HashSet<>();
        List<String> fetched = new ArrayList<>();
        for (JsonNode file : manifest.path("files")) {
            String name = file.path("name").asText();
            if (!DATA.matcher(name).matches()) {
                throw Fault.failed(from + "/" + MANIFEST + " is damaged: it lists " + Words.quote(name) + ".");
            }
            live.add(name);
            if (to.resolve(name).toFile().length()
                    != file.path("seal").path("bytes").asLong()) {
                fetch(name, file.path("seal"));
                fetched.add(name);
            }
        }
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        Path local = to.resolve(MANIFEST);
        if (fetched.isEmpty() && Files.exists(local) && Arrays.equals(bytes, Files.readAllBytes(local))) {
            return;
        }
        WholeFile.write(staging.resolve(MANIFEST), out -> out.write(bytes));
        fetched.add(MANIFEST);
        install(fetched);
        manifest.path("retired").fieldNames().forEachRemaining(live::add);
        sweep(live);
    }

    private void fetch(String name, JsonNode seal) {
        Path staged = staging.resolve(name);
        if (!Files.exists(staged) && !remote.copy(from + "/" + name, staged, copy -> fits(copy, seal))) {
            throw Fault.failed(from + "/" + name + " does not match its checksum; run \"store check\" there.");
        }
    }

    /** Data files with no manifest pass for damage, so the first copy arrives as a whole folder. */
    private void install(List<String> names) throws IOException {
        if (Files.notExists(to) || PathUtils.isEmptyDirectory(to)) {
            Files.move(staging, to, StandardCopyOption.ATOMIC_MOVE);
            return;
        }
        for (String name : names) {
            Files.move(staging.resolve(name), to.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        }
        PathUtils.deleteDirectory(staging);
    }

    private void sweep(Set<String> needed) throws IOException {
        long before = Instant.now().minus(GRACE).toEpochMilli();
        try (Stream<Path> files = Files.list(to)) {
            files.map(Path::toFile)
                    .filter(file -> DATA.matcher(file.getName()).matches() && !needed.contains(file.getName()))
                    .filter(file -> file.lastModified() < before)
                    .forEach(File::delete);
        }
    }

    private static boolean fits(Path copy, JsonNode seal) {
        try {
            return Files.size(copy) == seal.path("bytes").asLong()
                    && FileUtils.checksum(copy.toFile(), new CRC32C()).getValue()
                            == seal.path("checksum").asLong();
        } catch (IOException e) {
            throw Fault.failed(copy + " cannot be read", e);
        }
    }
}
