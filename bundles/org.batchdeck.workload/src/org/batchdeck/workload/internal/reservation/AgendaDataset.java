package org.batchdeck.workload.internal.reservation;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.ValueForm;
import org.jspecify.annotations.Nullable;

/**
 * What the datasets of reservations share: their source, and the columns that describe one.
 *
 * @param <T> the rows' type
 */
public abstract class AgendaDataset<T extends AgendaRow> extends LiveDataset<T> {

    private final Documents documents;

    AgendaDataset(Documents documents) {
        this.documents = documents;
    }

    abstract List<T> rows(Agenda agenda, Snapshot snapshot, Request oneCluster);

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.RESERVATIONS);
    }

    @Override
    protected final List<T> rows(Snapshot snapshot, Request oneCluster) {
        Ledger ledger = Ledger.of(documents, oneCluster.clusters().getFirst()).read();
        return rows(new Agenda(snapshot, ledger, oneCluster.zone()), snapshot, oneCluster);
    }

    /** A dataset's own fields, and then who it is for and why. */
    static <R extends AgendaRow> List<Field<R>> described(List<Field<R>> own) {
        List<Field<R>> fields = new ArrayList<>(own);
        fields.add(Field.of("category", "Category", Unit.TEXT, AgendaDataset::category));
        fields.add(Field.of("owner", "Owner", Unit.TEXT, row -> row.subject().note(KeptSetting.OWNER)));
        fields.add(AgendaDataset.<R>names(ReservationSetting.USERS).leadingTo("jobs", "user"));
        fields.add(AgendaDataset.<R>names(ReservationSetting.GROUPS).leadingTo("jobs", "group"));
        fields.add(AgendaDataset.<R>names(ReservationSetting.ACCOUNTS).leadingTo("jobs", "account"));
        fields.add(AgendaDataset.<R>names(ReservationSetting.QOS).leadingTo("jobs", "qos"));
        fields.add(AgendaDataset.<R>names(ReservationSetting.QUEUES).leadingTo("queues", "name"));
        fields.add(AgendaDataset.<R>names(ReservationSetting.QUEUE).leadingTo("queues", "name"));
        fields.add(names(ReservationSetting.FEATURES));
        fields.add(Field.of(
                "flags",
                "Flags",
                Unit.LIST,
                row -> Stream.of(ReservationSetting.values())
                        .filter(setting -> setting.description().form() == ValueForm.FLAG
                                && row.settings().is(setting))
                        .map(ReservationSetting::id)
                        .toList()));
        fields.add(
                Field.of("comment", "Comment", Unit.TEXT, row -> row.subject().note(KeptSetting.COMMENT)));
        return List.copyOf(fields);
    }

    static <R extends AgendaRow> Field<R> series() {
        return Field.<R>of(
                        "series",
                        "Series",
                        Unit.TEXT,
                        row -> row.subject().series().map(Series::name).orElse(null))
                .leadingTo(RecurringDataset.ID, "name");
    }

    private static <R extends AgendaRow> Field<R> names(ReservationSetting setting) {
        return Field.of(
                setting.id(),
                setting.description().label(),
                Unit.NAMES,
                row -> row.settings().text(setting).orElse(null));
    }

    private static @Nullable String category(AgendaRow row) {
        String kept = row.subject().note(KeptSetting.CATEGORY);
        return kept == null && row.settings().is(ReservationSetting.MAINTENANCE) ? KeptSetting.MAINTENANCE : kept;
    }
}
