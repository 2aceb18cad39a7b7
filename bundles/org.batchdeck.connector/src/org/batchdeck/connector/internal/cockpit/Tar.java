package org.batchdeck.connector.internal.cockpit;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Pattern;

/** Reads the ordinary files of a POSIX or GNU tar stream. */
final class Tar {
    static final int BLOCK = 512;
    private static final int LONGEST_EXTENSION = 1 << 20;
    private static final Pattern PAX_PATH = Pattern.compile("(?m)^\\d+ path=(.*)$");

    private Tar() {}

    static boolean isHeader(byte[] block) {
        return block.length == BLOCK
                && text(block, 257, 5).equals("ustar")
                && text(block, 124, 12).strip().matches("[0-7]+");
    }

    static void read(InputStream tar, Members.Visitor visitor) throws IOException {
        String longName = null;
        for (byte[] header = tar.readNBytes(BLOCK);
                !Arrays.equals(header, new byte[BLOCK]);
                header = tar.readNBytes(BLOCK)) {
            if (!isHeader(header)) {
                throw new EOFException();
            }
            Content content =
                    new Content(tar, Long.parseLong(text(header, 124, 12).strip(), 8));
            long padding = Math.floorMod(-content.left, BLOCK);
            switch (header[156]) {
                case 'L' ->
                    longName =
                            new String(content.readNBytes(LONGEST_EXTENSION), StandardCharsets.UTF_8).replace("\0", "");
                case 'x' ->
                    longName = PAX_PATH.matcher(
                                    new String(content.readNBytes(LONGEST_EXTENSION), StandardCharsets.UTF_8))
                            .results()
                            .map(found -> found.group(1))
                            .findFirst()
                            .orElse(null);
                case '0', 0 -> {
                    // GNU has a blank after "ustar", and no prefix.
                    String prefix = header[262] == 0 ? text(header, 345, 155) : "";
                    visitor.file(
                            longName != null ? longName : (prefix.isEmpty() ? "" : prefix + "/") + text(header, 0, 100),
                            content);
                    longName = null;
                }
                default -> longName = null;
            }
            tar.skipNBytes(content.left + padding);
        }
    }

    private static String text(byte[] block, int from, int most) {
        return new String(block, from, most, StandardCharsets.UTF_8).split("\0", 2)[0];
    }

    /** One file's bytes. */
    private static final class Content extends InputStream {
        private final InputStream tar;
        private long left;

        Content(InputStream tar, long size) {
            this.tar = tar;
            left = size;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (left == 0) {
                return length == 0 ? 0 : -1;
            }
            int count = tar.read(into, offset, (int) Math.min(length, left));
            if (count < 0) {
                throw new EOFException();
            }
            left -= count;
            return count;
        }
    }
}
