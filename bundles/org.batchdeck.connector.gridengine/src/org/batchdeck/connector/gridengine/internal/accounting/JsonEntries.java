package org.batchdeck.connector.gridengine.internal.accounting;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.log.Numbers;
import org.batchdeck.connector.model.Credentials;

/** The lines of accounting.jsonl, which Open Cluster Scheduler writes from release 9.0 on. */
final class JsonEntries {
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private JsonEntries() {}

    static Entry parse(String line) {
        JsonNode json;
        try {
            json = JSON.readTree(line);
        } catch (JacksonException e) {
            throw new BadValue("it is not one whole JSON object");
        }
        // Early releases call the group "usage" too.
        JsonNode use = json.path("usage").path(json.path("usage").has("eusage") ? "eusage" : "usage");
        return new Entry(
                Entry.id(whole(json, "job_number"), whole(json, "task_number")),
                json.path("job_name").textValue(),
                new Credentials(
                        Entry.word(json.path("owner").asText("")),
                        Entry.word(json.path("group").asText("")),
                        Entry.word(json.path("project").asText("")),
                        Entry.place(json.path("qname").asText("")),
                        null),
                Entry.place(json.path("hostname").asText("")),
                Numbers.count("slots", whole(json, "slots")),
                Entry.time("submission_time", json.has("submission_time") ? whole(json, "submission_time") : 0),
                Entry.time("start_time", whole(json, "start_time")),
                Entry.time("end_time", whole(json, "end_time")),
                new Ending(Numbers.count("failed", whole(json, "failed")), whole(json, "exit_status"), false),
                new Entry.Use(
                        use.path("cpu").asDouble(),
                        use.path("maxrss").asLong(),
                        use.path("maxvmem").asLong()),
                json.path("category").asText(""),
                null,
                Entry.word(json.path("pe_taskid").asText("")) != null);
    }

    private static long whole(JsonNode json, String name) {
        JsonNode value = json.path(name);
        if (!value.canConvertToExactIntegral() || !value.canConvertToLong()) {
            throw value.isMissingNode()
                    ? new BadValue("it has no " + name)
                    : BadValue.not("a whole number", value.asText()).in(name);
        }
        return value.longValue();
    }
}
