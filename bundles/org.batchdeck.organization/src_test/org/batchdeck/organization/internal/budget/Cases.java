package org.batchdeck.organization.internal.budget;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.batchdeck.connector.limit.Lineage;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.batchdeck.organization.internal.charge.Charges;
import org.batchdeck.organization.internal.charge.Line;
import org.batchdeck.organization.internal.charge.Tariff;
import org.batchdeck.organization.internal.charge.Transfers;

/** Budgets and usage in March 2026, written briefly. */
final class Cases {
    static final YearMonth MARCH = YearMonth.of(2026, 3);
    static final Tariff EUROS = new Tariff("EUR", "UTC", Map.of(), Map.of());
    /** a1 and a2 are sub-accounts of a. */
    static final Lineage TREE = new Lineage(Stream.of("a1", "a2")
            .map(name -> new Credential(Credential.ACCOUNT, name, List.of("a"), Map.of()))
            .toList());

    private Cases() {}

    /** It is named after its account, and starts on 1 March unless it says otherwise. */
    static Budget budget(String account, Object amount, String... more) {
        Map<BudgetSetting, String> values = new HashMap<>(Map.of(
                BudgetSetting.ACCOUNT,
                account,
                BudgetSetting.AMOUNT,
                amount.toString(),
                BudgetSetting.FROM,
                "2026-03-01"));
        Stream.of(more)
                .map(pair -> pair.split("=", -1))
                .forEach(pair -> values.put(Words.choose("setting", pair[0], BudgetSetting.class), pair[1]));
        return Budget.checked(account, new Settings<>(values), day(20));
    }

    /** 32 is 1 April. */
    static LocalDate day(int number) {
        return MARCH.atDay(1).plusDays(number - 1L);
    }

    /** A core-hour costs 0.5. */
    static Charges.Day spent(String account, int day, Object money) {
        BigDecimal amount = new BigDecimal(money.toString());
        return new Charges.Day(account, day(day), amount, amount.add(amount), false);
    }

    /** With one rounded line for each day. */
    static List<Transfers.Transfer> transfers(Settlement settlement, List<Charges.Day> days, YearMonth month) {
        List<Charges.Day> own = days.stream()
                .filter(day -> YearMonth.from(day.day()).equals(month))
                .toList();
        return FallbackTransfers.rounded(
                settlement.moves().stream()
                        .filter(move -> YearMonth.from(move.day()).equals(month))
                        .toList(),
                own,
                own.stream()
                        .map(day -> Line.of(Line.Kind.USAGE, month, day.account(), EUROS.round(day.amount()), ""))
                        .toList(),
                EUROS);
    }
}
