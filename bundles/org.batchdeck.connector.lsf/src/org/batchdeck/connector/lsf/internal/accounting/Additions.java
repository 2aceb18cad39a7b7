package org.batchdeck.connector.lsf.internal.accounting;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Limits;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.log.Numbers;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** The fields that releases from 6 on have added to JOB_FINISH. Those that a record lacks are unknown. */
final class Additions {
    private static final Pattern GPUS = Pattern.compile("ngpus_physical=(\\d{1,4})(?:\\.0*)?(/task)?");

    private final List<String> tasks = new ArrayList<>();
    private @Nullable String serviceClass;
    private int reason;
    private @Nullable String application;
    private long limitSeconds;
    private @Nullable String requirements;
    private long ineligibleSeconds = -1;

    /**
     * @param fields after maxRMem
     * @param mayBeCut whether fields that the release writes must all be there
     */
    Additions(Cursor fields, int release, boolean mayBeCut) {
        try {
            read(fields, release);
        } catch (BadValue e) {
            // Fix packs and OpenLava differ here, and nothing that is billed depends on it.
            if (mayBeCut) {
                throw e;
            }
        }
    }

    private void read(Cursor fields, int release) {
        if (release < 6) {
            return;
        }
        serviceClass = fields.skip(4, "rsvId").text("sla");
        reason = fields.skip(2, "additionalInfo").count("exitInfo");
        if (release < 7) {
            return;
        }
        application = fields.skip(4, "licenseProject").text("app");
        if (release < 9) {
            return;
        }
        fields.skip(9, "jobDescription").skipList(2, "submitEXT");
        for (int host = fields.count("numHostRusage"); host > 0; host--) {
            fields.skip(5, "hostRusage").skipList(2, "hostRusage");
        }
        long limit = fields.whole("runLimit");
        requirements = fields.skip(2, "avgMem").text("effectiveResReq");
        limitSeconds = limit;
        if (release < 10) {
            return;
        }
        fields.skip(11, "subcwd").skipList(2, "networkAlloc").skip(6, "gflops").skipList(1, "allocSlots");
        ineligibleSeconds = fields.whole("ineligiblePendTime");
        for (int range = fields.count("indexRangeCnt"); range > 0; range--) {
            addTasks(
                    fields.count("indexRangeStart"),
                    fields.count("indexRangeEnd"),
                    Math.max(1, fields.count("indexRangeStep")));
        }
    }

    private void addTasks(int first, int last, int step) {
        if (tasks.size() + (last - (long) first) / step >= Limits.RANGE) {
            throw Fault.badInput("an array has over " + Words.count(Limits.RANGE, "task") + ".");
        }
        for (long task = first; task <= last; task += step) {
            tasks.add("[" + task + "]");
        }
    }

    /** Such as {@code [3]}, for each task of an array that this one record ends. */
    List<String> tasks() {
        return tasks;
    }

    @Nullable
    String serviceClass() {
        return serviceClass;
    }

    @Nullable
    String application() {
        return application;
    }

    @Nullable
    Long limitSeconds() {
        return limitSeconds > 0 ? Long.valueOf(limitSeconds) : null;
    }

    @Nullable
    Instant eligible(@Nullable Instant submit) {
        return submit == null || ineligibleSeconds < 0 || ineligibleSeconds > Integer.MAX_VALUE
                ? null
                : submit.plusSeconds(ineligibleSeconds);
    }

    /** Unknown unless asked for with {@code bsub -gpu}, in one requirement for the whole job. */
    @Nullable
    Integer gpus(int slots, int hosts) {
        if (requirements == null || !requirements.contains("ngpus_physical=") || requirements.contains("{")) {
            return null;
        }
        Matcher asked = GPUS.matcher(requirements);
        return asked.find()
                ? Integer.valueOf(Numbers.count(
                        "ngpus_physical", Long.parseLong(asked.group(1)) * (asked.group(2) == null ? hosts : slots)))
                : null;
    }

    /** Of a job that exited, by its TERM_ reason. */
    JobState state(boolean started) {
        return switch (reason) {
            case 1, 2, 3 -> JobState.PREEMPTED;
            case 4, 10, 11 -> JobState.REQUEUED;
            case 5, 6, 12 -> JobState.TIMEOUT;
            case 8, 9, 14, 15, 23 -> JobState.CANCELLED;
            case 16, 20 -> JobState.OUT_OF_MEMORY;
            case 19 -> JobState.NODE_FAIL;
            default -> started ? JobState.FAILED : JobState.CANCELLED;
        };
    }
}
