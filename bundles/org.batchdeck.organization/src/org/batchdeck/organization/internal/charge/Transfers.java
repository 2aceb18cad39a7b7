package org.batchdeck.organization.internal.charge;

import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.List;
import org.batchdeck.connector.cluster.Cluster;

/** Moves charges between accounts. Registered as a service, it adds lines to the statements of every open month. */
public interface Transfers {
    /**
     * Closing the month freezes the lines, and it is never asked about that month again.
     *
     * @param lines all accounts' other lines in that month, corrections of earlier months included
     */
    List<Transfer> in(Cluster cluster, YearMonth month, List<Line> lines);

    /**
     * Becomes a credit to one account and an equal debit to the other.
     *
     * @param amount unrounded
     * @param reason stands on both statements
     */
    record Transfer(String relieved, String payer, BigDecimal amount, String reason) {}
}
