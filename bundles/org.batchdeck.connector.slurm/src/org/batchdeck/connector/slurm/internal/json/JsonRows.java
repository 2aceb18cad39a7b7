package org.batchdeck.connector.slurm.internal.json;

import static java.util.Map.entry;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.text.Words;

/** Writes a job, in the JSON of any release from 21.08 on, as the rows that sacct would print for it and its steps. */
final class JsonRows {
    static final List<String> COLUMNS = Words.items(
            "JobID,JobName,Cluster,User,Group,Account,Partition,QOS,State,ExitCode,Flags,"
                    + "Submit,Eligible,Start,End,ElapsedRaw,Suspended,TimelimitRaw,TotalCPU,ReqCPUS,NCPUS,AllocTRES,ReqTRES,NodeList,NTasks,MaxRSS");

    /** Slurm's 32-bit "no value"; the next number is "infinite". */
    private static final long NO_VALUE = 0xfffffffeL;

    private JsonRows() {}

    /** @throws BadValue when it is not a job's record */
    static List<Map<String, String>> of(JsonNode job) {
        JsonNode time = job.path("time");
        if (!time.has("elapsed") || !time.has("end")) {
            throw new BadValue("it has no time.elapsed or time.end, as a job from sacct does");
        }
        String id = id(job);
        List<Map<String, String>> rows = new ArrayList<>();
        double stepsCpu = 0;
        for (JsonNode step : job.path("steps")) {
            stepsCpu += cpuSeconds(step);
            rows.add(step(id, step));
        }
        String limit = number(time.path("limit"));
        String state = state(job.path("state").path("current"));
        String exit = exitCode(job.path("exit_code"));
        String requested = number(job.path("required").path("CPUs"));
        String held = resources(job.path("tres").path("allocated"));
        String user = text(job.path("user"));
        rows.addFirst(Map.ofEntries(
                entry("JobID", id),
                entry("JobName", text(job.path("name"))),
                entry("Cluster", text(job.path("cluster"))),
                entry("User", user.isEmpty() ? text(job.path("association").path("user")) : user),
                entry("Group", text(job.path("group"))),
                entry("Account", text(job.path("account"))),
                entry("Partition", text(job.path("partition"))),
                entry("QOS", text(job.path("qos"))),
                entry("State", state),
                // Release 22.05 writes 0 for whatever status a script exited with.
                entry("ExitCode", state.equals("FAILED") && exit.equals("0:0") ? "" : exit),
                entry("Flags", scheduledBy(job.path("flags"))),
                entry("Submit", number(time.path("submission"))),
                entry("Eligible", number(time.path("eligible"))),
                entry("Start", number(time.path("start"))),
                entry("End", number(time.path("end"))),
                entry("ElapsedRaw", number(time.path("elapsed"))),
                entry("Suspended", clock(time.path("suspended").asDouble())),
                entry("TimelimitRaw", isSet(limit) ? limit : ""),
                entry("TotalCPU", clock(Math.max(cpuSeconds(job), stepsCpu))),
                entry("ReqCPUS", requested),
                entry("NCPUS", held.isEmpty() ? requested : ""),
                entry("AllocTRES", held),
                entry("ReqTRES", resources(job.path("tres").path("requested"))),
                entry("NodeList", text(job.path("nodes")))));
        return rows;
    }

    private static Map<String, String> step(String job, JsonNode step) {
        // "7.batch" from 23.02 on, and before that {"job_id": 7, "step_id": "batch"}.
        JsonNode id = step.path("step").path("id");
        String name = id.isObject() ? text(id.path("step_id")) : text(id);
        String peak = "";
        for (JsonNode resource : step.path("tres").path("requested").path("max")) {
            peak = text(resource.path("type")).equals("mem") ? text(resource.path("count")) : peak;
        }
        return Map.of(
                "JobID",
                job.replaceFirst("\\[.*", "0") + "." + (name.isEmpty() ? "?" : name.substring(name.indexOf('.') + 1)),
                "NTasks",
                number(step.path("tasks").path("count")),
                "MaxRSS",
                peak);
    }

