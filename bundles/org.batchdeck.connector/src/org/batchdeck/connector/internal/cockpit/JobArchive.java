package org.batchdeck.connector.internal.cockpit;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.driver.LogFormat;
import org.batchdeck.connector.history.ImportStream;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.usage.JobSample;
import org.jspecify.annotations.Nullable;

/** A ClusterCockpit job archive: a folder for each job, with a {@code meta.json} and a {@code data.json} that may be gzip. */
public final class JobArchive {
    /** What {@code import --input-format} takes. */
    public static final String ID = "clustercockpit";

    private static final String META = "meta.json";
    private static final String CLUSTER = "cluster.json";
    private static final List<String> DATA = List.of("data.json", "data.json.gz");

    /** From a job's folder up to its cluster's. */
    private static final int DEPTH = 3;

    private final ObjectMapper json = new ObjectMapper().enable(JsonParser.Feature.ALLOW_NON_NUMERIC_NUMBERS);
    private final Path path;
    private final Members members;
    private final Map<String, JsonNode> clusters = new HashMap<>();
    private final Set<String> named = new TreeSet<>();
    private final Map<String, Optional<Meta>> metas = new HashMap<>();
    private final Map<String, Member> waiting = new HashMap<>();
    private final Set<String> sampled = new HashSet<>();

    /** Receives what an archive holds. */
    public interface Sink extends LogFormat.Sink {
        /** Names the file that rejections are of from now on. */
        void reading(String name);

        /** If not, the jobs' data is not read. */
        boolean takesSamples();

        void sample(JobSample sample);
    }

    private record Member(String name, byte[] content) {}

    private JobArchive(Path path, Members members) {
        this.path = path;
        this.members = members;
    }

    /** Empty unless the file is a tar or zip file, or one of a job's two files. */
    public static Optional<JobArchive> inFile(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        if (isOfJob(file.toString())) {
            return inFolder(
                    file.toAbsolutePath().resolveSibling(""),
                    Stream.concat(Stream.of(META), DATA.stream())
                            .map(file::resolveSibling)
                            .filter(Files::isRegularFile)
                            .toList());
        }
        return Members.in(file).map(members -> new JobArchive(file, members));
    }

    /** Empty unless some of these files of a folder are a job's. */
    public static Optional<JobArchive> inFolder(Path folder, List<Path> files) throws IOException {
        for (Path file : files) {
            if (file.endsWith(META)
                    && (DATA.stream().map(file::resolveSibling).anyMatch(Files::exists)
                            || new String(Files.readAllBytes(file), StandardCharsets.ISO_8859_1)
                                    .contains("\"jobId\""))) {
                Stream<Path> above = Stream.iterate(
                                folder.toAbsolutePath().normalize().getParent(), Objects::nonNull, Path::getParent)
                        .limit(DEPTH)
                        .map(parent -> parent.resolve(CLUSTER))
                        .filter(Files::isReadable);
                return Optional.of(new JobArchive(
                        folder, Members.of(Stream.concat(above, files.stream()).toList())));
            }
        }
        return Optional.empty();
    }

    /** Whether a file in an archive's folder is its own, rather than a log that lies there. */
    public static boolean owns(Path file) {
        return isOfJob(file.toString()) || file.endsWith(CLUSTER) || file.endsWith("version.txt");
    }

