package org.batchdeck.workbench.internal.ui;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Latest;
import org.batchdeck.ui.RowView;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Strokes;
import org.batchdeck.workbench.internal.Finder;
import org.eclipse.e4.core.commands.ECommandService;
import org.eclipse.e4.core.commands.EHandlerService;
import org.eclipse.e4.core.contexts.IEclipseContext;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.e4.ui.model.application.MApplication;
import org.eclipse.e4.ui.model.application.ui.basic.MWindow;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/** Window &gt; Search: one field that finds any view, command, job, node or user. */
@SuppressWarnings("restriction") // e4's services for running a command by its id
public final class Search {
    private static final int TYPING_PAUSE_MILLIS = 120;

    /** @param rank its place in the list, whenever it is found */
    private record Hit(String label, int rank, Runnable action) {
        Hit(String label, Runnable action) {
            this(label, 0, action);
        }
    }

    @Execute
    public void execute(MApplication application, Views views, Datasets datasets) {
        MWindow window = application.getChildren().getFirst();
        IEclipseContext context = window.getContext();
        Desk desk = context.get(Desk.class);
        List<Hit> fixed = Stream.concat(
                        views.areas().stream()
                                .flatMap(area -> Welcome.others(views.viewsOf(area)).stream())
                                .map(view -> new Hit("View: " + view.getLabel(), () -> views.show(view))),
                        application.getCommands().stream()
                                .map(command -> new Hit(
                                        "Command: " + command.getCommandName(),
                                        () -> context.get(EHandlerService.class)
                                                .executeHandler(context.get(ECommandService.class)
                                                        .createCommand(command.getElementId(), Map.of())))))
                .toList();
        List<List<Dataset>> searched = views.areas().stream()
                .filter(area -> !Views.isWindowsOwn(area))
                .map(area -> views.viewsOf(area).stream()
                        .flatMap(view ->
                                datasets
                                        .find(String.valueOf(
                                                view.getProperties().get(RowView.DATASET)))
                                        .stream())
                        .filter(dataset ->
                                !dataset.parts().isEmpty() && dataset.rowsOf().equals(dataset.id()))
                        .distinct()
                        .toList())
                .toList();
        open((Shell) window.getWidget(), desk, fixed, searched);
    }

    private static void open(Shell parent, Desk desk, List<Hit> fixed, List<List<Dataset>> searched) {
        Shell shell = Look.on(Ink.SURFACE, new Shell(parent, SWT.DIALOG_TRIM));
        shell.setText("Search");
        GridLayoutFactory.fillDefaults().margins(10, 10).applyTo(shell);
        Text field = Grids.wide(new Text(shell, SWT.BORDER));
        field.setMessage("A view, command, job, node or user");
        field.setData("id", "search");
        org.eclipse.swt.widgets.List list =
                Grids.filling(new org.eclipse.swt.widgets.List(shell, SWT.SINGLE | SWT.V_SCROLL));
        List<Hit> hits = new ArrayList<>();
        Consumer<List<Hit>> append = more -> {
            Hit chosen = list.getSelectionIndex() > 0 ? hits.get(list.getSelectionIndex()) : null;
            hits.addAll(more);
            hits.sort(Comparator.comparingInt(Hit::rank));
            list.setItems(hits.stream().map(Hit::label).toArray(String[]::new));
            list.setSelection(Math.max(0, hits.indexOf(chosen)));
        };
        // An area that is slow keeps no other from being searched, and a slow table holds up only those after it.
        List<Latest<Runnable>> finding = searched.stream()
                .map(area -> new Latest<Runnable>(desk, shell, Runnable::run, fault -> {}))
                .toList();
        Runnable findRows = () -> {
            if (!field.isDisposed() && !field.getText().isBlank()) {
                String typed = field.getText();
                Request request = Request.of(desk.cluster(), desk.zone());
                for (int rank = 0; rank < searched.size(); rank++) {
                    int its = rank;
                    Set<String> elsewhere = searched.stream()
                            .filter(area -> !area.equals(searched.get(its)))
                            .flatMap(List::stream)
                            .map(Dataset::id)
                            .collect(Collectors.toSet());
                    inTurn(
                            finding.get(rank),
                            searched.get(rank),
                            dataset -> found(desk, dataset, request, typed, its + 1, elsewhere),
                            append);
                }
            }
        };
        field.addListener(SWT.Modify, event -> {
            String typed = field.getText().strip().toLowerCase(Locale.ROOT);
            finding.forEach(Latest::abandon);
            hits.clear();
            list.removeAll();
            append.accept(fixed.stream()
                    .filter(hit -> hit.label().toLowerCase(Locale.ROOT).contains(typed))
                    .toList());
            event.display.timerExec(TYPING_PAUSE_MILLIS, findRows);
        });
        field.addListener(SWT.KeyDown, event -> {
            if (!hits.isEmpty() && (event.keyCode == SWT.ARROW_DOWN || event.keyCode == SWT.ARROW_UP)) {
                list.setSelection(Math.floorMod(
                        list.getSelectionIndex() + (event.keyCode == SWT.ARROW_DOWN ? 1 : -1), hits.size()));
                event.doit = false;
            }
        });
        Listener choose = event -> {
            if (list.getSelectionIndex() >= 0) {
                desk.later(parent, hits.get(list.getSelectionIndex()).action());
                shell.close();
            }
        };
        field.addListener(SWT.DefaultSelection, choose);
        list.addListener(SWT.DefaultSelection, choose);
        append.accept(fixed);
        int line = Strokes.lineHeight(shell);
        shell.setBounds(
                parent.getBounds().x + parent.getSize().x / 2 - 14 * line,
                parent.getBounds().y + 5 * line,
                28 * line,
                24 * line);
        shell.open();
        field.setFocus();
    }

    private static void inTurn(
            Latest<Runnable> work,
            List<Dataset> tables,
            Function<Dataset, List<Hit>> search,
            Consumer<List<Hit>> append) {
        if (!tables.isEmpty()) {
            work.run(() -> {
                List<Hit> hits = search.apply(tables.getFirst());
                return () -> {
                    append.accept(hits);
                    inTurn(work, tables.subList(1, tables.size()), search, append);
                };
            });
        }
    }

    /** None in a dataset that cannot be read, or whose rows another area lists by name, as it does the credentials of fair shares. */
    private static List<Hit> found(
            Desk desk, Dataset dataset, Request request, String typed, int rank, Set<String> elsewhere) {
        Table rows;
        try {
            rows = dataset.read(request);
        } catch (Fault fault) {
            return List.of();
        }
        if (!rows.columns().isEmpty()
                && elsewhere.contains(rows.columns().getFirst().label().toLowerCase(Locale.ROOT) + "s")) {
            return List.of();
        }
        return Finder.in(dataset.id(), rows, typed).stream()
                .map(found -> new Hit(
                        found.label(),
                        rank,
                        () -> Optional.ofNullable(desk.follower(found.link())).ifPresent(Runnable::run)))
                .toList();
    }
}
