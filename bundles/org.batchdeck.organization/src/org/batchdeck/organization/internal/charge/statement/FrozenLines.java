package org.batchdeck.organization.internal.charge.statement;

import java.nio.charset.StandardCharsets;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.organization.internal.charge.Books;
import org.batchdeck.organization.internal.charge.Line;

/** The lines of closed months. Each month's are a document that is named after its content, and never changes. */
public final class FrozenLines {
    private static final int MOST_KEPT = 60;
    private static final int HASH_LENGTH = 16;
    private final Documents documents;
    private final Map<String, List<Line>> kept = new ConcurrentHashMap<>();

    /** A document's content. */
    record Content(List<Line> lines) {
        String name(YearMonth month) {
            return "statements-" + month + "-"
                    + Document.fingerprint(JsonFile.textOf(this).getBytes(StandardCharsets.UTF_8))
                            .substring(0, HASH_LENGTH);
        }
    }

    public FrozenLines(Documents documents) {
        this.documents = documents;
    }

    /** Gives the document's name. It counts for nothing until the books name it. */
    String write(Cluster cluster, YearMonth month, List<Line> lines) {
        Content content = new Content(lines);
        String name = content.name(month);
        document(cluster, name).change(none -> content);
        return name;
    }

    /** @throws Fault unless they are exactly what was closed */
    public List<Line> read(Cluster cluster, YearMonth month, Books.Closing closing) {
        if (kept.size() > MOST_KEPT) {
            kept.clear();
        }
        return kept.computeIfAbsent(closing.lines(), name -> {
            Content content = document(cluster, name).read();
            if (!content.name(month).equals(name)) {
                throw Fault.failed(
                        documents.folder(cluster.name()).resolve(name + ".json") + ", which holds the statements of "
                                + month + ", is missing or has been edited; restore it from a backup.");
            }
            return List.copyOf(content.lines());
        });
    }

    private Document<Content> document(Cluster cluster, String name) {
        return documents.open(cluster.name(), name, Content.class, 1, new Content(List.of()));
    }
}
