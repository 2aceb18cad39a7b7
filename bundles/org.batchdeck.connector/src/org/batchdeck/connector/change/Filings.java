package org.batchdeck.connector.change;

import java.util.ArrayList;
import java.util.List;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Output;

/** What became of the files of one action. Each has a row of its own, since a live change may work where its file edit does not. */
final class Filings {
    private static final String KIND = "file edit";

    private final List<Outcome.Row> rows = new ArrayList<>();

    /** How a step ended. */
    static Result resultOf(Plan.Filing filing, Output output) {
        if (output.status() == 0) {
            return new Result(
                    Result.Verdict.SENT, filing.writes() ? output.out().strip() : "");
        }
        String said = Words.oneLine(String.join(
                " ",
                (output.errors().isBlank() ? output.out() : output.errors())
                        .strip()
                        .lines()
                        .toList()));
        return new Result(
                Result.Verdict.FAILED,
                (filing.writes() ? "The file was not replaced. " : "The patched configuration did not pass its check. ")
                        + said);
    }

    void note(Plan.Filing filing, Result result) {
        if (filing.writes()) {
            rows.add(new Outcome.Row(
                    filing.path(),
                    KIND,
                    result.verdict().succeeded() ? new Result(Result.Verdict.DONE, result.remark()) : result));
        }
    }

    List<Outcome.Row> rows() {
        return rows;
    }

    boolean allWritten() {
        return !rows.isEmpty()
                && rows.stream().allMatch(row -> row.result().verdict().succeeded());
    }
}
