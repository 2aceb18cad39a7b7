package org.batchdeck.connector.store.internal.files;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/** A file's size and CRC-32C. DuckDB's Parquet has no checksum, so a changed byte could pass for another number. */
public record Seal(long bytes, long checksum) {
    static Seal of(Path file) throws IOException {
        try (CheckedInputStream in = new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
            return new Seal(
                    in.transferTo(OutputStream.nullOutputStream()),
                    in.getChecksum().getValue());
        }
    }
}
