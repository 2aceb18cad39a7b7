package org.batchdeck.simulator.internal.site;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.NodeSetting;
import org.batchdeck.connector.model.QueueSetting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.Machine;
import org.jspecify.annotations.Nullable;

/** The nodes and queues. Each keeps its place in the machine for good, so one that is deleted and created again is the same. */
public final class Layout {
    private final List<Host> hosts;
    private final Map<String, Integer> nodeByName;
    private final List<DemoQueue> queues = new ArrayList<>(DemoQueue.FIRST);
    private final List<Terms> terms = new ArrayList<>();
    private final BitSet deletedNodes = new BitSet();
    private final BitSet deletedQueues = new BitSet();
    /** The last is the default. When it ceases to be, the one before it is again. */
    private final List<DemoQueue> defaults = new ArrayList<>(List.of(DemoQueue.COMPUTE));

    private final Map<List<String>, BitSet> unsuitable = new HashMap<>();
    private final Map<DemoQueue, Map<String, String>> values = new HashMap<>();
    private @Nullable Machine machine;

    /** As the demo begins. */
    Layout(List<Host> first) {
        hosts = new ArrayList<>(first);
        nodeByName = HashMap.newHashMap(hosts.size());
        hosts.forEach(host -> nodeByName.put(host.name(), nodeByName.size()));
        queues.forEach(queue -> terms.add(new Terms(queue.firstSettings())));
    }

    /** In the order of the machine's nodes, with those that are deleted. */
    public List<Host> hosts() {
        return Collections.unmodifiableList(hosts);
    }

    public boolean has(int node) {
        return !deletedNodes.get(node);
    }

    public boolean has(DemoQueue queue) {
        return !deletedQueues.get(queue.index());
    }

    public boolean hasNode(String name) {
        return nodeByName.get(name) instanceof Integer node && has(node);
    }

    public Machine machine() {
        if (machine == null) {
            List<List<Integer>> served = new ArrayList<>();
            for (DemoQueue queue : queues) {
                served.add(IntStream.range(0, hosts.size())
                        .filter(node -> hosts.get(node).queues().contains(queue.word()))
                        .boxed()
                        .toList());
            }
            machine = new Machine(
                    hosts.stream().map(Host::installed).toList(),
                    served,
                    hosts.stream()
                            .map(host ->
                                    host.settings().number(NodeSetting.WEIGHT).orElse(0L))
                            .toList(),
                    hosts.stream().map(Host::speed).toList(),
                    hosts.stream().map(Host::island).toList());
        }
        return machine;
    }

    public int cores() {
        return machine().coresOf(nodesWith(List.of()));
    }

    /** @throws Fault when it is not there */
    public int node(String name) {
        if (nodeByName.get(name) instanceof Integer node && has(node)) {
            return node;
        }
        throw Fault.badInput("There is no node " + Words.quote(name) + ".");
    }

    /** @throws Fault when the {@link HostList} names a node that is not there */
    public BitSet nodes(String hostList) {
        BitSet nodes = new BitSet();
        HostList.expand(hostList).forEach(name -> nodes.set(node(name)));
        if (nodes.isEmpty()) {
            throw Fault.badInput("The node list names no node.");
        }
        return nodes;
    }

    public BitSet nodesWith(List<String> features) {
        BitSet nodes = new BitSet();
        for (int node = 0; node < hosts.size(); node++) {
            nodes.set(node, has(node) && hosts.get(node).features().containsAll(features));
        }
        return nodes;
    }

    /** The nodes that lack a job's features, or are not on its list. Nobody changes the set. */
    public BitSet unsuitable(Settings<JobSetting> job) {
        String list = job.text(JobSetting.HOSTS).orElse("");
        return unsuitable.computeIfAbsent(List.of(job.text(JobSetting.FEATURES).orElse(""), list), key -> {
            BitSet nodes = nodesWith(job.list(JobSetting.FEATURES));
            Set<String> listed = new HashSet<>(HostList.expand(list));
            for (int node = 0; node < hosts.size(); node++) {
                nodes.set(
                        node,
                        !nodes.get(node)
                                || !(listed.isEmpty()
                                        || listed.contains(hosts.get(node).name())));
            }
            return nodes;
        });
    }

