package org.batchdeck.connector.lsf.internal.accounting;

import java.time.Instant;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.log.Fields;
import org.batchdeck.connector.log.Numbers;
import org.jspecify.annotations.Nullable;

/** Walks the fields of a record. Counted lists shift all that follows them, so no field has a fixed place. */
final class Cursor {
    private final Fields fields;
    private int next;

    Cursor(String line) {
        Fields found = Fields.spaced(line);
        if (found == null) {
            throw new BadValue("a quotation mark is not closed");
        }
        fields = found;
    }

    boolean has(int more) {
        return more <= fields.size() - next;
    }

    /** @param name of the last one that is passed over */
    Cursor skip(long count, String name) {
        if (count > fields.size() - next) {
            throw new BadValue("it ends before " + name);
        }
        next += (int) count;
        return this;
    }

    /** Passes over a count, and that many items of this many fields each. */
    Cursor skipList(int width, String name) {
        return skip((long) count(name) * width, name);
    }

    long whole(String name) {
        return fields.whole(take(name), name);
    }

    int count(String name) {
        return Numbers.count(name, whole(name));
    }

    double decimal(String name) {
        return fields.decimal(take(name), name);
    }

    @Nullable
    Instant time(String name) {
        return Numbers.time(name, whole(name));
    }

    /** Null for {@code ""}. */
    @Nullable
    String text(String name) {
        String text = fields.text(take(name));
        if (text.length() < 2 || !text.startsWith("\"") || !text.endsWith("\"")) {
            throw BadValue.not("in quotation marks", text).in(name);
        }
        return text.length() == 2 ? null : text.substring(1, text.length() - 1).replace("\"\"", "\"");
    }

    private int take(String name) {
        return skip(1, name).next - 1;
    }
}
