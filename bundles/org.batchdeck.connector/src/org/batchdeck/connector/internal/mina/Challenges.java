package org.batchdeck.connector.internal.mina;

import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.sshd.client.auth.keyboard.UserInteraction;
import org.apache.sshd.client.session.ClientSession;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.internal.link.Interview;
import org.jspecify.annotations.Nullable;

/** Puts a server's requests for passwords and codes to the person. No answer is kept, so none is ever sent twice. */
final class Challenges implements UserInteraction {
    private final String login;
    private final Interview interview;
    private boolean passwordAsked;

    Challenges(String login, Interview interview) {
        this.login = login;
        this.interview = interview;
    }

    @Override
    public String @Nullable [] interactive(
            ClientSession session, String name, String instruction, String language, String[] prompts, boolean[] echo) {
        String[] answers = new String[prompts.length];
        for (int at = 0; at < prompts.length; at++) {
            String question = Stream.of(name, instruction, "(" + login + ") " + prompts[at])
                    .filter(part -> !part.isBlank())
                    .collect(Collectors.joining("\n"));
            Optional<String> answer = interview.secret(question);
            if (answer.isEmpty()) {
                return null;
            }
            answers[at] = answer.get();
        }
        return answers;
    }

    @Override
    public @Nullable String resolveAuthPasswordAttempt(ClientSession session) {
        if (passwordAsked) {
            return null;
        }
        passwordAsked = true;
        return interview.secret("Password of " + login + ":").orElse(null);
    }

    @Override
    public @Nullable String getUpdatedPassword(ClientSession session, String prompt, String language) {
        interview.refuse(Fault.failed("The password of " + login + " has expired; change it with ssh."));
        return null;
    }
}
