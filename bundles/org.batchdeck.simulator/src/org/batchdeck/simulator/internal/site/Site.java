package org.batchdeck.simulator.internal.site;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.SchedulerSetting;
import org.batchdeck.connector.policy.Policy;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.simulator.priority.Community;

/** The demo's hardware and people, as one seed makes them. Each world has one of its own, which orders change. */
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

    private static final int GUESTS = 40;
    /** Where to find logins that the scheduler has not been told of. */
    public static final String SPARE_LOGINS = "The demo has the spare logins guest01 to guest" + GUESTS + ".";

    private final long seed;
    private final List<Host> firstHosts;
    private final List<User> users;
    private final List<Habit> habits;
    /** The running total of submissions a day, habit by habit. */
    private final double[] perDayUpTo;

    private final Layout layout;
    private final Organization firstOrganization;
    private final Organization organization;
    private Settings<SchedulerSetting> scheduler = SCHEDULER;
    private Policy policy = Charter.policy();

    public Site(long seed) {
        this.seed = seed;
        firstHosts = Host.all();
        layout = new Layout(firstHosts);
        habits = new ArrayList<>();
        Dice dice = new Dice(seed);
        users = User.all(dice);
        firstOrganization = Charter.of(users);
        organization = firstOrganization.copy();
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
    }

    private Site(Site twin) {
        seed = twin.seed;
        firstHosts = twin.firstHosts;
        users = twin.users;
        firstOrganization = twin.firstOrganization;
        organization = firstOrganization.copy();
        habits = twin.habits;
        perDayUpTo = twin.perDayUpTo;
        layout = new Layout(firstHosts);
    }

    /** Another of the same seed, as it was before any order. */
    public Site afresh() {
        return new Site(this);
    }

    public Layout layout() {
        return layout;
    }

    public long seed() {
        return seed;
    }

    public Organization organization() {
        return organization;
    }

    /** Whether the demo's machines know the name, whether or not its scheduler does. */
    public boolean hasLogin(String name) {
        return firstOrganization.has(Credential.USER, name)
                || IntStream.rangeClosed(1, GUESTS)
                        .anyMatch(guest -> Host.numbered("guest", guest).equals(name));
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

    public Map<String, String> schedulerSettings() {
        return Host.byId(scheduler);
    }

    public void configure(Settings<SchedulerSetting> given) {
        scheduler = scheduler.with(given);
    }

    public Policy policy() {
        return policy;
    }

    public PolicyModel model() {
        return new PolicyModel(policy.settings(), List.of());
    }

    /** An empty value unsets. */
    public void amend(Map<String, String> values) {
        policy = policy.with(values);
    }

    /** All of a queue's, by their ids. */
    public Map<String, String> settings(DemoQueue queue) {
        Map<String, String> all = new HashMap<>(layout.values(queue));
        all.putAll(organization.settings(new Credential.Ref(Credential.QUEUE, queue.word())));
        return Map.copyOf(all);
    }

    /** As priority and fair share see it now. */
    public Community community() {
        Map<String, Map<String, String>> settings = new LinkedHashMap<>();
        for (DemoQueue queue : layout.queues()) {
            settings.put(queue.word(), settings(queue));
        }
        List<String> words = new ArrayList<>();
        for (int queue = 0; queue < layout.machine().queues().size(); queue++) {
            words.add(layout.queue(queue).word());
        }
        return Community.of(organization.credentials(), settings, words, List.of());
    }
}
