package org.batchdeck.organization.internal.budget;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.rule.DescribedRule;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Raises an alert for each budget in force that is spent, or nearly. */
@Component(service = Rule.class)
public final class BudgetNearlySpent extends DescribedRule {
    private static final Property PERCENT = percent("90", "The share of the budget that is used.");

    private final Budgets budgets;

    @Activate
    public BudgetNearlySpent(@Reference Budgets budgets) {
        super("budget-nearly-spent", "Budget nearly spent", Category.ALLOCATION, Set.of(), PERCENT);
        this.budgets = budgets;
    }

    @Override
    public Optional<List<Finding>> check(Look look) {
        List<Finding> findings = new ArrayList<>();
        for (Balance balance : budgets.recent(look.cluster())) {
            String name = balance.budget().name();
            boolean spent = balance.state() == Balance.State.SPENT;
            if (balance.counted().doubleValue() * 100
                    >= look.number(PERCENT) * balance.amount().doubleValue()) {
                findings.add(new Finding(
                        spent ? Severity.SERIOUS : Severity.WARNING,
                        name,
                        "Budget " + name + (spent ? " is spent." : " is nearly spent."),
                        balance.words(balance.counted()) + " of " + balance.words(balance.amount()) + " are used."
                                + (spent || balance.runsOut() == null
                                        ? ""
                                        : " At this rate it runs out on " + balance.runsOut() + "."),
                        "Tell the account's owner, and raise the budget or give it a fallback.",
                        new Link(BudgetsDataset.ID, Filter.term("name", name)),
                        null));
            } else if (balance.used() == null) {
                look.unsure(name);
            }
        }
        return Optional.of(findings);
    }
}