    /**
     * To be called once. A job's two files may come in any order.
     *
     * @throws Fault as bad input, when it has no job
     */
    public void read(Sink sink) throws IOException {
        try {
            members.each(
                    name -> nameOf(name).equals(CLUSTER),
                    (name, content) -> cluster(new Member(name, content.readAllBytes()), sink));
        } catch (EOFException e) {
            // The next reading tells of it.
        }
        try {
            members.each(
                    name -> nameOf(name).equals(META) || (sink.takesSamples() && isOfJob(name)),
                    (name, content) -> take(new Member(name, content.readAllBytes()), sink));
        } catch (EOFException e) {
            sink.reading(path.toString());
            sink.rejected(1, "the archive breaks off or is damaged, so only the files before that were read");
        }
        if (metas.isEmpty()) {
            throw Fault.badInput("it holds no " + META + " of a ClusterCockpit job; unpack it if it holds logs.");
        }
        waiting.values().stream().map(Member::name).sorted().forEach(name -> {
            sink.reading(name);
            sink.rejected(1, "there is no " + META + " beside it");
        });
        long bare = metas.entrySet().stream()
                .filter(job -> job.getValue().isPresent() && !sampled.contains(job.getKey()))
                .count();
        if (bare > 0 && sink.takesSamples()) {
            sink.note("There is no data.json, and so no samples, for " + Words.count(bare, "job") + ".");
        }
        if (named.size() > 1) {
            sink.note("The jobs come from several clusters (" + Words.some(List.copyOf(named))
                    + "), and are taken as one cluster's; to keep them apart, import each one's folder by itself.");
        }
    }

    private void cluster(Member member, Sink sink) throws IOException {
        try {
            JsonNode cluster = json.readTree(member.content);
            clusters.put(cluster.path("name").asText(), cluster);
        } catch (JsonProcessingException e) {
            sink.note(Words.oneLine(member.name) + " is not valid JSON, and was skipped.");
        }
    }

    private void take(Member member, Sink sink) {
        String folder = member.name.substring(
                0, member.name.length() - nameOf(member.name).length());
        if (nameOf(member.name).equals(META)) {
            metas.put(folder, parsed(member, sink, "", parser -> job(parser, sink)));
        } else if (sampled.add(folder)) {
            waiting.put(folder, member);
        }
        Optional<Meta> meta = metas.get(folder);
        Member data = meta == null ? null : waiting.remove(folder);
        if (meta != null && data != null) {
            meta.flatMap(job -> parsed(
                            data, sink, ", so the job has no samples", parser -> new Data(parser, job, sink::note)))
                    .ifPresent(found -> found.samples(sink::sample));
        }
    }

    private @Nullable Meta job(JsonParser parser, Sink sink) throws IOException {
        JsonNode tree = parser.readValueAsTree();
        if (tree == null || !tree.isObject() || parser.nextToken() != null) {
            throw new BadValue("it is not one JSON object");
        }
        if (Meta.isOpen(tree)) {
            sink.skipped(LogFormat.Skip.NOT_ENDED);
            return null;
        }
        String cluster = tree.path("cluster").asText();
        Meta meta = Meta.of(tree, clusters.getOrDefault(cluster, MissingNode.getInstance()));
        named.add(Words.oneLine(cluster));
        if (meta.attempt().allocated().cores() == null) {
            sink.note("Some jobs have no numHwthreads, and no " + CLUSTER
                    + " gives the size of their nodes, so their cores are unknown and count in no total.");
        }
        if (tree.path("arrayJobId").asLong() > 0) {
            sink.note(
                    "Tasks of arrays have their own numbers here; do not also collect this period, which would count them again.");
        }
        sink.attempt(meta.attempt());
        return meta;
    }

    @FunctionalInterface
    private interface Parsing<T> {
        @Nullable
        T from(JsonParser parser) throws IOException;
    }

    private <T> Optional<T> parsed(Member member, Sink sink, String consequence, Parsing<T> parsing) {
        sink.reading(member.name);
        try (JsonParser parser = json.createParser(new ImportStream(new ByteArrayInputStream(member.content)))) {
            return Optional.ofNullable(parsing.from(parser));
        } catch (BadValue e) {
            sink.rejected(1, e.clause() + consequence);
        } catch (IOException e) {
            long line = e instanceof JsonProcessingException syntax && syntax.getLocation() != null
                    ? syntax.getLocation().getLineNr()
                    : 1;
            sink.rejected(Math.max(1, line), "it is not valid JSON in UTF-8, or is cut off" + consequence);
        }
        return Optional.empty();
    }

    private static boolean isOfJob(String path) {
        return nameOf(path).equals(META) || DATA.contains(nameOf(path));
    }

    private static String nameOf(String path) {
        return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf(File.separatorChar)) + 1);
    }
}
