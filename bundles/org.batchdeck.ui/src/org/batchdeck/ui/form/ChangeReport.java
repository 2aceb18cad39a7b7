package org.batchdeck.ui.form;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Outcome;
import org.batchdeck.connector.change.Preview;
import org.batchdeck.connector.change.Series;
import org.batchdeck.connector.text.Words;

/** What a change's dialog says before and after it runs. */
final class ChangeReport {
    private static final int LINES_LISTED = 300;

    private ChangeReport() {}

    static List<String> before(List<Preview> previews) {
        List<String> report = new ArrayList<>();
        for (Preview preview : previews) {
            if (preview.typed()) {
                report.add(preview.describe() + ". This is neither read back nor undone.");
            } else if (!preview.commands().isEmpty()) {
                report.add(preview.describe()
                        + (preview.touched().size() <= 1
                                ? "."
                                : ". This touches " + Words.some(preview.touched()) + "."));
            }
            report.addAll(preview.warnings());
        }
        List<String> commands =
                previews.stream().flatMap(one -> one.commands().stream()).toList();
        report.addAll(
                commands.isEmpty()
                        ? List.of("There is nothing to run.")
                        : List.of("", "Nothing has changed yet. To run:"));
        report.addAll(commands);
        patches(previews, report);
        return report;
    }

    static List<String> after(List<Preview> previews, Series series) {
        List<String> report = new ArrayList<>();
        List<Outcome> outcomes = series.outcomes();
        for (int index = 0; index < previews.size(); index++) {
            Preview preview = previews.get(index);
            report.add(preview.describe() + ": "
                    + (index < outcomes.size()
                            ? outcomes.get(index).summary() + "."
                            : (preview.queued() ? "still queued. " : "not run. ")
                                    + (index == outcomes.size() ? series.halt() : "")));
        }
        outcomes.forEach(outcome -> outcome.notices().forEach(notice -> report.add(notice.sentence())));
        report.add("");
        list(
                report,
                outcomes.stream()
                        .flatMap(outcome -> outcome.rows().stream())
                        .sorted(Comparator.comparing(
                                row -> row.result().verdict().succeeded()))
                        .map(row -> (row.item() + ": " + row.result().verdict().word() + ". "
                                        + row.result().remark())
                                .strip()),
                "The audit log has the rest.");
        outcomes.stream().flatMap(outcome -> outcome.printed().stream()).forEach(output -> {
            report.add("");
            list(report, Stream.concat(output.errors().lines(), output.out().lines()), "The Console has the rest.");
        });
        return report;
    }

    private static void patches(List<Preview> previews, List<String> report) {
        previews.stream()
                .map(Preview::patchLines)
                .filter(lines -> !lines.isEmpty())
                .forEach(lines -> {
                    report.add("");
                    list(report, lines.stream(), "Copy or save the patch for the rest.");
                });
    }

    private static void list(List<String> report, Stream<String> lines, String whereElse) {
        List<String> first = lines.limit(LINES_LISTED + 1).toList();
        report.addAll(first);
        if (first.size() > LINES_LISTED) {
            report.set(report.size() - 1, whereElse);
        }
    }
}
