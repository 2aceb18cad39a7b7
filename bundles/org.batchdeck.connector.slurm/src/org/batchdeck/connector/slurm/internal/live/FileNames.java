package org.batchdeck.connector.slurm.internal.live;

import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batchdeck.connector.model.Job;

/** The file that a batch job's path with placeholders, such as {@code %x-%4j.out}, stands for. */
final class FileNames {
    private static final Pattern PLACEHOLDER = Pattern.compile("%(\\d{0,9})(.)");

    /** What Slurm puts for the task's number of a job that is no array. */
    private static final String NO_TASK = "4294967294";

    private static final int WIDEST = 10;

    private FileNames() {}

    /** @param host the short host name of the job's master, which is asked for only if the path has it */
    static String resolve(String path, Job job, Supplier<String> host) {
        String name = path.contains("\\")
                ? path.replace("\\", "")
                : PLACEHOLDER.matcher(path).replaceAll(found -> Matcher.quoteReplacement(value(found, job, host)));
        return name.startsWith("/") ? name : job.details().program().folder() + "/" + name;
    }

    private static String value(MatchResult found, Job job, Supplier<String> host) {
        String own = Objects.requireNonNullElse(job.details().use().ownId(), job.id());
        boolean isTask = job.id().contains("_");
        String task = isTask ? job.id().substring(job.whole().length() + 1) : NO_TASK;
        int width = found.group(1).isEmpty() ? 0 : Math.min(WIDEST, Integer.parseInt(found.group(1)));
        UnaryOperator<String> padded = number -> "0".repeat(Math.max(0, width - number.length())) + number;
        return switch (found.group(2)) {
            case "%" -> "%";
            case "A" -> padded.apply(isTask ? job.whole() : own);
            case "a" -> padded.apply(task);
            case "b" -> padded.apply(task.substring(task.length() - 1));
            case "j", "J" -> padded.apply(own);
            case "n", "t" -> padded.apply("0");
            case "r" -> padded.apply(Objects.toString(job.standing().restarts(), "0"));
            case "s" -> "batch";
            case "N" -> host.get();
            case "u" -> String.valueOf(job.credentials().user());
            case "x" -> job.name();
            default -> found.group();
        };
    }
}
