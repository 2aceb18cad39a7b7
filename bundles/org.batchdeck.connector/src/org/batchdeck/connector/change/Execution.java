package org.batchdeck.connector.change;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.model.Control;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.transport.Output;
import org.batchdeck.connector.transport.Unfinished;
import org.jspecify.annotations.Nullable;

/** One run of a preview: its commands in order, then the state read back, since exit codes lie. */
final class Execution {
    /** Schedulers carry some changes out a moment after accepting them, so the state is read a few times. */
    private static final List<Duration> PAUSES =
            Stream.of(0, 300, 1000, 3000).map(Duration::ofMillis).toList();

    private static final Result DONE = new Result(Result.Verdict.DONE, "");

    private static final Result AWAITS_RESTART = new Result(Result.Verdict.SENT, "It takes effect at the restart.");
    private static final Result LEFT_OUT = new Result(Result.Verdict.NOT_RUN, "The rest of the change failed.");
    private static final Result UNPLANNED = new Result(
            Result.Verdict.FAILED, "The scheduler has no command for this one; the preview's warnings say why.");

    private final Preview preview;
    /** What the commands themselves said of each item, for each planned action. */
    private final List<Map<String, Result>> claims = new ArrayList<>();

    /** Each planned action, with new items under the ids that the scheduler gave them. */
    private final List<Action> actions = new ArrayList<>();

    /** Those ids for the action under way, by the names that the items were planned under. */
    private final Map<String, String> made = new HashMap<>();

    private final List<Output> printed = new ArrayList<>();
    /** For each planned action. */
    private final List<Filings> filings = new ArrayList<>();

    /** As of the last judgement. */
    private final List<Witness.Deed> deeds = new ArrayList<>();

    private Snapshot readBack = Snapshot.EMPTY;
    private boolean halted;

    /** Why what had to be kept ahead of the commands was not. */
    private @Nullable Result unkept;

    Execution(Preview preview) {
        this.preview = preview;
    }

    Outcome run(List<Witness> witnesses) {
        for (Preview.Planned planned : preview.planned()) {
            if (unkept == null
                    && planned.keeps()
                    && attempt(((KeptAction) planned.agreed())::keepAhead) instanceof Result result
                    && !result.equals(DONE)) {
                unkept = result;
                halted = true;
            }
        }
        for (Preview.Planned planned : preview.planned()) {
            Map<String, Result> said = performAll(planned);
            made.forEach((item, id) -> {
                Result claim = said.remove(item);
                if (claim != null) {
                    said.put(id, claim);
                }
            });
            claims.add(said);
            Action action = planned.action();
            actions.add(action.only(action.items().stream()
                    .map(item -> made.getOrDefault(item, item))
                    .toList()));
            made.clear();
        }
        Outcome outcome = withKept(readBack());
        List<Notice> notices = new ArrayList<>();
        for (Witness witness : witnesses) {
            try {
                witness.saw(preview.cluster(), List.copyOf(deeds), preview.before(), readBack);
            } catch (Fault fault) {
                notices.add(new Notice(Notice.Kind.PARTIAL, fault.sentence()));
            }
        }
        return new Outcome(outcome.rows(), outcome.undo(), notices, printed, null);
    }

    private Map<String, Result> performAll(Preview.Planned planned) {
        Map<String, Result> said = new HashMap<>();
        Filings files = new Filings();
        filings.add(files);
        for (Plan.Step step : planned.plan().steps()) {
            Plan.Filing filing = step.filing();
            if (filing != null
                    && said.values().stream().anyMatch(claim -> !claim.verdict().succeeded())) {
                // What the scheduler has refused stays out of its files, on which the later actions build.
                halted = true;
                files.note(filing, LEFT_OUT);
                continue;
            }
            Map<String, Result> results = perform(step, planned.asked() instanceof TypedCommand);
            results.forEach((item, result) ->
                    said.merge(item, result, (first, later) -> first.verdict().succeeded() ? later : first));
            if (filing != null) {
                results.values().stream().limit(1).forEach(result -> files.note(filing, result));
            }
        }
        return said;
    }

    private Outcome readBack() {
        Outcome outcome = judge(null, "");
        for (Duration pause : preview.touched().isEmpty() ? List.<Duration>of() : PAUSES) {
            LockSupport.parkNanos(pause.toNanos());
            try {
                Snapshot after = preview.cluster()
                        .fresh(Changes.partsOf(preview.planned().stream()
                                .map(Preview.Planned::action)
                                .toList()));
                readBack = after;
                outcome = judge(after, "");
                if (!awaitsMore(outcome)) {
                    break;
                }
            } catch (Fault fault) {
                return judge(null, fault.sentence());
            }
        }
        return outcome;
    }

