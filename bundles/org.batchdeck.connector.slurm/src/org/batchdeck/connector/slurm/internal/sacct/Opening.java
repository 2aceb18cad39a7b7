package org.batchdeck.connector.slurm.internal.sacct;

import java.util.List;
import java.util.Optional;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Words;

/**
 * What the first lines of a log say about the rest.
 *
 * @param headerLine the number of the header's line; 0 when there is none
 */
record Opening(Layout layout, long headerLine) {
    /** The fields of the command that Open XDMoD documents. */
    private static final List<SacctField> XDMOD = fields(List.of("""
            jobid,jobidraw,cluster,partition,qos,account,group,gid,user,uid,submit,eligible,start,end,elapsed,exitcode,\
            state,nnodes,ncpus,reqcpus,reqmem,reqtres,alloctres,timelimit,nodelist,jobname"""));

    /**
     * A header above the first record wins over the columns given, since it is what sacct wrote.
     *
     * @return empty when this is not sacct's output
     * @throws Fault when it is, or is said to be, but cannot be read
     */
    static Optional<Opening> of(List<String> lines, List<String> columns) {
        List<SacctField> expected = columns.isEmpty() ? XDMOD : fields(columns);
        List<Layout> candidates = Headers.USUAL_SEPARATORS.stream()
                .map(separator -> new Layout(expected, separator, true))
                .toList();
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index);
            if (index + 1 < lines.size() && Headers.isFixedWidth(line, lines.get(index + 1))) {
                throw Fault.badInput("it is sacct's fixed-width table, which cuts values short; run sacct with -P.");
            }
            Optional<Layout> header = Headers.parse(line);
            // A title such as "JobID, User" must not be taken for the header below it.
            if (header.isPresent() && !isOutdone(header.get(), lines, index)) {
                return Optional.of(new Opening(header.get().usable(), index + 1));
            }
            for (Layout candidate : candidates) {
                if (Placement.of(candidate, line).cells() != null) {
                    return Optional.of(headerless(candidate, lines));
                }
            }
        }
        // Every record is faulty, and the reader will say how.
        for (Layout candidate : candidates) {
            if (lines.stream().map(candidate::split).anyMatch(candidate::isShapeOf)) {
                return Optional.of(headerless(candidate, lines));
            }
        }
        if (!columns.isEmpty()) {
            throw mismatch(candidates, lines);
        }
        return Optional.empty();
    }

    /** Each item may itself be a list, as sacct's --format is. */
    static List<SacctField> fields(List<String> columns) {
        return columns.stream()
                .flatMap(list -> Words.items(list).stream())
                .map(SacctField::named)
                .toList();
    }

    private static boolean isOutdone(Layout header, List<String> lines, int index) {
        return lines.stream()
                .skip(index + 1L)
                .filter(line -> !line.isBlank())
                .findFirst()
                .flatMap(Headers::parse)
                .filter(next -> next.size() > header.size())
                .isPresent();
    }

    private static Opening headerless(Layout layout, List<String> lines) {
        Layout trailing = layout.usable().withTrailingSeparator();
        long with = lines.stream()
                .filter(line -> line.endsWith(layout.separator()) && trailing.isShapeOf(trailing.split(line)))
                .count();
        long all = lines.stream().filter(line -> !line.isBlank()).count();
        return new Opening(2 * with > all ? trailing : layout, 0);
    }

    private static Fault mismatch(List<Layout> candidates, List<String> lines) {
        String first =
                lines.stream().filter(line -> !line.isBlank()).findFirst().orElse("");
        int named = candidates.getFirst().usable().size();
        int found = candidates.stream()
                .mapToInt(layout -> layout.split(first).size())
                .max()
                .orElseThrow();
        return Fault.badInput(
                found == named
                        ? "its first line has no job id where the column list puts one."
                        : "its first line has " + Words.count(found, "field") + ", but the column list names " + named
                                + ".");
    }
}
