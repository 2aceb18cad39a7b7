package org.batchdeck.workload.internal.reservation;

import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.setting.Settings;

/** A dataset's row about a reservation or a series. */
public interface AgendaRow {

    Subject subject();

    Settings<ReservationSetting> settings();
}
