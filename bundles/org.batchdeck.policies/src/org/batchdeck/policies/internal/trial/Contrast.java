package org.batchdeck.policies.internal.trial;

import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Quantity;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** All tables of one comparison, and what they come to in words. With nothing edited, both sides are the same. */
public record Contrast(boolean isEdited, Table figures, Table winners, Table fidelity, Table unmodelled, Table series) {
    private static final double FAR_OFF = 0.33;
    private static final String ELIGIBLE = Metric.ELIGIBLE_WAIT_MEAN.column().id();

    /** One of the figures to look at first, in words. */
    public record Headline(String label, String current, String edited, String verdict, Tone tone) {}

    /** It may take minutes. */
    public static Contrast of(Experiment experiment) {
        return new Contrast(
                experiment.isEdited(),
                Comparisons.ofEdit(experiment).noting(experiment.notices()),
                Winners.table(experiment),
                TrialTable.FIDELITY.of(experiment),
                TrialTable.UNMODELLED.of(experiment),
                Course.table(experiment));
    }

    public List<Headline> headlines() {
        return Stream.of(Yardstick.MAIN.split(" "))
                .map(id -> {
                    Status verdict = (Status) cell(figures, id, "verdict");
                    String by = verdict != Shift.Verdict.SAME && cell(figures, id, "change") instanceof Double change
                            ? " by " + percent(change)
                            : "";
                    return new Headline(
                            text(figures, id, "label"),
                            text(figures, id, "current"),
                            text(figures, id, "edited"),
                            verdict == null ? "unknown" : verdict.word() + by,
                            verdict == null ? Tone.NEUTRAL : verdict.tone());
                })
                .toList();
    }

    /** Jobs that no longer run come first, since losing them flatters every other figure. */
    public String verdict() {
        if (!isEdited) {
            return "Nothing is edited: both sides replay the same policy";
        }
        long better = count(Tone.GOOD);
        long worse = count(Tone.BAD);
        String of = " of the " + headlines().size() + " main figures";
        return lostJobs() > 0
                ? "The edit leaves " + Words.count(lostJobs(), "more job") + " unserved, which the figures leave out"
                : better + worse == 0
                        ? "The edit moves none" + of + " by 1%"
                        : worse == 0
                                ? "The edit is better in " + better + of + ", and worse in none"
                                : "The edit is worse in " + worse + of + ", and better in "
                                        + (better == 0 ? "none" : better);
    }

    public Tone tone() {
        return lostJobs() > 0
                ? Tone.BAD
                : count(Tone.BAD) == 0
                        ? (count(Tone.GOOD) == 0 ? Tone.NEUTRAL : Tone.GOOD)
                        : count(Tone.GOOD) == 0 ? Tone.BAD : Tone.WARNING;
    }

    /** How far the replay is from what happened. */
    public String trust() {
        String id = Metric.WAIT_MEAN.column().id();
        return "Replayed unedited, " + text(fidelity, Metric.JOBS.column().id(), "replay") + " jobs wait "
                + text(fidelity, id, "replay") + " on average; really it was " + text(fidelity, id, "real") + "."
                + onceEligible()
                + (isWithinError()
                        ? " The edit moves the mean wait by less than the replay's error."
                        : isFarOff() ? " The replay is far off, so take the figures as a direction only." : "");
    }

    /** Whether {@link #trust} warns. */
    public boolean isDoubtful() {
        return isWithinError() || isFarOff();
    }

    /** Holds and dependencies are the same everywhere, and so hide both the replay's error and the edit's effect. */
    private String onceEligible() {
        String replayed = text(fidelity, ELIGIBLE, "replay");
        return replayed.equals(text(fidelity, Metric.WAIT_MEAN.column().id(), "replay"))
                ? ""
                : " Without holds and dependencies it is " + replayed + ", and really was "
                        + text(fidelity, ELIGIBLE, "real")
                        + (isEdited
                                ? "; the edit takes that part from " + text(figures, ELIGIBLE, "current") + " to "
                                        + text(figures, ELIGIBLE, "edited")
                                : "")
                        + ".";
    }

    private boolean isFarOff() {
        return cell(fidelity, ELIGIBLE, "change") instanceof Double error && Math.abs(error) > FAR_OFF;
    }

    /** Whether the edit changes the mean wait, but by less than the replay misses it. */
    private boolean isWithinError() {
        String id = Metric.WAIT_MEAN.column().id();
        return cell(figures, id, "verdict") != Shift.Verdict.SAME
                && Math.abs(difference(figures, id)) < Math.abs(difference(fidelity, id));
    }

    private long lostJobs() {
        return Math.round(difference(figures, Yardstick.UNSERVED));
    }

    private long count(Tone tone) {
        return headlines().stream().filter(it -> it.tone == tone).count();
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, "%,.0f%%", 100 * Math.abs(share));
    }

    private static double difference(Table table, String metric) {
        return cell(table, metric, "difference") instanceof Quantity it && it.value() instanceof Number number
                ? number.doubleValue()
                : 0;
    }

    private static String text(Table table, String metric, String column) {
        return Unit.MIXED.format(cell(table, metric, column), ZoneOffset.UTC);
    }

    private static @Nullable Object cell(Table table, String metric, String column) {
        return table.value(
                IntStream.range(0, table.size())
                        .filter(row -> metric.equals(table.value(row, 0)))
                        .findFirst()
                        .orElseThrow(),
                column);
    }
}