    private Outcome withKept(Outcome scheduler) {
        boolean pointless = !scheduler.rows().isEmpty()
                && scheduler.rows().stream()
                        .map(row -> row.result().verdict())
                        .noneMatch(verdict -> verdict.succeeded() || verdict == Result.Verdict.OUTCOME_UNKNOWN);
        Set<String> failed = scheduler.rows().stream()
                .filter(row -> row.result().verdict() == Result.Verdict.FAILED)
                .map(Outcome.Row::item)
                .collect(Collectors.toSet());
        Set<String> untouched = scheduler.rows().stream()
                .filter(row -> failed.contains(row.item()) || row.result().verdict() == Result.Verdict.NOT_RUN)
                .map(Outcome.Row::item)
                .collect(Collectors.toSet());
        List<Outcome.Row> rows = new ArrayList<>(scheduler.rows());
        List<Action> undo = new ArrayList<>(scheduler.undo());
        for (Preview.Planned planned : preview.planned()) {
            if (planned.asked() instanceof KeptAction asked) {
                KeptAction kept = (KeptAction) asked.only(planned.agreed().items().stream()
                        .filter(item -> !failed.contains(item))
                        .toList());
                Set<String> written = new HashSet<>(kept.items());
                List<String> withdrawn = planned.agreed().items().stream()
                        .filter(untouched::contains)
                        .toList();
                if (!withdrawn.isEmpty()) {
                    attempt(((KeptAction) asked.only(withdrawn))::withdraw);
                }
                Result result = unkept != null
                        ? unkept
                        : pointless || !planned.keeps() || written.isEmpty() ? LEFT_OUT : attempt(kept::keep);
                asked.items()
                        .forEach(item -> rows.add(new Outcome.Row(
                                item,
                                asked.kind(),
                                planned.passedOver().getOrDefault(item, written.contains(item) ? result : LEFT_OUT))));
                undo.addAll(result.equals(DONE) ? kept.undoing(preview.before()) : List.of());
            }
        }
        return new Outcome(rows, undo, List.of(), printed, null);
    }

    private static Result attempt(Runnable keeping) {
        try {
            keeping.run();
            return DONE;
        } catch (Fault fault) {
            return new Result(Result.Verdict.FAILED, fault.sentence());
        }
    }

    private Map<String, Result> perform(Plan.Step step, boolean typed) {
        if (halted) {
            return all(step, new Result(Result.Verdict.NOT_RUN, "An earlier command failed or did not finish."));
        }
        try {
            Output output = preview.cluster().perform(step.call());
            if (typed) {
                printed.add(output);
                halted = output.status() != 0;
                return all(
                        step,
                        new Result(
                                halted ? Result.Verdict.FAILED : Result.Verdict.SENT,
                                "Exit status " + output.status() + "."));
            }
            if (step.filing() instanceof Plan.Filing filing) {
                halted = output.status() != 0;
                return all(step, Filings.resultOf(filing, output));
            }
            return step.madeId() == null
                    ? claimsIn(output, step)
                    : all(step, making(step.items().getFirst(), step.madeId(), output));
        } catch (Fault fault) {
            halted = true;
            return all(step, new Result(Result.Verdict.FAILED, fault.sentence()));
        } catch (Unfinished e) {
            halted = true;
            return all(step, new Result(Result.Verdict.OUTCOME_UNKNOWN, String.valueOf(e.getMessage())));
        }
    }

    /** The id is the proof. Without one, only an error says that nothing was made. */
    private Result making(String item, Pattern madeId, Output output) {
        Matcher id = madeId.matcher(output.out());
        if (id.find()) {
            made.put(item, id.group(1));
            return new Result(Result.Verdict.SENT, output.errors().strip());
        }
        String said = String.join(
                " ", (output.errors() + "\n" + output.out()).strip().lines().toList());
        return output.status() == 0
                ? new Result(Result.Verdict.OUTCOME_UNKNOWN, ("The scheduler gave no id. " + said).strip())
                : new Result(Result.Verdict.FAILED, said.isEmpty() ? "Exit status " + output.status() + "." : said);
    }

    /** A complaint falls on the items that it names. One that names none falls on all, if the exit status agrees. */
    private static Map<String, Result> claimsIn(Output output, Plan.Step step) {
        boolean complained = output.status() != 0 || !output.errors().isBlank();
        Set<String> items = new HashSet<>(step.items());
        // That word is in its good news too, as in "scheduler thread terminated".
        items.remove(Control.SCHEDULER);
        Map<String, String> naming = new HashMap<>();
        List<String> general = new ArrayList<>();
        for (String line : (output.errors().isBlank() ? output.out() : output.errors())
                .strip()
                .lines()
                .toList()) {
            List<String> named = Stream.of(line.split("[\\s,:;\"'()]+"))
                    .filter(items::contains)
                    .toList();
            named.forEach(item -> naming.putIfAbsent(item, line));
            if (named.isEmpty()) {
                general.add(line);
            }
        }
        if (complained && naming.isEmpty() && general.isEmpty()) {
            general.add("Exit status " + output.status() + ".");
        }
        Map<String, Result> claims = new HashMap<>();
        for (String item : step.items()) {
            String remark = naming.getOrDefault(item, general.isEmpty() ? "" : general.getFirst());
            boolean failed = naming.containsKey(item) ? complained : output.status() != 0 && !general.isEmpty();
            claims.put(item, new Result(failed ? Result.Verdict.FAILED : Result.Verdict.SENT, remark));
        }
        return claims;
    }

