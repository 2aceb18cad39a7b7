package org.batchdeck.statistics.internal.ui.builder;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Consumer;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.text.Words;
import org.batchdeck.statistics.internal.chart.NamedCharts;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Feed;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Menus;
import org.eclipse.swt.widgets.Composite;

/** The drop-down of quick and saved charts, and the dialogs that title, save and delete one. */
final class ChartShelf {
    private final Desk desk;
    private final Documents documents;
    private final Consumer<Draft> open;
    private final Chip chip;
    private Map<String, Map<String, String>> saved = Map.of();
    private String trouble = "";
    private Draft draft = new Draft("", Map.of());

    ChartShelf(Composite parent, Desk desk, Documents documents, Consumer<Draft> open) {
        this.desk = desk;
        this.documents = documents;
        this.open = open;
        chip = Chip.menu(parent, desk.look(), "", this::offer).face(Face.STRONG);
        new Feed<>(
                desk,
                chip,
                Set.of(),
                cluster -> new NamedCharts(documents, cluster.name()).saved(),
                new Feed.Receiver<>() {
                    @Override
                    public void loading() {
                        list(Map.of(), "");
                    }

                    @Override
                    public void show(SortedMap<String, Map<String, String>> charts) {
                        list(charts, "");
                    }

                    @Override
                    public void failed(Fault fault) {
                        list(Map.of(), fault.sentence());
                    }
                });
    }

    void show(Draft next) {
        draft = next;
        String name = isSaved()
                ? draft.title()
                : NamedCharts.QUICK.entrySet().stream()
                        .filter(quick -> draft.equals(new Draft("", quick.getValue())))
                        .map(Map.Entry::getKey)
                        .findFirst()
                        .orElse("Unsaved chart");
        chip.text(name.length() > 40 ? Words.quote(name.substring(0, 39) + "…") : Words.oneLine(name));
    }

    void askForTitle() {
        FormDialog.open(
                chip.getShell(),
                desk,
                "Title",
                "It heads the chart and its picture.",
                List.of(titleField("Empty lets the chart describe itself.")),
                "Show",
                (values, progress) ->
                        Errand.Result.closing(() -> open.accept(new Draft(values.text("title"), draft.settings()))));
    }

    void askToSave() {
        NamedCharts charts = new NamedCharts(documents, desk.cluster().name());
        Map<String, String> settings = draft.settings();
        FormDialog.open(
                chip.getShell(),
                desk,
                "Save Chart",
                "Everyone who shares the state of " + desk.cluster().name()
                        + " gets it. The period is not saved with it.",
                List.of(titleField("It is listed under this.").mandatory()),
                "Save",
                (values, progress) -> {
                    String title = values.text("title");
                    Map<String, String> seen = charts.saved().get(title);
                    Errand save = (again, saving) -> {
                        saving.committing("Saving…");
                        charts.put(title, seen, settings);
                        return changed(new Draft(title, settings));
                    };
                    return seen == null || seen.equals(settings)
                            ? save.run(values, progress)
                            : new Errand.Result(
                                    List.of("Another chart is saved as " + Words.quote(title) + "."),
                                    () -> {},
                                    Map.of("Replace It", save));
                });
    }

    private void askToDelete() {
        NamedCharts charts = new NamedCharts(documents, desk.cluster().name());
        Draft doomed = draft;
        Map<String, String> seen = saved.get(doomed.title());
        FormDialog.open(
                chip.getShell(),
                desk,
                "Delete Chart",
                Words.quote(doomed.title()) + " goes for the whole team. It stays on your screen, unsaved.",
                List.of(),
                "Delete",
                (values, progress) -> {
                    progress.committing("Deleting…");
                    charts.put(doomed.title(), seen, null);
                    return changed(doomed);
                });
    }

    private Errand.Result changed(Draft shown) {
        return Errand.Result.closing(() -> {
            open.accept(shown);
            desk.announce(Desk.Change.DATA);
        });
    }

    private void list(Map<String, Map<String, String>> charts, String why) {
        saved = charts;
        trouble = why;
        show(draft);
    }

    private boolean isSaved() {
        return saved.get(draft.title()) instanceof Map<String, String> settings
                && draft.equals(new Draft(draft.title(), settings));
    }

    private void offer(Menus menu) {
        NamedCharts.QUICK.forEach((title, settings) -> offer(menu, title, new Draft("", settings)));
        menu.separator();
        saved.forEach((title, settings) -> offer(menu, title, new Draft(title, settings)));
        if (!trouble.isEmpty()) {
            menu.disabled("Saved charts", trouble);
        }
        if (isSaved()) {
            menu.separator();
            menu.item("Delete This Chart…", this::askToDelete);
        }
    }

    private void offer(Menus menu, String title, Draft chart) {
        menu.check(Words.oneLine(title), chart.equals(draft), () -> open.accept(chart));
    }

    private FormField titleField(String help) {
        return FormField.of(FormField.Kind.TEXT, "title", "Title", help).startingAs(draft.title());
    }
}
