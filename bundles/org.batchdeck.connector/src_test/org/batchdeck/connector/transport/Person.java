package org.batchdeck.connector.transport;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** Answers as the test says, and remembers the questions. */
final class Person implements Prompter {
    final List<String> asked = new CopyOnWriteArrayList<>();
    final ConcurrentLinkedQueue<String> answers = new ConcurrentLinkedQueue<>();
    volatile boolean trusting;

    @Override
    public Optional<String> secret(String question) {
        asked.add(question);
        return Optional.ofNullable(answers.poll());
    }

    @Override
    public boolean trusts(String question) {
        asked.add(question);
        return trusting;
    }
}