    private static Map<String, Result> all(Plan.Step step, Result result) {
        return step.items().stream().collect(Collectors.toMap(item -> item, item -> result));
    }

    /** Only an item whose command seemed to work is worth waiting for. */
    private boolean awaitsMore(Outcome outcome) {
        return outcome.rows().stream()
                .anyMatch(row -> row.result().verdict() == Result.Verdict.FAILED
                        && claims.stream()
                                .anyMatch(said ->
                                        said.getOrDefault(row.item(), DONE).verdict() == Result.Verdict.SENT));
    }

    /** @param after null when the state could not be read back, for the given reason */
    private Outcome judge(@Nullable Snapshot after, String whyUnread) {
        List<Outcome.Row> rows = new ArrayList<>();
        List<Action> undo = new ArrayList<>();
        deeds.clear();
        for (int index = 0; index < claims.size(); index++) {
            Preview.Planned planned = preview.planned().get(index);
            Action action = actions.get(index);
            if (action instanceof KeptAction) {
                continue;
            }
            Effects effects = planned.plan().effects();
            Optional<Set<String>> reached = effects.reload() == Effects.Reload.AT_RESTART
                    ? Optional.empty()
                    : action.reached(preview.before(), after == null ? preview.before() : after);
            Set<String> left = after == null ? Set.of() : leftByThemselves(action, after);
            List<String> changed = new ArrayList<>();
            List<String> failed = new ArrayList<>();
            for (String item : action.items()) {
                Result result = planned.passedOver().get(item);
                if (result == null) {
                    Result claim = claims.get(index).getOrDefault(item, UNPLANNED);
                    result = reached.isEmpty() || claim.equals(UNPLANNED) || claim.verdict() == Result.Verdict.NOT_RUN
                            ? claim
                            : after == null
                                    ? unread(action, claim, whyUnread)
                                    : left.contains(item)
                                            ? gone(claim)
                                            : reached.get().contains(item) ? DONE : unreached(claim);
                }
                boolean waits =
                        effects.reload() == Effects.Reload.AT_RESTART && result.verdict() == Result.Verdict.SENT;
                rows.add(new Outcome.Row(item, action.kind(), waits ? AWAITS_RESTART : result));
                if (waits || result.verdict() == Result.Verdict.DONE) {
                    changed.add(item);
                } else if (result.verdict() == Result.Verdict.FAILED
                        && !planned.passedOver().containsKey(item)) {
                    failed.add(item);
                }
            }
            List<Action> partly = after == null || failed.isEmpty()
                    ? List.of()
                    : action.only(failed).undoingParts(preview.before(), after);
            Set<String> half =
                    partly.stream().flatMap(one -> one.items().stream()).collect(Collectors.toSet());
            rows.replaceAll(row -> half.contains(row.item()) && row.kind().equals(action.kind())
                    ? new Outcome.Row(
                            row.item(),
                            row.kind(),
                            new Result(
                                    Result.Verdict.FAILED,
                                    "Only a part was done, which can be undone. "
                                            + row.result().remark()))
                    : row);
            undo.addAll(0, partly);
            rows.addAll(filings.get(index).rows());
            deeds.add(new Witness.Deed(
                    action.only(changed), effects, filings.get(index).allWritten()));
            undo.addAll(0, changed.isEmpty() ? List.of() : effects.alsoUndoing());
            undo.addAll(0, action.only(changed).undoing(preview.before()));
        }
        return new Outcome(rows, undo, List.of(), printed, null);
    }

    /** Jobs that were let go and are no longer there, which says nothing of whether the command worked. */
    private static Set<String> leftByThemselves(Action action, Snapshot after) {
        if (!(action instanceof JobAction jobs) || (jobs.verb() != JobVerb.RELEASE && jobs.verb() != JobVerb.RESUME)) {
            return Set.of();
        }
        Map<String, Job> now = jobs.jobsIn(after);
        return jobs.items().stream()
                .filter(id -> !now.containsKey(id) || now.get(id).state().ended())
                .collect(Collectors.toSet());
    }

    private static Result gone(Result claim) {
        return new Result(
                claim.verdict(),
                ("The job has left the queue, so this cannot be read back. " + claim.remark()).strip());
    }

    private static Result unread(Action action, Result claim, String why) {
        if (action.silences() && claim.verdict() == Result.Verdict.SENT) {
            return new Result(Result.Verdict.DONE, "It no longer answers.");
        }
        return claim.verdict() == Result.Verdict.OUTCOME_UNKNOWN
                ? claim
                : new Result(
                        Result.Verdict.OUTCOME_UNKNOWN,
                        ("The state could not be read back. " + why + " " + claim.remark()).strip());
    }

    /** A command that did not finish may yet have its effect, so its outcome stays unknown. */
    private static Result unreached(Result claim) {
        return claim.verdict() == Result.Verdict.SENT
                ? new Result(
                        Result.Verdict.FAILED,
                        ("The command gave no error, but the change is not there. " + claim.remark()).strip())
                : claim;
    }
}
