package org.batchdeck.workload.internal;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;

/** Turns what someone typed into the ids of jobs. */
public final class JobChoice {
    private JobChoice() {}

    /** An array's id stands for all of its tasks, and 7_[1-3] or 7.1-3 for some. An id that names nothing is kept, so that the result says so. */
    static List<String> expand(List<String> typed, List<Job> jobs) {
        Map<String, List<String>> parts = jobs.stream()
                .collect(Collectors.groupingBy(Job::whole, Collectors.mapping(Job::id, Collectors.toList())));
        return typed.stream()
                .flatMap(list -> HostList.expand(list.strip().replaceAll("\\.(\\d+-\\d+)", ".[$1]")).stream())
                .flatMap(id -> parts.getOrDefault(id, List.of(id)).stream())
                .toList();
    }

    public static List<String> idsOf(Table jobs) {
        int id = jobs.indexOf("id");
        return IntStream.range(0, jobs.size())
                .mapToObj(row -> String.valueOf(jobs.value(row, id)))
                .toList();
    }
}
