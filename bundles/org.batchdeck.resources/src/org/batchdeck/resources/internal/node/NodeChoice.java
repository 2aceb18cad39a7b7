package org.batchdeck.resources.internal.node;

import java.util.ArrayList;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.text.Words;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** How a {@code node} command is told its nodes. */
public final class NodeChoice {

    @Parameters(paramLabel = "HOSTLIST", arity = "0..*", description = "Such as n[01-04],gpu1.")
    private List<String> lists = new ArrayList<>();

    @Option(
            names = "--filter",
            paramLabel = "TEXT",
            description = "Instead of names, such as 'state:drained rack:r03'.")
    private String filter = "";

    /** @throws Fault unless it is a host list that names a node */
    public static List<String> expand(String typed) {
        List<String> names = HostList.expand(typed.strip().replaceAll("\\s*,\\s*|\\s+", ",")).stream()
                .distinct()
                .toList();
        if (names.isEmpty()) {
            throw Fault.badInput(Words.quote(typed) + " names no node.");
        }
        return names;
    }

    /** None only where the filter matches none. */
    List<String> names(Invocation invocation, NodesDataset nodes) {
        if (lists.isEmpty() == filter.isBlank()) {
            throw Fault.badInput("Name the nodes either by a host list or with --filter.");
        }
        if (filter.isBlank()) {
            return expand(String.join(",", lists));
        }
        if (!Filter.isPrecise(filter)) {
            throw Fault.badInput(
                    "To choose nodes for a change, each term of the filter must name its column, as in state:idle.");
        }
        return NodeRow.namesIn(Filter.apply(
                filter, nodes.read(Request.of(invocation.cluster(), invocation.zone())), invocation.zone()));
    }
}
