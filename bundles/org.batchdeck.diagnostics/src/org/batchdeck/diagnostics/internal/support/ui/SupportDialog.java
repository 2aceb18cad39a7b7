package org.batchdeck.diagnostics.internal.support.ui;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.diagnosis.Check;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.diagnostics.internal.support.Catalog;
import org.batchdeck.diagnostics.internal.support.SupportBundle;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;

/** Diagnostics &gt; Support Bundle. */
public final class SupportDialog {
    @Execute
    public void execute(Shell shell, Desk desk, Catalog catalog) {
        Cluster cluster = Frozen.presentOf(desk.cluster());
        List<Check> all = catalog.of(cluster, desk.zone());
        Set<Check> picked = ConcurrentHashMap.newKeySet();
        picked.addAll(all);
        FormDialog dialog = FormDialog.of(
                shell,
                desk,
                "Support Bundle",
                "Runs the ticked checks on " + cluster.name()
                        + ", which change nothing, and writes their output to one archive. Passwords, tokens and keys are removed; names are not.",
                List.of(FormField.of(
                                FormField.Kind.FILE_TO_WRITE, "file", "File", "A zip, with a list of what is inside.")
                        .startingAs("~/" + cluster.name() + "-support.zip")
                        .mandatory()));
        tree(dialog.side(), all, picked);
        dialog.open("Run and Save", Map.of(), (values, progress) -> {
            Path file = values.path("file").toAbsolutePath();
            return Errand.writing(file, (same, working) -> {
                        SupportBundle bundle = SupportBundle.gather(
                                cluster,
                                all.stream().filter(picked::contains).toList(),
                                check -> working.at("Running " + check.id() + "…"));
                        working.committing("Writing…");
                        bundle.write(file);
                        return new Errand.Result(
                                Stream.concat(
                                                Stream.of(bundle.summary(file), ""),
                                                bundle.items().stream()
                                                        .map(item ->
                                                                item.check().id() + ": "
                                                                        + (item.failed() ? "failed. " : "done. ")
                                                                        + item.remark()))
                                        .toList(),
                                () -> {},
                                Map.of());
                    })
                    .run(values, progress);
        });
    }

    private static void tree(Composite parent, List<Check> all, Set<Check> picked) {
        Tree tree = new Tree(parent, SWT.CHECK | SWT.BORDER);
        all.stream()
                .collect(Collectors.groupingBy(Check::group, LinkedHashMap::new, Collectors.toList()))
                .forEach((name, checks) -> {
                    TreeItem group = new TreeItem(tree, SWT.NONE);
                    group.setText(Catalog.capital(name));
                    group.setChecked(true);
                    for (Check check : checks) {
                        TreeItem item = new TreeItem(group, SWT.NONE);
                        item.setText(check.title());
                        item.setData(check);
                        item.setChecked(true);
                    }
                    group.setExpanded(true);
                });
        tree.addListener(SWT.Selection, event -> {
            if (event.detail == SWT.CHECK && event.item instanceof TreeItem item) {
                ticked(item, picked);
            }
        });
    }

    private static void ticked(TreeItem item, Set<Check> picked) {
        Stream.of(item.getItems()).forEach(child -> child.setChecked(item.getChecked()));
        TreeItem group = Objects.requireNonNullElse(item.getParentItem(), item);
        Stream.of(group.getItems()).forEach(child -> picked.remove((Check) child.getData()));
        List<Check> kept = Stream.of(group.getItems())
                .filter(TreeItem::getChecked)
                .map(child -> (Check) child.getData())
                .toList();
        picked.addAll(kept);
        group.setChecked(!kept.isEmpty());
        group.setGrayed(!kept.isEmpty() && kept.size() < group.getItemCount());
    }
}
