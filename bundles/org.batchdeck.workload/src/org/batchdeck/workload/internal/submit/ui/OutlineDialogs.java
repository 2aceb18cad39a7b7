package org.batchdeck.workload.internal.submit.ui;

import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.change.SubmitAction;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.setting.Outline;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.ui.form.Aid;
import org.batchdeck.ui.form.ChangeDialog;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.batchdeck.ui.form.FormValues;
import org.batchdeck.workload.internal.submit.OutlineFile;
import org.batchdeck.workload.internal.submit.OutlineName;
import org.batchdeck.workload.internal.submit.Outlines;
import org.batchdeck.workload.internal.submit.Place;
import org.batchdeck.workload.internal.submit.SharedFolder;
import org.jspecify.annotations.Nullable;

/** Loads, saves and deletes the outlines of one open form. */
record OutlineDialogs(FormDialog form, Outlines outlines, ChangeDialog change) {
    private static final String OUTLINE = "outline";
    private static final String NAME = "outline-name";
    private static final String PLACE = "place";
    private static final String FOLDER = "shared-folder";
    private static final String LOAD = "load it into the form";
    private static final String DO = "do";

    void choose() {
        change.desk().inBackground(form.shell(), () -> outlines.list(change.cluster()), this::choose);
    }

    void save() {
        change.desk().inBackground(form.shell(), () -> outlines.sharedFolder(change.cluster()), this::save);
    }

    private void choose(Outlines.Listing listing) {
        Map<String, OutlineFile> byLabel = new LinkedHashMap<>();
        listing.files().forEach(file -> byLabel.put(file.label().strip(), file));
        String purpose = Stream.concat(
                        Stream.of(
                                byLabel.isEmpty()
                                        ? "No outline has been saved yet."
                                        : "Loading one replaces all that the form holds."),
                        listing.gaps().stream().map(Notice::sentence))
                .collect(Collectors.joining(" "));
        List<FormField> fields = List.of(
                FormField.of(FormField.Kind.CHOICE, OUTLINE, "Outline", "Its place, name and author.")
                        .offering(List.copyOf(byLabel.keySet()))
                        .mandatory(),
                FormField.of(FormField.Kind.CHOICE, DO, "Action", "Deleting asks first.")
                        .offering(List.of(LOAD, "delete it")));
        FormDialog.open(form.shell(), change.desk(), "Outlines", purpose, fields, "OK", (values, progress) -> {
            OutlineFile file = Objects.requireNonNull(byLabel.get(values.text(OUTLINE)));
            if (!values.text(DO).equals(LOAD)) {
                return write(file.name(), null, progress);
            }
            Aid.Advice filled = filling(file);
            return Errand.Result.closing(() -> form.take(filled));
        });
    }

    private void save(SharedFolder shared) {
        List<Place> places = Outlines.places(change.cluster());
        Map<JobSetting, String> typed = form.values().typed(JobSetting.class);
        List<FormField> fields = List.of(
                FormField.of(FormField.Kind.TEXT, NAME, "Name", "Values are saved as typed, so +2h stays relative.")
                        .mandatory()
                        .checkedBy(name -> new OutlineName(Place.LOCAL, name)),
                FormField.of(
                                FormField.Kind.CHOICE,
                                PLACE,
                                "Place",
                                places.size() == 1
                                        ? "This cluster has no machine to keep files on."
                                        : "On this computer, in your home on the cluster, or for the team there.")
                        .offering(places.stream().map(Place::id).toList()),
                FormField.of(
                                FormField.Kind.TEXT,
                                FOLDER,
                                "Folder",
                                "Of all this cluster's shared outlines. The team must be able to write there.")
                        .startingAs(shared.path())
                        .mandatory()
                        .checkedBy(SharedFolder::new)
                        .shownWhen(values -> values.text(PLACE).equals(Place.SHARED.id())));
        FormDialog.open(
                form.shell(),
                change.desk(),
                "Save Outline",
                "Keep this form for later jobs.",
                fields,
                "Save",
                (values, progress) -> {
                    OutlineName name = OutlineName.parse(values.text(PLACE) + "/" + values.text(NAME));
                    Outline<JobSetting> content =
                            Outlines.of(typed, ZonedDateTime.now(change.desk().zone()));
                    SharedFolder folder =
                            values.optional(FOLDER).map(SharedFolder::new).orElse(shared);
                    return folder.equals(shared)
                            ? write(name, content, progress)
                            : change.plan(outlines.savingIn(change.cluster(), folder, name, content), progress);
                });
    }

    /** @param content null to delete it */
    private Errand.Result write(OutlineName name, @Nullable Outline<JobSetting> content, Errand.Progress progress) {
        if (name.place() != Place.LOCAL) {
            return change.plan(List.of(outlines.changeOnCluster(change.cluster(), name, content)), progress);
        }
        Errand write = (values, writing) -> {
            writing.committing("Writing…");
            outlines.changeLocal(name, content);
            return Errand.Result.closing(() -> {});
        };
        return outlines.existing(change.cluster(), name)
                .map(file -> new Errand.Result(
                        List.of(file.loss()), () -> {}, Map.of(content == null ? "Delete It" : "Replace It", write)))
                .orElseGet(() -> write.run(new FormValues(Map.of()), progress));
    }

    /** The values are on several pages, so they are also listed beside the form. */
    private Aid.Advice filling(OutlineFile file) {
        Map<String, String> values = new HashMap<>();
        Stream.of(JobSetting.values()).forEach(setting -> values.put(setting.id(), ""));
        List<String> sentences = new ArrayList<>(List.of("Loaded " + file.label() + "."));
        List<String> loaded = new ArrayList<>();
        file.typed().forEach((setting, typed) -> {
            boolean ticked = Set.of(ValueForm.FLAG, ValueForm.CHOICES)
                    .contains(setting.description().form());
            values.put(
                    setting.id(),
                    ticked
                            ? setting.normal(
                                    typed, ZonedDateTime.now(change.desk().zone()))
                            : typed);
            change.cluster()
                    .driver()
                    .flatMap(driver -> driver.whyNot(Settings.kind(SubmitAction.KIND, setting)))
                    .ifPresentOrElse(
                            why -> sentences.add(setting.description().label() + " is left out. " + why),
                            () -> loaded.add(setting.description().label()));
        });
        sentences.add(1, "It sets: " + String.join(", ", loaded) + ".");
        return new Aid.Advice(sentences, null, Map.of(), values);
    }
}
