package org.batchdeck.simulator.internal.site;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.SchedulerSetting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.Amounts;
import org.batchdeck.simulator.Machine;

/** The demo's hardware and people, as one seed makes them. Immutable. */
public final class Site {
    private static final Settings<SchedulerSetting> SCHEDULER = new Settings<>(Map.of(
            SchedulerSetting.LOG_LEVEL,
            "info",
            SchedulerSetting.LOG_FILE,
            "/var/log/demo/scheduler.log",
            SchedulerSetting.LOG_SIZE,
            "104857600",
            SchedulerSetting.LOGS_KEPT,
            "5",
            SchedulerSetting.POLL_INTERVAL,
            "30",
            SchedulerSetting.JOB_PURGE,
            "300",
            SchedulerSetting.NODE_TIMEOUT,
            "300",
            SchedulerSetting.MAIL_PROGRAM,
            "/usr/bin/mail",
            SchedulerSetting.ADMIN_MAIL,
            "ops@example.org",
            SchedulerSetting.STATISTICS_INTERVAL,
            "30"));

    private final long seed;
    private final List<Host> hosts = Host.all();
    private final Map<String, Integer> nodeByName = new HashMap<>();
    private final List<User> users;
    private final List<Habit> habits = new ArrayList<>();
    /** The running total of submissions a day, habit by habit. */
    private final double[] perDayUpTo;

    private final Machine machine;

    public Site(long seed) {
        this.seed = seed;
        Dice dice = new Dice(seed);
        users = User.all(dice);
        List<Program> programs = Program.all();
        perDayUpTo = new double[users.size() * programs.size()];
        double perDay = 0;
        for (Program program : programs) {
            List<User> takers = new ArrayList<>();
            double activity = 0;
            for (User user : users) {
                // A pipeline runs under one login.
                if (program.groups().contains(user.group())
                        && (takers.isEmpty() || program.form() != Program.Form.ROBOT)) {
                    takers.add(user);
                    activity += user.activity();
                }
            }
            for (User user : takers) {
                perDay += program.perDay() * user.activity() / activity;
                perDayUpTo[habits.size()] = perDay;
                habits.add(Habit.draw(habits.size(), user, program, dice));
            }
        }
        machine = machineOf(hosts);
        for (Host host : hosts) {
            nodeByName.put(host.name(), nodeByName.size());
        }
    }

    public long seed() {
        return seed;
    }

    /** In the order of the machine's nodes. */
    public List<Host> hosts() {
        return hosts;
    }

    /** Its queues are in the order of {@link DemoQueue}. */
    public Machine machine() {
        return machine;
    }

    public int cores() {
        return machine.nodes().stream().mapToInt(Amounts::cores).sum();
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

    /** @throws Fault when it is not there */
    public int node(String name) {
        Integer node = nodeByName.get(name);
        if (node == null) {
            throw Fault.badInput("There is no node " + Words.quote(name) + ".");
        }
        return node;
    }

    /** @throws Fault when one of the features is on no node */
    public BitSet nodesWith(List<String> features) {
        BitSet nodes = new BitSet();

        for (int node = 0; node < hosts.size(); node++) {
            nodes.set(node, hosts.get(node).features().containsAll(features));
        }
        if (nodes.isEmpty()) {
            Set<String> known = new TreeSet<>();
            hosts.forEach(host -> known.addAll(host.features()));
            for (String feature : features) {
                if (!known.contains(feature)) {
                    throw Fault.unknown("feature", feature, known);
                }
            }
        }
        return nodes;
    }

    public String hostList(IntStream nodes) {
        return HostList.compress(
                nodes.sorted().mapToObj(node -> hosts.get(node).name()).toList());
    }

    public List<User> users() {
        return users;
    }

    public User busiestUser() {
        return Collections.max(users, Comparator.comparingDouble(User::activity));
    }

    public Habit habit(int index) {
        return habits.get(index);
    }

    /** How often someone thinks of submitting. */
    public double impulsesPerDay() {
        return perDayUpTo[habits.size() - 1];
    }

    /** Whose impulse it is. */
    public Habit pickHabit(Dice dice) {
        int at = Arrays.binarySearch(perDayUpTo, 0, habits.size() - 1, dice.fraction() * impulsesPerDay());
        return habits.get(at < 0 ? -at - 1 : at);
    }

    private static Machine machineOf(List<Host> hosts) {
        List<List<Integer>> queues = new ArrayList<>();
        for (DemoQueue queue : DemoQueue.values()) {
            List<Integer> nodes = new ArrayList<>();
            for (int node = 0; node < hosts.size(); node++) {
                if (hosts.get(node).queues().contains(queue.word())) {
                    nodes.add(node);
                }
            }
            queues.add(nodes);
        }
        return new Machine(hosts.stream().map(Host::installed).toList(), queues);
    }

    public Map<String, String> schedulerSettings() {
        return Host.byId(SCHEDULER);
    }

    public Map<String, String> settingsOf(DemoQueue queue) {
        Map<String, String> all = new HashMap<>(queue.settings());
        all.put("hosts", hostList(machine.nodesOf(queue.ordinal()).stream()));
        return all;
    }
}
