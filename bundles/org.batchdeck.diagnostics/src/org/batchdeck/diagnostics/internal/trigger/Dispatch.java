package org.batchdeck.diagnostics.internal.trigger;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.Outcome;
import org.batchdeck.connector.change.Preview;
import org.batchdeck.connector.change.Result;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.send.Mail;
import org.batchdeck.connector.send.Post;
import org.batchdeck.connector.send.Webhook;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.LocalTransport;
import org.batchdeck.connector.transport.Output;
import org.batchdeck.connector.transport.Unfinished;
import org.batchdeck.diagnostics.internal.alert.Alerts;

/** Does what a trigger says, on the agent's machine. */
record Dispatch(TriggerBook book, Post post, Changes changes, Alerts alerts) implements Round.Performer {
    private static final String PREFIX = "TRIGGER_";

    /**
     * A webhook's JSON.
     *
     * @param id the firing's
     * @param text under the name that chat services look for
     */
    record Message(
            String id,
            String cluster,
            String trigger,
            String on,
            String event,
            String subject,
            Instant expected,
            String comment,
            String text,
            Map<String, String> data) {}

    @Override
    public Firing perform(Trigger trigger, Firing firing, IntPredicate claim) {
        Cluster cluster = book.cluster();
        Optional<String> forbidden = Unattended.whyNot(trigger, book.switches())
                .or(() -> book.consent().whyNot(trigger))
                .or(() -> trigger.permission().flatMap(risky -> Changes.locked(cluster)));
        if (forbidden.isPresent()) {
            return firing.ended(Firing.State.BLOCKED, forbidden.get());
        }
        Message message = new Message(
                firing.id(),
                cluster.name(),
                trigger.name(),
                trigger.text(TriggerSetting.ON),
                trigger.text(TriggerSetting.EVENT),
                firing.subject(),
                firing.expected(),
                trigger.text(TriggerSetting.COMMENT),
                "[" + cluster.name() + "] " + trigger.name() + ": " + trigger.when() + ": " + firing.subject(),
                firing.data());
        return switch (trigger.does()) {
            case MAIL -> firing.ended(Firing.State.DONE, mail(trigger.text(TriggerSetting.TO), message));
            case WEBHOOK ->
                firing.ended(Firing.State.DONE, post.send(new Webhook(trigger.text(TriggerSetting.WEBHOOK)), message));
            case PROGRAM -> run(trigger, firing, message);
            case ACTION -> act(trigger, firing, claim);
        };
    }

    private String mail(String to, Message message) {
        String rows = new TreeMap<>(message.data)
                .entrySet().stream()
                        .map(entry -> entry.getKey() + ": " + Words.oneLine(entry.getValue()))
                        .collect(Collectors.joining("\n"));
        post.send(
                book.cluster(), new Mail(Mail.addresses(to), message.text, (message.comment + "\n\n" + rows).strip()));
        return "The mail server took the message for " + to + ".";
    }

    private static Firing run(Trigger trigger, Firing firing, Message message) {
        Map<String, String> environment = new HashMap<>();
        message.data.forEach((id, value) ->
                environment.put(PREFIX + "DATA_" + id.toUpperCase(Locale.ROOT).replaceAll("\\W", "_"), value));
        Map.of(
                        "ID",
                        message.id,
                        "CLUSTER",
                        message.cluster,
                        "NAME",
                        message.trigger,
                        "ON",
                        message.on,
                        "EVENT",
                        message.event,
                        "SUBJECT",
                        message.subject,
                        "EXPECTED",
                        message.expected.toString())
                .forEach((name, value) -> environment.put(PREFIX + name, value));
        List<String> arguments = new ArrayList<>(TriggerSetting.words(trigger.text(TriggerSetting.PROGRAM)));
        arguments.addAll(List.of(message.on, message.event, message.subject));
        try (LocalTransport here = new LocalTransport(null)) {
            Output output = here.run(new Call(arguments, environment, List.of(PREFIX), trigger.timeLimit()));
            return output.status() == 0
                    ? firing.ended(Firing.State.DONE, output.out() + output.errors())
                    : firing.ended(
                            Firing.State.FAILED,
                            "Exit status " + output.status() + ". " + output.errors() + output.out());
        } catch (Unfinished e) {
            return firing.ended(Firing.State.OUTCOME_UNKNOWN, String.valueOf(e.getMessage()));
        }
    }

    private Firing act(Trigger trigger, Firing firing, IntPredicate claim) {
        Action action = trigger.deed().on(book.cluster(), trigger, firing, alerts);
        if (action == null || action.items().isEmpty()) {
            return firing.ended(Firing.State.DONE, "There was nothing to act on.");
        }
        Preview preview = changes.preview(book.cluster(), List.of(action));
        if (preview.grave()) {
            return firing.ended(
                    Firing.State.BLOCKED,
                    preview.describe() + " stops daemons or kills jobs as a side effect, which takes a person.");
        }
        changes.checkRole(preview);
        if (!claim.test(preview.touched().size())) {
            return firing.ended(
                    Firing.State.CAPPED,
                    preview.describe() + " would go beyond its " + trigger.touch()
                            + " jobs or nodes an hour, so nothing was done.");
        }
        Outcome outcome = changes.apply(preview, true);
        boolean unknown =
                outcome.rows().stream().anyMatch(row -> row.result().verdict() == Result.Verdict.OUTCOME_UNKNOWN);
        String remarks = outcome.rows().stream()
                .map(row -> row.result().remark())
                .distinct()
                .collect(Collectors.joining(" "));
        return firing.ended(
                outcome.succeeded() ? Firing.State.DONE : unknown ? Firing.State.OUTCOME_UNKNOWN : Firing.State.FAILED,
                preview.describe() + ": " + outcome.summary()
                        + (outcome.id() == null ? "" : ", as change " + outcome.id()) + ". " + remarks);
    }
}
