package org.batchdeck.organization.internal.charge;

import java.time.ZonedDateTime;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.history.Step;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Moments;
import org.batchdeck.connector.text.Words;

/** Dates of effect as people type them. They are days of the tariff's time zone. */
public final class Days {
    private Days() {}

    public static String normal(Setting setting, String typed, ZonedDateTime now) {
        try {
            ZonedDateTime moment = Moments.parse(typed, now).atZone(now.getZone());
            if (!Step.DAY.startOf(moment).equals(moment)) {
                throw Fault.badInput(Words.quote(typed) + " is not a day, such as 2026-03-01 or this-month.");
            }
            return moment.toLocalDate().toString();
        } catch (Fault fault) {
            throw setting.refusal(fault.sentence());
        }
    }
}
