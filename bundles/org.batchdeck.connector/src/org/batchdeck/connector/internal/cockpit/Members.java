package org.batchdeck.connector.internal.cockpit;

import java.io.BufferedInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.batchdeck.connector.history.ImportStream;

/** The files of a folder or of an archive file. Nothing is unpacked to disk. */
@FunctionalInterface
interface Members {
    /** Takes one file, whose name has slashes. It need not read the stream, and does not close it. */
    @FunctionalInterface
    interface Visitor {
        void file(String name, InputStream content) throws IOException;
    }

    /** @throws EOFException where an archive file breaks off */
    void each(Predicate<String> wanted, Visitor visitor) throws IOException;

    static Members of(List<Path> files) {
        return (wanted, visitor) -> {
            for (Path file : files) {
                String name = file.toString().replace(File.separatorChar, '/');
                if (wanted.test(name)) {
                    try (InputStream content = Files.newInputStream(file)) {
                        visitor.file(name, content);
                    }
                }
            }
        };
    }

    /** Empty unless it is a zip file, or a tar file, plain or gzip. */
    static Optional<Members> in(Path file) throws IOException {
        byte[] head;
        try (InputStream raw = Files.newInputStream(file);
                InputStream bytes = new ImportStream(raw)) {
            head = bytes.readNBytes(Tar.BLOCK);
        }
        if (Tar.isHeader(head)) {
            return Optional.of((wanted, visitor) -> {
                try (InputStream raw = Files.newInputStream(file);
                        InputStream bytes = new BufferedInputStream(new ImportStream(raw))) {
                    Tar.read(bytes, (name, content) -> {
                        if (wanted.test(name)) {
                            visitor.file(file + "/" + name, content);
                        }
                    });
                }
            });
        }
        if (!new String(head, StandardCharsets.ISO_8859_1).startsWith("PK\3\4")) {
            return Optional.empty();
        }
        return Optional.of((wanted, visitor) -> {
            try (ZipFile zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1)) {
                for (ZipEntry entry : zip.stream().toList()) {
                    String name = entry.getName().replace('\\', '/');
                    if (wanted.test(name)) {
                        try (InputStream content = zip.getInputStream(entry)) {
                            visitor.file(file + "/" + name, content);
                        }
                    }
                }
            }
        });
    }
}
