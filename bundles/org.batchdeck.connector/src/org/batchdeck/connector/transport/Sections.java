package org.batchdeck.connector.transport;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;

/** One stream of a shell, cut into the outputs of its commands. Each ends in a marker and a three-digit status. */
final class Sections {
    private static final int DIGITS = 3;

    private final InputStream source;
    private final byte[] marker;
    private final byte[] buffer = new byte[1 << 16];
    private int from;
    private int to;

    Sections(InputStream source, String marker) {
        this.source = source;
        this.marker = marker.getBytes(StandardCharsets.US_ASCII);
    }

    /** The section before must have been read to its end. */
    Section next() {
        return new Section();
    }

    /** One command's output. */
    final class Section extends InputStream {
        private final CompletableFuture<OptionalInt> end = new CompletableFuture<>();

        /** Completes with the command's status, or with none when the stream broke off first. */
        CompletableFuture<OptionalInt> end() {
            return end;
        }

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] into, int offset, int length) {
            while (!end.isDone()) {
                int plain = plainBytes(Math.min(length, to - from));
                if (plain > 0 || length == 0) {
                    System.arraycopy(buffer, from, into, offset, plain);
                    from += plain;
                    return plain;
                }
                if (to - from >= marker.length + DIGITS) {
                    String status = new String(buffer, from + marker.length, DIGITS, StandardCharsets.US_ASCII);
                    from += marker.length + DIGITS;
                    end.complete(
                            status.matches("\\d+") ? OptionalInt.of(Integer.parseInt(status)) : OptionalInt.empty());
                } else if (!fill()) {
                    end.complete(OptionalInt.empty());
                }
            }
            return -1;
        }
    }

    /** How many of the next bytes are certainly not the start of a marker. */
    private int plainBytes(int most) {
        for (int at = from; at < from + most; at++) {
            if (buffer[at] == marker[0]) {
                int length = Math.min(marker.length, to - at);
                if (Arrays.equals(buffer, at, at + length, marker, 0, length)) {
                    return at - from;
                }
            }
        }
        return most;
    }

    private boolean fill() {
        System.arraycopy(buffer, from, buffer, 0, to - from);
        to -= from;
        from = 0;
        try {
            int count = source.read(buffer, to, buffer.length - to);
            to += Math.max(count, 0);
            return count >= 0;
        } catch (IOException e) {
            return false;
        }
    }
}
