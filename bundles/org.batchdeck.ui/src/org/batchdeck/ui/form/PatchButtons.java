package org.batchdeck.ui.form;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.batchdeck.connector.change.Preview;
import org.batchdeck.connector.config.FileEdit;
import org.batchdeck.connector.config.Patch;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.look.Clipboards;

/** Lets the patch of a change be copied and saved, while its report stays in view. */
record PatchButtons(Desk desk, List<Preview> previews) {
    /** @param offered whether a patch is worth having at this point */
    Errand.Result addedTo(Errand.Result result, Predicate<Preview> offered) {
        List<FileEdit> edits = previews.stream()
                .filter(offered)
                .flatMap(one -> one.patch().edits().stream())
                .toList();
        if (edits.isEmpty()) {
            return result;
        }
        // Changes that were planned apart each start from the same file, so their edits are not merged.
        Patch patch = new Patch(edits);
        Map<String, Errand> sequels = new LinkedHashMap<>();
        Function<Runnable, Errand> staying =
                effect -> (values, progress) -> new Errand.Result(result.report(), effect, sequels, result.failed());
        sequels.put(
                "Copy Patch", staying.apply(() -> Clipboards.put(desk.window().getDisplay(), patch.text())));
        sequels.put("Save Patch…", staying.apply(() -> save(patch)));
        sequels.putAll(result.sequels());
        return new Errand.Result(result.report(), result.effect(), sequels, result.failed());
    }

    private void save(Patch patch) {
        FormField file = FormField.of(FormField.Kind.FILE_TO_WRITE, "file", "File", "Such as change.patch.")
                .mandatory();
        FormDialog.open(
                desk.window(),
                desk,
                "Save Patch",
                "Apply it where the scheduler's files are, with: " + Patch.COMMAND + " < FILE",
                List.of(file),
                "Save",
                (values, progress) -> {
                    Path path = values.path("file");
                    return Errand.writing(path, (again, writing) -> {
                                writing.committing("Saving…");
                                patch.save(path);
                                return Errand.Result.closing(() -> {});
                            })
                            .run(values, progress);
                });
    }
}
