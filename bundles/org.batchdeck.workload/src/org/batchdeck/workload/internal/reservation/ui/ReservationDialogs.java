package org.batchdeck.workload.internal.reservation.ui;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.ReservationAction;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.form.Aid;
import org.batchdeck.ui.form.ChangeDialog;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.batchdeck.ui.form.FormValues;
import org.batchdeck.workload.internal.reservation.KeptSetting;
import org.batchdeck.workload.internal.reservation.Planner;
import org.batchdeck.workload.internal.reservation.ReservationCommands;
import org.batchdeck.workload.internal.reservation.ResourceSearch;
import org.batchdeck.workload.internal.reservation.Series;
import org.batchdeck.workload.internal.reservation.Subject;
import org.batchdeck.workload.internal.reservation.Wish;
import org.batchdeck.workload.internal.vacancy.Vacancies;
import org.eclipse.swt.widgets.Shell;
import org.jspecify.annotations.Nullable;

/** The forms that create and modify a reservation, and the way from any wish to its preview. */
record ReservationDialogs(ChangeDialog dialog, Documents documents) {

    private static final String FIND = "Find Resources";
    private static final Wish BLANK =
            new Wish(new Settings<ReservationSetting>(Map.of()), new Settings<KeptSetting>(Map.of()));

    static ReservationDialogs on(Desk desk, Changes changes, Documents documents) {
        return new ReservationDialogs(new ChangeDialog(desk, changes, desk.cluster()), documents);
    }

    @Nullable
    String whyNot(ReservationAction.Verb verb) {
        return Changes.whyNot(dialog.cluster(), verb.kind()).orElse(null);
    }

    void create(Shell shell) {
        create(shell, BLANK);
    }

    void reserve(Shell shell, String hosts) {
        create(shell, new Wish(BLANK.settings().with(ReservationSetting.HOSTS, hosts), BLANK.kept()));
    }

    private void create(Shell shell, Wish initial) {
        List<FormField> fields = new ArrayList<>(fields(ReservationAction.Verb.CREATE, initial, true));
        fields.addFirst(field(ReservationSetting.NAME, ReservationAction.Verb.CREATE, BLANK.settings())
                .mandatory());
        FormDialog.of(shell, dialog.desk(), "New Reservation", place() + " With no access list, it is for you.", fields)
                .open("Continue", Map.of(FIND, values -> find(wishIn(values, now()), Set.of())), (values, progress) -> {
                    ZonedDateTime now = now();
                    Wish wish = wishIn(values, now);
                    return plan(now, planner -> planner.create(wish), progress);
                });
    }

    /** Only what is edited is sent, so that whatever others have changed meanwhile stays. */
    void modify(Shell shell, Subject subject) {
        Wish earlier = subject.asWish(Instant.now());
        // A series that holds nothing is only a definition, so it can be changed where reservations cannot.
        ReservationAction.Verb verb = subject.one() == null
                        && subject.series().filter(Series::enabled).isEmpty()
                ? ReservationAction.Verb.CREATE
                : ReservationAction.Verb.MODIFY;
        Set<String> own = subject.members().stream().map(Reservation::id).collect(Collectors.toSet());
        String title = "Modify " + (subject.one() == null ? "Series " : "Reservation ") + Words.oneLine(subject.name());
        FormDialog.of(shell, dialog.desk(), title, place(), fields(verb, earlier, subject.one() == null))
                .open(
                        "Continue",
                        Map.of(FIND, values -> find(earlier.changedBy(wishIn(values, now())), own)),
                        (values, progress) -> {
                            ZonedDateTime now = now();
                            Wish wish = wishIn(values, now).differingFrom(earlier);
                            if (wish.isEmpty()) {
                                throw Fault.badInput("Nothing has been edited.");
                            }
                            return plan(now, planner -> planner.modify(subject.id(), wish), progress);
                        });
    }

    /** A change that needs no form. */
    void start(Shell shell, String title, Function<Planner, List<Action>> wanted) {
        FormDialog.start(shell, dialog.desk(), title, place(), (values, progress) -> plan(now(), wanted, progress));
    }

    private Errand.Result plan(ZonedDateTime now, Function<Planner, List<Action>> wanted, Errand.Progress progress) {
        progress.at("Reading the reservations…");
        List<Action> actions = wanted.apply(new Planner(documents, dialog.cluster(), now));
        return actions.isEmpty()
                ? new Errand.Result(List.of(ReservationCommands.NOTHING_TO_DO), () -> {}, Map.of())
                : dialog.plan(actions, progress);
    }

    private Aid.Advice find(Wish wish, Set<String> own) {
        ZonedDateTime now = now();
        return Aid.Advice.saying(
                ResourceSearch.sentences(wish, own, dialog.cluster().fresh(Vacancies.PARTS), now), null);
    }

    private List<FormField> fields(ReservationAction.Verb verb, Wish initial, boolean mayRecur) {
        List<FormField> fields = new ArrayList<>();
        Wish.SETTINGS.stream()
                .filter(setting -> setting != ReservationSetting.NAME)
                .forEach(setting -> fields.add(field(setting, verb, initial.settings())));
        Predicate<FormValues> recurs =
                values -> !List.of("", KeptSetting.ONCE).contains(values.text(KeptSetting.REPEAT.id()));
        for (KeptSetting setting : KeptSetting.values()) {
            FormField field = field(setting, verb, initial.kept()).disabled(null);
            if (mayRecur || setting.isNote()) {
                fields.add(
                        switch (setting) {
                            case REPEAT -> field.offering(setting.description().choices());
                            case DAYS ->
                                field.shownWhen(values ->
                                        values.text(KeptSetting.REPEAT.id()).equals("daily"));
                            case LOOK_AHEAD -> field.shownWhen(recurs);
                            case COMMENT -> field.entered(FormField.Kind.LINES);
                            default -> field;
                        });
            }
        }
        return fields;
    }

    private <K extends Enum<K> & Setting> FormField field(K setting, ReservationAction.Verb verb, Settings<K> initial) {
        ZoneId zone = dialog.desk().zone();
        return FormField.of(setting, verb.kind(), dialog.cluster(), zone)
                .startingAs(
                        setting.description().form().typed(initial.text(setting).orElse(""), zone));
    }

    private static Wish wishIn(FormValues values, ZonedDateTime now) {
        return Wish.typed(values.typed(ReservationSetting.class), values.typed(KeptSetting.class), now);
    }

    private String place() {
        return "On cluster " + dialog.cluster().name() + ", with times in "
                + dialog.desk().zone().getId() + ".";
    }

    private ZonedDateTime now() {
        return ZonedDateTime.now(dialog.desk().zone());
    }
}
