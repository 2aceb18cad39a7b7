package org.batchdeck.diagnostics.internal.trigger;

import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.edit.NoteAction;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** One cluster's triggers, and the actions that change them. Any method may wait. */
public record TriggerBook(Documents documents, Cluster cluster) {
    static final String KIND = "trigger";
    static final String SWITCHES = "unattended";
    private static final String SWITCHES_KIND = "trigger-switch";
    private static final Property NAME = Property.of("NAME", "", "Name", ValueForm.NAME, "");

    public List<Trigger> all() {
        Notes notes = document().read();
        return notes.byName().keySet().stream()
                .sorted()
                .map(name -> Trigger.of(name, notes))
                .toList();
    }

    Trigger get(String name) {
        return Words.choose(KIND, name, all(), Trigger::name);
    }

    public Settings<Unattended> switches() {
        return Notes.document(documents, cluster, SWITCHES_KIND).read().settings(SWITCHES, Unattended.class);
    }

    /** @param typed yes or no for some of them */
    public Action switching(Map<Unattended, String> typed) {
        if (typed.isEmpty()) {
            throw Fault.badInput("Name something to change.");
        }
        Settings<Unattended> wanted = Settings.typed(typed, ZonedDateTime.now(ZoneOffset.UTC));
        return new TriggerChange(
                "Turn unattended "
                        + wanted.values().keySet().stream()
                                .map(one -> one.id() + (wanted.is(one) ? " on" : " off"))
                                .collect(Collectors.joining(" and ")),
                wanted.values().keySet().stream()
                        .filter(wanted::is)
                        .map(one -> one.description().help())
                        .toList(),
                NoteAction.of(documents, cluster, SWITCHES_KIND, Map.of(SWITCHES, Notes.valuesOf(wanted))));
    }

    public Action creating(String name, Map<TriggerSetting, String> typed, Events events) {
        ZonedDateTime now = ZonedDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.SECONDS);
        String checked = NAME.normal(name, now);
        if (checked.isEmpty() || all().stream().anyMatch(other -> other.name().equalsIgnoreCase(checked))) {
            throw Fault.badInput(
                    checked.isEmpty() ? "A trigger needs a name." : "There is a trigger " + checked + " already.");
        }
        return change("Create", null, new Trigger(checked, Settings.typed(typed, now), now.toInstant()), events);
    }

    /** @param seen as the person saw it, who is told of a change since */
    public Action modifying(Trigger seen, Map<TriggerSetting, String> typed, Events events) {
        if (typed.isEmpty()) {
            throw Fault.badInput("Name something to change.");
        }
        ZonedDateTime now = ZonedDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.SECONDS);
        Settings<TriggerSetting> given = Settings.typed(typed, now);
        Trigger merged = new Trigger(seen.name(), seen.settings().with(given), seen.since());
        Settings<TriggerSetting> wanted =
                merged.settings().only(setting -> given.has(setting) || setting.applies(merged::text));
        boolean watchesAnew = wanted.differingFrom(seen.settings()).values().keySet().stream()
                .anyMatch(
                        setting -> setting.compareTo(TriggerSetting.OFFSET) <= 0 || setting == TriggerSetting.DISABLED);
        return change(
                "Change", seen, new Trigger(seen.name(), wanted, watchesAnew ? now.toInstant() : seen.since()), events);
    }

    public Action allowing(Trigger seen) {
        return consent().giving(seen);
    }

    Consent consent() {
        return new Consent(documents, cluster);
    }

    public Action deleting(Trigger seen) {
        return new TriggerChange("Delete trigger " + seen.name(), List.of(), notes(seen.name(), seen, null));
    }

    private Action change(String verb, @Nullable Trigger seen, Trigger wanted, Events events) {
        wanted.checked();
        List<String> cautions = new ArrayList<>();
        if (!wanted.disabled()) {
            if (wanted.does() == Trigger.Does.ACTION && wanted.deed() != Deed.ALERT_REMEDY) {
                cluster.driver()
                        .flatMap(driver -> driver.whyNot(wanted.deed().kind()))
                        .ifPresent(why -> {
                            throw TriggerSetting.ACTION.refusal(why);
                        });
            }
            events.check(cluster, wanted).ifPresent(cautions::add);
            Unattended.whyNot(wanted, switches()).ifPresent(cautions::add);
            consent().whyNot(wanted).ifPresent(cautions::add);
        }

        return new TriggerChange(
                verb + " trigger " + wanted.name() + ": " + wanted.inFull() + (wanted.disabled() ? " (disabled)" : ""),
                cautions,
                notes(wanted.name(), seen, wanted));
    }

    private NoteAction notes(String name, @Nullable Trigger seen, @Nullable Trigger wanted) {
        return new NoteAction(
                document(),
                new NoteAction.Change(
                        KIND, Map.of(name, Trigger.notesOf(seen)), Map.of(name, Trigger.notesOf(wanted))));
    }

    private Document<Notes> document() {
        return Notes.document(documents, cluster, KIND);
    }
}
