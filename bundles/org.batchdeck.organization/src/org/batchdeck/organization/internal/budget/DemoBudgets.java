package org.batchdeck.organization.internal.budget;

import java.time.LocalDate;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.edit.Notes;

/** The budgets that the demo has until someone changes them. */
final class DemoBudgets {
    private DemoBudgets() {}

    static Notes around(LocalDate today) {
        LocalDate start = today.withDayOfMonth(1).minusMonths(2);
        String grant = " from=" + start + " until=" + start.plusMonths(6);
        String always = " from=2020-01-01";
        Map<String, Map<String, String>> all = new TreeMap<>();
        Stream.of(
                        "account=chemistry amount=260000" + grant,
                        "account=machine-learning amount=520000" + grant,
                        "account=climate amount=4200000 unit=core-hours" + grant,
                        "account=physics amount=40000 period=monthly" + always,
                        "account=engineering amount=100000 period=quarterly" + always,
                        "account=genomics amount=55000 period=rolling days=30" + always,
                        "account=economics amount=2000 period=rolling days=30 fallback=engineering" + always)
                .map(line -> Stream.of(line.split(" "))
                        .map(pair -> pair.split("="))
                        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])))
                .forEach(values -> all.put(Objects.requireNonNull(values.get(BudgetSetting.ACCOUNT.id())), values));
        return new Notes(all);
    }
}
