package org.batchdeck.connector.slurm.internal.json;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import org.batchdeck.connector.driver.LogFormat;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.slurm.internal.sacct.Transcript;
import org.batchdeck.connector.text.Words;

/** Finds the jobs in one or more answers, or in what {@code jq .jobs} or {@code jq .jobs[]} left of them, one at a time. */
final class JsonJobs {
    private final JsonParser json;
    private final long linesBefore;
    private final LogFormat.Sink sink;
    private final Transcript transcript;

    JsonJobs(JsonParser json, long linesBefore, LogFormat.Sink sink) {
        this.json = json;
        this.linesBefore = linesBefore;
        this.sink = sink;
        transcript = new Transcript(JsonRows.COLUMNS, sink);
    }

    void readAll() throws IOException {
        try {
            while (json.nextToken() != null) {
                if (json.isExpectedStartObjectToken()) {
                    answer();
                } else {
                    list();
                }
            }
        } catch (JacksonException e) {
            sink.rejected(
                    linesBefore + json.currentLocation().getLineNr(),
                    "the JSON breaks off or is damaged here, so only the jobs before it were read");
        }
        transcript.finish();
    }

    private void answer() throws IOException {
        long line = line();
        ObjectNode rest = JsonNodeFactory.instance.objectNode();
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            json.nextToken();
            if (name.equals("jobs")) {
                list();
            } else {
                rest.set(name, json.readValueAsTree());
            }
        }
        for (JsonNode error : rest.path("errors")) {
            sink.note("Slurm reported an error, so jobs may be missing: "
                    + Words.quote(
                            error.path("description").asText(error.path("error").asText())) + ".");
        }
        if (rest.has("job_id")) {
            job(line, rest);
        }
    }

    private void list() throws IOException {
        if (!json.isExpectedStartArrayToken()) {
            json.skipChildren();
            sink.rejected(line(), "this is no list of jobs");
            return;
        }
        while (json.nextToken() != JsonToken.END_ARRAY) {
            job(line(), json.readValueAsTree());
        }
    }

    private void job(long line, JsonNode job) {
        try {
            JsonRows.of(job).forEach(row -> transcript.add(line, row));
        } catch (BadValue e) {
            sink.rejected(line, e.clause());
        }
    }

    private long line() {
        return linesBefore + json.currentTokenLocation().getLineNr();
    }
}
