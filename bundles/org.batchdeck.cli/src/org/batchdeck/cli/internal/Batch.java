package org.batchdeck.cli.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.input.BrokenInputStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.text.Words;
import org.osgi.framework.BundleContext;
import picocli.CommandLine;

/** Runs many commands in one process, which spares each of them the start of Java. */
@CommandLine.Command(
        description =
                "Run commands from standard input, each a JSON array of arguments on a line, and answer each with a line of JSON.",
        footer = "%nExample: echo '[\"show\", \"queues\"]' | batchdeck batch")
final class Batch {
    record Answer(int status, String out, String err) {}

    int serve(BundleContext context, Home home, Writer answers) {
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        System.setIn(new BrokenInputStream(new IOException("it holds the batch's commands")));
        try {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (!line.isBlank()) {
                    answers.append(JsonFile.textOf(answer(context, home, line)))
                            .append('\n')
                            .flush();
                }
            }
        } catch (IOException e) {
            throw Fault.failed("The batch cannot go on", e);
        }
        return Command.DONE;
    }

    private static Answer answer(BundleContext context, Home home, String line) {
        List<String> arguments = new ArrayList<>();
        try {
            JsonNode words = new ObjectMapper()
                    .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(line);
            if (!words.isArray() || !words.valueStream().allMatch(JsonNode::isTextual)) {
                return wrong(line);
            }
            words.forEach(word -> arguments.add(word.asText()));
        } catch (JsonProcessingException e) {
            return wrong(line);
        }
        if (arguments.stream()
                .takeWhile(word -> !word.equals("--"))
                .noneMatch(word -> word.matches("(?s)--home(=.*)?"))) {
            arguments.addFirst("--home=" + home.root());
        }
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = new Launch(context, out, new PrintWriter(err), true).run(arguments.toArray(String[]::new));
        return new Answer(status, out.toString(), err.toString());
    }

    private static Answer wrong(String line) {
        return new Answer(Command.WRONG_USE, "", Words.quote(line) + " is not a JSON array of strings.\n");
    }
}
