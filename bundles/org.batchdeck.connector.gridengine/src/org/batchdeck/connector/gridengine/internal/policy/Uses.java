package org.batchdeck.connector.gridengine.internal.policy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.gridengine.internal.admin.Steps;
import org.batchdeck.connector.gridengine.internal.credential.QuotaSet;
import org.batchdeck.connector.gridengine.internal.live.Commands;
import org.batchdeck.connector.gridengine.internal.live.Site;
import org.batchdeck.connector.gridengine.internal.notation.Extras;
import org.batchdeck.connector.gridengine.internal.schema.ThingSchemas;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;

/** What still needs a complex, a parallel environment or a host group that is about to be deleted. */
record Uses(EditAction edit, Snapshot before, Site site, Commands commands) {
    void warn(Steps steps) {
        List<String> objects = new ArrayList<>();
        List<String> jobs = List.of();
        if (edit.schema().kind().equals(ThingSchemas.COMPLEX)) {
            List<String> keys = List.of(
                    "complex_values", "load_thresholds", "suspend_thresholds", "load_scaling", "report_variables");
            Map<String, Map<String, String>> hosts =
                    new TreeMap<>(site.definitions().hosts());
            hosts.put("global", commands.merged("-se", "global"));
            objects.addAll(naming("node ", hosts, keys::contains));
            objects.addAll(naming("queue ", site.config().queues(), keys::contains));
            if (names(before.get(Part.POLICY)
                    .settings()
                    .getOrDefault("load-formula", "")
                    .replace('-', '+'))) {
                objects.add("the load formula");
            }
            jobs = jobs(Extras.REQUESTS);
        } else if (edit.schema().kind().equals(ThingSchemas.ENVIRONMENT)) {
            objects.addAll(naming("queue ", site.config().queues(), "pe_list"::equals));
            jobs = jobs(Extras.PARALLEL);
        } else {
            objects.addAll(naming("queue ", site.config().queues(), key -> true));
            site.groups().lists().forEach((group, members) -> {
                if (!edit.items().contains(group) && !Collections.disjoint(members, edit.items())) {
                    objects.add("host group " + group);
                }
            });
        }
        steps.warn("Grid Engine may refuse to delete what is still named by %s.", objects);
        steps.warn("These jobs ask for what is deleted, and cannot start without it: %s.", jobs);
        steps.warn(
                "These quota sets name what is deleted: %s.",
                naming("", QuotaSet.parse(commands.listing("-srqs")), "limit"::equals));
    }

    private List<String> jobs(String extra) {
        return before.get(Part.JOBS).stream()
                .filter(job -> !job.state().ended() && names(job.extra().getOrDefault(extra, "")))
                .map(Job::id)
                .toList();
    }

    private List<String> naming(String noun, Map<String, Map<String, String>> objects, Predicate<String> keys) {
        return objects.entrySet().stream()
                .filter(object -> object.getValue().entrySet().stream()
                        .anyMatch(line -> keys.test(line.getKey()) && names(line.getValue())))
                .map(object -> noun + object.getKey())
                .sorted()
                .toList();
    }

    private boolean names(String text) {
        return Stream.of(text.split("[^\\w.@-]+")).anyMatch(edit.items()::contains);
    }
}
