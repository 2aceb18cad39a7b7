package org.batchdeck.connector.slurm.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.regex.Pattern;
import org.batchdeck.connector.Limits;
import org.batchdeck.connector.driver.LogFormat;
import org.osgi.service.component.annotations.Component;

/** The output of {@code sacct --json}, or slurmrestd's answer about the same jobs. */
@Component(service = LogFormat.class)
public final class JsonFormat implements LogFormat {
    private static final Pattern OPENING = Pattern.compile("(?m)^\\s*[\\[{]");
    private static final Pattern NO_JOBS = Pattern.compile("\"jobs\"\\s*:\\s*\\[\\s*]");

    @Override
    public String id() {
        return "slurm-json";
    }

    /** squeue's JSON has "jobs" too, but not that field. */
    @Override
    public boolean recognizes(String head, Options options) {
        return (head.contains("\"allocation_nodes\"") || NO_JOBS.matcher(head).find())
                && OPENING.matcher(head).find();
    }

    @Override
    public void read(Reader log, Options options, Sink sink) throws IOException {
        BufferedReader text = new BufferedReader(log);
        long linesBefore = skipMessages(text, sink);
        JsonFactory factory = new JsonFactoryBuilder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(Limits.NESTING)
                        .maxStringLength(Limits.RECORD)
                        .build())
                .enable(
                        JsonReadFeature.ALLOW_TRAILING_COMMA,
                        JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
                        JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
                .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
                .build();
        try (JsonParser json = new ObjectMapper(factory).createParser(text)) {
            new JsonJobs(json, linesBefore, sink).readAll();
        }
    }

    /** Passes over what sacct wrote to standard error before its answer, and counts those lines. */
    private static long skipMessages(BufferedReader text, Sink sink) throws IOException {
        long lines = 0;
        boolean inMessage = false;
        while (true) {
            text.mark(1);
            int c = text.read();
            if (c < 0 || (!inMessage && (c == '{' || c == '['))) {
                text.reset();
                return lines;
            }
            if (c == '\n') {
                lines++;
                inMessage = false;
            } else if (c > ' ' && !inMessage) {
                inMessage = true;
                sink.note("Line " + (lines + 1) + " comes before the JSON, and was left out.");
            }
        }
    }
}
