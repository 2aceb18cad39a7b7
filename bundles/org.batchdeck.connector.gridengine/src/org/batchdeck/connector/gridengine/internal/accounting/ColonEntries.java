package org.batchdeck.connector.gridengine.internal.accounting;

import java.util.stream.IntStream;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.log.Fields;
import org.batchdeck.connector.log.Numbers;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.text.Words;

/** The lines of accounting(5): 43 fields up to release 6.1, then 45, and Univa's further ones. */
final class ColonEntries {
    private static final int FEWEST = 43;
    private static final int CATEGORY = 39;

    private ColonEntries() {}

    static boolean looksLikeOne(String line) {
        Fields fields = Fields.separated(line, ':');
        return fields.size() >= FEWEST && IntStream.of(5, 8, 9, 10, 34).allMatch(fields::isNumber);
    }

    static Entry parse(String line) {
        Fields fields = Fields.separated(line, ':');
        if (fields.size() < FEWEST) {
            throw new BadValue(
                    "it has " + Words.count(fields.size(), "field") + ", and a record has at least " + FEWEST);
        }
        int iow = afterCategory(fields);
        // Univa goes on, after arid and ar_submission_time, with job_class, qdel_info and maxrss.
        boolean univa = fields.size() > iow + 7;
        return new Entry(
                Entry.id(fields.whole(5, "job_number"), fields.whole(35, "task_number")),
                fields.text(4),
                new Credentials(
                        Entry.word(fields.text(3)),
                        Entry.word(fields.text(2)),
                        Entry.word(fields.text(31)),
                        Entry.place(fields.text(0)),
                        null),
                Entry.place(fields.text(1)),
                Numbers.count("slots", fields.whole(34, "slots")),
                Entry.time("submission_time", fields.whole(8, "submission_time")),
                Entry.time("start_time", fields.whole(9, "start_time")),
                Entry.time("end_time", fields.whole(10, "end_time")),
                new Ending(
                        Numbers.count("failed", fields.whole(11, "failed")),
                        fields.whole(12, "exit_status"),
                        univa && Entry.word(fields.text(iow + 6)) != null),
                new Entry.Use(fields.decimal(36, "cpu"), univa ? (long) fields.decimal(iow + 7, "maxrss") : 0, (long)
                        fields.decimal(iow + 2, "maxvmem")),
                fields.text(CATEGORY, iow - 1),
                univa ? Entry.word(fields.text(iow + 5)) : null,
                Entry.word(fields.text(iow + 1)) != null);
    }

    /** How many fields follow the category, which tells releases apart; 0 for what is no such line. */
    static int fieldsAfterCategory(String line) {
        Fields fields = Fields.separated(line, ':');
        return looksLikeOne(line) ? fields.size() - afterCategory(fields) : 0;
    }

    /** A request may hold colons, so the category ends where iow, pe_taskid and maxvmem follow. */
    private static int afterCategory(Fields fields) {
        for (int at = CATEGORY + 1; at + 2 < fields.size(); at++) {
            if (fields.isNumber(at) && isTaskId(fields.text(at + 1)) && fields.isNumber(at + 2)) {
                return at;
            }
        }
        throw new BadValue("iow, pe_taskid and maxvmem do not follow its category");
    }

    /** NONE, or a number and a host as in {@code 1.node7}. */
    private static boolean isTaskId(String text) {
        return text.equals("NONE") || (text.startsWith(".", Numbers.endOfDigits(text, 0)) && !text.contains(" "));
    }
}
