package org.batchdeck.connector.policy;

import java.util.List;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;

/** Which waiting jobs are promised a start, and who may set nodes aside. */
public final class ReservationSettings {
    public static final Property RESERVATION_POLICY = Property.of(
                    "RESERVATION_POLICY",
                    PolicySections.RESERVATIONS,
                    "Reservations",
                    ValueForm.CHOICE,
                    "Whether a job loses its reservation when it is outranked, keeps it, or gets none.",
                    "current-highest",
                    "highest",
                    "never")
            .usually("current-highest");
    public static final Property RESERVATION_DEPTH = Property.of(
                    "RESERVATION_DEPTH",
                    PolicySections.RESERVATIONS,
                    "Depth",
                    ValueForm.COUNT,
                    "How many waiting jobs get a reservation. With as many as wait, backfill is conservative.")
            .usually("1");
    public static final Property RESERVATIONS_PER_NODE = Property.of(
            "RESERVATIONS_PER_NODE",
            PolicySections.RESERVATIONS,
            "Most per node",
            ValueForm.COUNT,
            "How many waiting jobs may have a reservation on one node.");
    public static final Property RESERVE_WHOLE_NODES = Property.of(
            "RESERVE_WHOLE_NODES",
            PolicySections.RESERVATIONS,
            "Whole nodes",
            ValueForm.FLAG,
            "A reservation keeps all other jobs off its nodes, however little of them it needs.");
    public static final Property RESERVATION_RETRY = Property.of(
                    "RESERVATION_RETRY",
                    PolicySections.RESERVATIONS,
                    "Retry time",
                    ValueForm.DURATION,
                    "A job that a failure keeps from its reserved start is deferred after this long.")
            .within(1, PolicyModel.LONGEST);
    public static final Property RESERVATION_CREATORS = Property.of(
                    "RESERVATION_CREATORS",
                    PolicySections.RESERVATIONS,
                    "Created by",
                    ValueForm.CHOICE,
                    "Who may make an advance reservation.",
                    "administrators",
                    "anyone")
            .usually("anyone");

    static final List<Property> ALL = List.of(
            RESERVATION_POLICY,
            RESERVATION_DEPTH,
            RESERVATIONS_PER_NODE,
            RESERVE_WHOLE_NODES,
            RESERVATION_RETRY,
            RESERVATION_CREATORS);

    private ReservationSettings() {}
}
