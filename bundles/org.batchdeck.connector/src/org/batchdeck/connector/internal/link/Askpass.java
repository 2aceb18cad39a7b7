package org.batchdeck.connector.internal.link;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Brings the questions of the system's ssh to our own prompts. An answer goes back through a pipe, never a file. */
final class Askpass {
    private static final String SCRIPT = """
            #!/bin/sh
            [ "$SSH_ASKPASS_PROMPT" = none ] && exit 0
            cd "${0%/*}" && rm -f answer && mkfifo -m 600 answer || exit 1
            exec 3<>answer
            printf %s "$1" >asking && mv asking question
            IFS= read -r answer <&3 && printf '%s\\n' "$answer"
            """;

    private final Path folder;

    /** @param folder private to this user */
    Askpass(Path folder, Map<String, String> environment) throws IOException {
        this.folder = folder;
        Path script = Files.writeString(folder.resolve("askpass"), SCRIPT);
        script.toFile().setExecutable(true);
        environment.put("SSH_ASKPASS", script.toString());
        environment.put("SSH_ASKPASS_REQUIRE", "force");
    }

    /** Answers the question that is waiting, if any. */
    void serve(Interview interview, String host) throws IOException {
        Path waiting = folder.resolve("question");
        if (!Files.exists(waiting)) {
            return;
        }
        String question = new String(Files.readAllBytes(waiting), StandardCharsets.UTF_8);
        Files.delete(waiting);
        Optional<String> answer = question.startsWith("The authenticity of host")
                ? Optional.of("yes").filter(yes -> interview.trusts(host, question.replaceFirst(" \\(yes/no.*", "?")))
                : interview.secret(question.isBlank() ? "Answer for " + host + ":" : question);
        if (answer.isPresent()) {
            // Opened for reading too, which cannot block should ssh have given up meanwhile.
            try (RandomAccessFile pipe =
                    new RandomAccessFile(folder.resolve("answer").toFile(), "rw")) {
                pipe.write((answer.get() + "\n").getBytes(StandardCharsets.UTF_8));
            }
        }
    }
}