    public String hostList(IntStream nodes) {
        return HostList.compress(
                nodes.sorted().mapToObj(node -> hosts.get(node).name()).toList());
    }

    /** Without those that are deleted. */
    public List<DemoQueue> queues() {
        return queues.stream().filter(this::has).toList();
    }

    public DemoQueue queue(int index) {
        return queues.get(index);
    }

    /** Even one that is deleted. */
    public Optional<DemoQueue> everNamed(String word) {
        return queues.stream().filter(queue -> queue.word().equals(word)).findFirst();
    }

    public Optional<DemoQueue> preferred() {
        return defaults.reversed().stream().findFirst();
    }

    public Terms terms(DemoQueue queue) {
        return terms.get(queue.index());
    }

    /** All of its settings, by their ids. */
    public Map<String, String> values(DemoQueue queue) {
        return values.computeIfAbsent(
                queue,
                key -> Host.byId(terms(queue)
                        .settings()
                        .with(QueueSetting.HOSTS, hostList(machine().nodesOf(queue.index()).stream()))
                        .with(QueueSetting.DEFAULT, preferred().equals(Optional.of(queue)) ? ValueForm.YES : "")));
    }

    /** Changes these of a node's settings, or creates it with them. */
    public void putNode(String name, Settings<NodeSetting> given) {
        Integer node = nodeByName.get(name);
        if (node == null) {
            nodeByName.put(name, hosts.size());
            hosts.add(new Host(name, Map.of(), Model.STANDARD, Host.PLAIN.with(given)));
        } else {
            hosts.set(node, hosts.get(node).with((has(node) ? hosts.get(node).settings() : Host.PLAIN).with(given)));
            deletedNodes.clear(node);
        }
        changed();
    }

    public void deleteNode(int node) {
        hosts.set(node, hosts.get(node).with(Host.PLAIN));
        deletedNodes.set(node);
        changed();
    }

    /** Changes these of a queue's settings, or creates it with them. */
    public void putQueue(String word, Settings<QueueSetting> given) {
        DemoQueue queue = everNamed(word).orElseGet(() -> new DemoQueue(queues.size(), word, 0, 0, 0));
        if (queue.index() == queues.size()) {
            queues.add(queue);
            terms.add(new Terms(given));
        }
        terms.set(queue.index(), new Terms(has(queue) ? terms(queue).settings().with(given) : given));
        deletedQueues.clear(queue.index());
        if (given.values().containsKey(QueueSetting.DEFAULT)) {
            defaults.remove(queue);
            if (given.is(QueueSetting.DEFAULT)) {
                defaults.add(queue);
            }
        }
        if (given.values().get(QueueSetting.HOSTS) instanceof String list) {
            serve(queue, list.isEmpty() ? new BitSet() : nodes(list));
        }
        changed();
    }

    public void deleteQueue(DemoQueue queue) {
        serve(queue, new BitSet());
        deletedQueues.set(queue.index());
        defaults.remove(queue);
        changed();
    }

    private void serve(DemoQueue queue, BitSet nodes) {
        for (int node = 0; node < hosts.size(); node++) {
            Host host = hosts.get(node);
            boolean serves = nodes.get(node);
            if (serves != host.queues().contains(queue.word())) {
                String words = queues.stream()
                        .filter(one ->
                                one.equals(queue) ? serves : host.queues().contains(one.word()))
                        .map(DemoQueue::word)
                        .collect(Collectors.joining(","));
                hosts.set(node, host.with(host.settings().with(NodeSetting.QUEUES, words)));
            }
        }
    }

    private void changed() {
        machine = null;
        unsuitable.clear();
        values.clear();
    }
}
