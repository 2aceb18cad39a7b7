package org.batchdeck.ui.form;

import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.function.Consumer;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.text.Moments;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.look.Chip;
import org.eclipse.swt.widgets.Composite;

/** A drop-down of periods in a view's bar, which remembers what was chosen. */
public final class PeriodChoice {
    private static final List<Span> USUAL = List.of(
            new Span("All history", "", ""),
            new Span("Today", "today", ""),
            new Span("Last 7 days", "-7d", ""),
            new Span("Last 30 days", "-30d", ""),
            new Span("This month", "this-month", ""),
            new Span("Last month", "last-month", "this-month"),
            new Span("This year", "this-year", ""),
            new Span("Last year", "last-year", "this-year"));

    /** A period as it was typed, so that "today" moves on with the clock. An empty end is open. */
    public record Span(String label, String from, String to) {
        public static Span of(String from, String to) {
            return USUAL.stream()
                    .filter(span -> span.from.equals(from) && span.to.equals(to))
                    .findFirst()
                    .orElse(new Span(
                            from.isEmpty() ? "Before " + to : to.isEmpty() ? "From " + from : from + " to " + to,
                            from,
                            to));
        }

        /** What was entered in {@link #fields}. */
        public static Span of(FormValues values) {
            return of(values.text("from"), values.text("to"));
        }

        public Period period(ZoneId zone) {
            return Period.parse(from, to, zone);
        }

        /** By the cluster's clock, which a watched simulation has of its own. */
        public Period period(Cluster cluster, ZoneId zone) {
            return Period.parse(from, to, cluster.now().atZone(zone));
        }

        /** Two fields of a form, filled with this period. */
        public List<FormField> fields(ZoneId zone) {
            Consumer<String> check = text -> Moments.parse(text, ZonedDateTime.now(zone));
            return List.of(
                    FormField.of(
                                    FormField.Kind.TEXT,
                                    "from",
                                    "From",
                                    "Such as 2026-03-01, last-month or -7d. Empty is the beginning.")
                            .startingAs(from)
                            .checkedBy(check),
                    FormField.of(
                                    FormField.Kind.TEXT,
                                    "to",
                                    "To",
                                    "The first moment that is left out. Empty is the present.")
                            .startingAs(to)
                            .checkedBy(check));
        }
    }

    private final Desk desk;
    private final String key;
    private final Runnable changed;
    private final Chip chip;
    private Span span;

    public PeriodChoice(Composite parent, Desk desk, String key, Runnable changed) {
        this(parent, desk, key, "", changed);
    }

    /** @param from where the period starts until one is chosen, such as {@code -30d} */
    public PeriodChoice(Composite parent, Desk desk, String key, String from, Runnable changed) {
        this.desk = desk;
        this.key = key;
        this.changed = changed;
        span = Span.of(desk.memory().get(key + ".from", from), desk.memory().get(key + ".to", ""));
        chip = Chip.menu(parent, desk.look(), span.label(), menu -> {
            USUAL.forEach(usual -> menu.check(usual.label(), usual.equals(span), () -> choose(usual)));
            menu.check("Another period…", !USUAL.contains(span), this::ask);
        });
    }

    public Span span() {
        return span;
    }

    public void showAll() {
        choose(USUAL.getFirst());
    }

    private void ask() {
        FormDialog.open(
                chip.getShell(),
                desk,
                "Period",
                "Times are in " + desk.zone().getId() + ".",
                span.fields(desk.zone()),
                "Show",
                (values, progress) -> {
                    Span typed = Span.of(values);
                    typed.period(desk.zone());
                    return Errand.Result.closing(() -> choose(typed));
                });
    }

    private void choose(Span chosen) {
        span = chosen;
        desk.memory().put(key + ".from", chosen.from());
        desk.memory().put(key + ".to", chosen.to());
        chip.text(chosen.label());
        changed.run();
    }
}
