package org.batchdeck.diagnostics.internal.alert;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Rule;
import org.jspecify.annotations.Nullable;

/**
 * One trouble, from when a rule first found it until it cleared. If it comes back, that is another alert.
 *
 * @param id never changes, and is never used again
 * @param severity at present; once it has cleared, the worst that it had
 * @param items the nodes that it is about, or the first of its jobs
 * @param last the latest check that found it
 * @param cleared null while it is open
 * @param silencedUntil set while a silence covers it, and for good if one did when it cleared
 */
public record Alert(
        String id,
        String rule,
        String title,
        Rule.Category category,
        String subject,
        Severity severity,
        Severity worst,
        Wording words,
        List<String> items,
        Instant first,
        Instant last,
        @Nullable Instant cleared,
        @Nullable Ending ending,
        @Nullable Acknowledgement acknowledgement,
        @Nullable Instant silencedUntil) {
    private static final int JOBS_KEPT = 50;

    /** Why it is no longer open. Only the first is a recovery. */
    public enum Ending {
        RECOVERED,
        /** It goes on as part of its rack's alert, or as its nodes' own. */
        REGROUPED,
        /** Its rule was switched off, or no longer applies. */
        DROPPED
    }

    /** What the team has made of it. */
    public enum State implements Status {
        OPEN,
        ACKNOWLEDGED,
        SILENCED,
        CLEARED;

        @Override
        public Tone tone() {
            return switch (this) {
                case OPEN -> Tone.ACTIVE;
                case ACKNOWLEDGED -> Tone.WAITING;
                case SILENCED -> Tone.NEUTRAL;
                case CLEARED -> Tone.GOOD;
            };
        }
    }

    static Alert of(Rule by, Finding finding, @Nullable Alert earlier, Instant now) {
        Severity worst =
                earlier != null && earlier.worst.isAtLeast(finding.severity()) ? earlier.worst : finding.severity();
        List<String> items = by.category() != Rule.Category.HOST
                ? finding.items().stream().limit(JOBS_KEPT).toList()
                : finding.items().isEmpty() ? List.of(finding.subject()) : finding.items();
        return new Alert(
                earlier != null ? earlier.id : idOf(by.id(), finding.subject(), now.toString()),
                by.id(),
                by.title(),
                by.category(),
                finding.subject(),
                finding.severity(),
                worst,
                new Wording(
                        finding.summary(),
                        finding.evidence(),
                        finding.advice(),
                        finding.rows(),
                        finding.remedy() == null ? null : finding.remedy().describe()),
                items,
                earlier != null ? earlier.first : now,
                now,
                null,
                null,
                null,
                null);
    }

    /** Ten characters that follow from the words. */
    static String idOf(String... words) {
        return Document.fingerprint(String.join("\n", words).getBytes(StandardCharsets.UTF_8))
                .substring(0, 10);
    }

    public String summary() {
        return words.summary();
    }

    public String evidence() {
        return words.evidence();
    }

    public String advice() {
        return words.advice();
    }

    /** An acknowledgement lapses when the alert gets worse than it was then. */
    public State state() {
        return cleared != null
                ? State.CLEARED
                : silencedUntil != null
                        ? State.SILENCED
                        : acknowledgement != null && acknowledgement.severity().isAtLeast(severity)
                                ? State.ACKNOWLEDGED
                                : State.OPEN;
    }

    boolean meets(Period period) {
        return (period.to() == null || first.isBefore(period.to()))
                && (cleared == null || period.from() == null || !cleared.isBefore(period.from()));
    }

    Alert ended(Ending how, Instant now) {
        return new Alert(
                id,
                rule,
                title,
                category,
                subject,
                worst,
                worst,
                words,
                items,
                first,
                last,
                now,
                how,
                acknowledgement,
                silencedUntil);
    }

    /** As it stood at a moment when it was open, as far as that is known. */
    Alert openAt(Instant moment) {
        return new Alert(
                id,
                rule,
                title,
                category,
                subject,
                severity,
                worst,
                words,
                items,
                first,
                last.isAfter(moment) ? moment : last,
                null,
                null,
                acknowledgement == null || acknowledgement.time().isAfter(moment) ? null : acknowledgement,
                null);
    }

    Alert handled(@Nullable Acknowledgement by, @Nullable Instant until) {
        return new Alert(
                id, rule, title, category, subject, severity, worst, words, items, first, last, cleared, ending, by,
                until);
    }
}
