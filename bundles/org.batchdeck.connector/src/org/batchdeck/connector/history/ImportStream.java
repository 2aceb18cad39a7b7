package org.batchdeck.connector.history;

import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;

/** A log's bytes, unpacked if they are gzip. Packed data that breaks off just ends, so that what came before is kept. */
public final class ImportStream extends FilterInputStream {
    private static final int BUFFER = 1 << 16;

    private boolean begun;
    private boolean brokenOff;

    public ImportStream(InputStream file) throws IOException {
        super(unzipped(file));
    }

    boolean brokenOff() {
        return brokenOff;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        try {
            int count = brokenOff ? -1 : in.read(into, offset, length);
            begun |= count > 0;
            return count;
        } catch (EOFException e) {
            if (!begun) {
                throw e;
            }
            brokenOff = true;
            return -1;
        }
    }

    private static InputStream unzipped(InputStream file) throws IOException {
        PushbackInputStream bytes = new PushbackInputStream(file, 2) {
            /** Java 21 looks for a further gzip member only if bytes are waiting, and in a pipe they may not be yet. */
            @Override
            public int available() {
                return 1;
            }
        };
        byte[] magic = bytes.readNBytes(2);
        bytes.unread(magic);
        return Arrays.equals(magic, new byte[] {0x1f, (byte) 0x8b}) ? new GZIPInputStream(bytes, BUFFER) : bytes;
    }
}
