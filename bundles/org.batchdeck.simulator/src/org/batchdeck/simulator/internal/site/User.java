package org.batchdeck.simulator.internal.site;

import java.util.ArrayList;
import java.util.List;

/**
 * One of the demo's users, with the traits that show in all of their jobs.
 *
 * @param activity how much they submit, relative to others
 * @param lateness seconds by which their day lags the usual one
 * @param padding the wall time that they ask for, over what they expect to need
 * @param clumsiness the share of their jobs that fail
 * @param favourite the QoS that they sometimes ask for
 */
public record User(
        String login,
        String group,
        String account,
        double activity,
        long lateness,
        double padding,
        double clumsiness,
        Qos favourite) {

    private record Team(String group, String account, int members) {}

    private static final List<Team> TEAMS = List.of(
            new Team("chem", "chemistry", 9),
            new Team("bio", "genomics", 8),
            new Team("phys", "physics", 7),
            new Team("ml", "machine-learning", 7),
            new Team("mat", "materials", 6),
            new Team("eng", "engineering", 6),
            new Team("clim", "climate", 5),
            new Team("astro", "astronomy", 5),
            new Team("neuro", "neuroscience", 4),
            new Team("econ", "economics", 3));

    /** All 60. In each team a few do most of the work. */
    static List<User> all(Dice dice) {
        List<User> users = new ArrayList<>();
        for (Team team : TEAMS) {
            int busiest = dice.whole(0, team.members() - 1);
            for (int member = 0; member < team.members(); member++) {
                int rank = 1 + Math.floorMod(member - busiest, team.members());
                users.add(new User(
                        Host.numbered(team.group(), member + 1),
                        team.group(),
                        team.account(),
                        team.members() / StrictMath.pow(rank, 1.3),
                        dice.hours(-2, 4),
                        1.2 + dice.factor(0.7),
                        0.05 * dice.factor(0.6),
                        dice.pick(List.of(Qos.NORMAL, Qos.HIGH, Qos.LOW))));
            }
        }
        return List.copyOf(users);
    }

    /** As the owner of a job that is submitted from outside, which has none of their traits. */
    public static User acting(String login, String group, String account) {
        return new User(login, group, account, 0, 0, 1, 0, Qos.NORMAL);
    }
}
