package org.batchdeck.organization.internal.budget;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;

/** What an account, or a credential with credits, may use. Its days are those of the tariff's time zone. */
public record Budget(String name, Ref holder, Settings<BudgetSetting> settings) {
    static final int MOST_DAYS = 3660;
    private static final String CREDITS = "credits/";

    /** When what was used stops counting. */
    enum Rhythm {
        FIXED(0),
        ROLLING(0),
        MONTHLY(1),
        QUARTERLY(3),
        YEARLY(12);
        private final int months;

        Rhythm(int months) {
            this.months = months;
        }
    }

    /** The days {@code [from, until)}. An open end is the first or the last day that there is. */
    record Span(LocalDate from, LocalDate until) {
        boolean holds(LocalDate day) {
            return !day.isBefore(from) && day.isBefore(until);
        }

        boolean meets(Span other) {
            return from.isBefore(other.until) && other.from.isBefore(until);
        }
    }

    static Budget of(String name, Settings<BudgetSetting> settings) {
        return new Budget(
                name,
                new Ref(Credential.ACCOUNT, settings.text(BudgetSetting.ACCOUNT).orElse("")),
                settings);
    }

    /** All that the holder ever spends counts against its credits. */
    static Budget ofCredits(Ref holder, String amount) {
        return new Budget(
                CREDITS + holder.kind() + "/" + holder.name(),
                holder,
                new Settings<>(Map.of(BudgetSetting.AMOUNT, amount)));
    }

    /** @throws Fault when the settings do not go together */
    static Budget checked(String name, Settings<BudgetSetting> settings, LocalDate today) {
        Budget budget = of(name, settings);
        for (BudgetSetting needed : List.of(BudgetSetting.ACCOUNT, BudgetSetting.AMOUNT)) {
            if (!settings.has(needed)) {
                throw needed.refusal("A budget needs one.");
            }
        }
        if ((budget.rhythm() == Rhythm.ROLLING) != settings.has(BudgetSetting.DAYS)) {
            throw BudgetSetting.DAYS.refusal("A rolling budget needs them, and no other takes them.");
        }
        if (budget.days() > MOST_DAYS) {
            throw BudgetSetting.DAYS.refusal("A budget looks back " + Words.count(MOST_DAYS, "day") + " at most.");
        }
        if (!settings.has(BudgetSetting.FROM)) {
            budget = of(
                    name,
                    settings.with(BudgetSetting.FROM, budget.usualStart(today).toString()));
        }
        if (!budget.life().from().isBefore(budget.life().until())) {
            throw BudgetSetting.UNTIL.refusal(
                    "It must be after the first day, " + budget.life().from() + ".");
        }
        return budget;
    }

    /** Whether it is a credential's note, which has only an amount. */
    public boolean isCredits() {
        return name.startsWith(CREDITS);
    }

    boolean isOfAccount() {
        return holder.kind().equals(Credential.ACCOUNT);
    }

    BigDecimal amount() {
        return new BigDecimal(settings.text(BudgetSetting.AMOUNT).orElse("0"));
    }

    boolean inMoney() {
        return settings.text(BudgetSetting.UNIT).map("money"::equals).orElse(true);
    }

    Rhythm rhythm() {
        return Words.choose("period", settings.text(BudgetSetting.PERIOD).orElse("fixed"), Rhythm.class);
    }

    long days() {
        return settings.number(BudgetSetting.DAYS).orElse(1L);
    }

    Optional<String> fallback() {
        return settings.text(BudgetSetting.FALLBACK);
    }

    Span life() {
        return new Span(
                settings.text(BudgetSetting.FROM).map(LocalDate::parse).orElse(LocalDate.MIN),
                settings.text(BudgetSetting.UNTIL).map(LocalDate::parse).orElse(LocalDate.MAX));
    }

    /** The days that share one amount with this day of its life. */
    Span windowOn(LocalDate day) {
        Span life = life();
        int months = rhythm().months;
        if (rhythm() == Rhythm.ROLLING) {
            return new Span(later(life.from(), day.minusDays(days() - 1)), day.plusDays(1));
        }
        if (months == 0) {
            return life;
        }
        // Each period is counted from the first, so that a start on the 31st survives February.
        long passed = ChronoUnit.MONTHS.between(YearMonth.from(life.from()), YearMonth.from(day)) / months * months;
        long start = life.from().plusMonths(passed).isAfter(day) ? passed - months : passed;
        return new Span(
                life.from().plusMonths(start), earlier(life.until(), life.from().plusMonths(start + months)));
    }

    /** Such as "monthly", or "any 30 days". */
    String periodWords() {
        return rhythm() == Rhythm.ROLLING ? "any " + Words.count(days(), "day") : Words.id(rhythm().name());
    }

    String unitWords(String currency) {
        return inMoney() ? currency : "core-hours";
    }

    /** For a preview. */
    String words(String currency) {
        return Unit.DECIMAL.format(amount(), ZoneOffset.UTC) + " " + unitWords(currency) + " for " + holder.words()
                + ", " + periodWords()
                + settings.text(BudgetSetting.FROM).map(day -> ", from " + day).orElse("")
                + settings.text(BudgetSetting.UNTIL).map(day -> " until " + day).orElse("")
                + fallback().map(payer -> ", then " + payer + " pays").orElse("");
    }

    static LocalDate later(LocalDate one, LocalDate other) {
        return one.isAfter(other) ? one : other;
    }

    static LocalDate earlier(LocalDate one, LocalDate other) {
        return one.isBefore(other) ? one : other;
    }

    private LocalDate usualStart(LocalDate today) {
        int months = rhythm().months;
        return months == 0
                ? today.minusDays(days() - 1)
                : today.withDayOfMonth(1).minusMonths((today.getMonthValue() - 1) % months);
    }
}