    private static String id(JsonNode job) {
        JsonNode array = job.path("array");
        String parent = number(array.path("job_id"));
        String leader = number(job.path("het").path("job_id"));
        if (isSet(parent) && !number(array.path("task_id")).isEmpty()) {
            return parent + "_" + number(array.path("task_id"));
        }
        if (isSet(parent) && !text(array.path("task")).isEmpty()) {
            return parent + "_[" + tasks(text(array.path("task"))) + "]";
        }
        return isSet(leader) ? leader + "+" + number(job.path("het").path("job_offset")) : number(job.path("job_id"));
    }

    /** The database keeps the waiting tasks of an array as a mask, which some releases pass on as it is. */
    private static String tasks(String tasks) {
        if (!tasks.matches("0x\\p{XDigit}+")) {
            return tasks;
        }
        byte[] mask = HexFormat.of().parseHex((tasks.length() % 2 == 0 ? "" : "0") + tasks.substring(2));
        return IntStream.range(0, 8 * mask.length)
                .filter(bit -> (mask[mask.length - 1 - bit / 8] >> (bit % 8) & 1) == 1)
                .mapToObj(Integer::toString)
                .collect(Collectors.joining(","));
    }

    /** From 23.11 on it is a list: the state proper, and then flags, of which two take its place. */
    private static String state(JsonNode current) {
        for (JsonNode flag : current) {
            if (flag.asText().equals("REQUEUED") || flag.asText().equals("RESIZING")) {
                return flag.asText();
            }
        }
        return text(current.isArray() ? current.path(0) : current);
    }

    private static String exitCode(JsonNode exit) {
        String code = number(exit.path("return_code"));
        String signal = number(exit.path("signal").path(exit.path("signal").has("id") ? "id" : "signal_id"));
        return isSet(signal) ? "0:" + signal : code.isEmpty() || code.startsWith("-") ? "" : code + ":0";
    }

    private static String scheduledBy(JsonNode flags) {
        String by = "";
        for (JsonNode flag : flags) {
            if (flag.asText().equals("STARTED_ON_BACKFILL")) {
                return "SchedBackfill";
            }
            by = flag.asText().startsWith("STARTED_ON_") ? "SchedMain" : by;
        }
        return by;
    }

    private static String resources(JsonNode list) {
        StringJoiner resources = new StringJoiner(",");
        for (JsonNode resource : list) {
            String name = text(resource.path("name"));
            String count = text(resource.path("count"));
            // Energy that was not measured is null, or in later releases -2.
            if (!count.isEmpty()) {
                resources.add(text(resource.path("type")) + (name.isEmpty() ? "" : "/" + name) + "=" + count);
            }
        }
        return resources.toString();
    }

    private static double cpuSeconds(JsonNode jobOrStep) {
        JsonNode total = jobOrStep.path("time").path("total");
        return total.path("seconds").asDouble() + total.path("microseconds").asDouble() / 1e6;
    }

    private static String clock(double seconds) {
        Duration time = Duration.ofMillis((long) (Math.max(0, seconds) * 1000 + 1e-6));
        return time.toDays() + "-" + padded(time.toHoursPart(), 100) + ":" + padded(time.toMinutesPart(), 100) + ":"
                + padded(time.toSecondsPart(), 100) + "." + padded(time.toMillisPart(), 1000);
    }

    private static String padded(int number, int bound) {
        return Integer.toString(bound + number).substring(1);
    }

    /** A bare number, or {@code {"set": true, "infinite": false, "number": 5}}; empty if unset or infinite. */
    private static String number(JsonNode value) {
        if (value.isObject()) {
            return value.path("set").asBoolean() && !value.path("infinite").asBoolean()
                    ? number(value.path("number"))
                    : "";
        }
        return value.asLong() == NO_VALUE || value.asLong() == NO_VALUE + 1 ? "" : text(value);
    }

    private static boolean isSet(String number) {
        return !number.isEmpty() && !number.equals("0");
    }

    /** A script may have turned 5 into 5.0. */
    private static String text(JsonNode value) {
        return value.isFloatingPointNumber() && value.canConvertToExactIntegral()
                ? Long.toString(value.asLong())
                : value.asText("");
    }
}
