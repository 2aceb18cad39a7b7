package org.batchdeck.simulator.internal.site;

import java.util.List;
import java.util.Locale;
import org.batchdeck.connector.model.QueueSetting;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.setting.Settings;
import org.jspecify.annotations.Nullable;

/** A queue's settings, without its nodes and whether it is the default. Immutable. */
public final class Terms {
    /** What no limit comes to, so that every job has an end. */
    public static final long LONGEST = 365 * 86_400;

    /** Why a job does not suit a queue. */
    public enum Breach {
        TIME("PartitionTimeLimit"),
        SIZE("PartitionNodeLimit"),
        ACCESS("PartitionAccess");
        private final String reason;

        Breach(String reason) {
            this.reason = reason;
        }
        /** The word for a job that waits because of it. */
        public String reason() {
            return reason;
        }
    }

    private final Settings<QueueSetting> settings;
    private final QueueState state;
    private final long limit;
    private final long mostNodes;

    private final List<String> users;
    private final List<String> groups;
    private final List<String> accounts;
    private final List<String> qos;
    private final List<String> deniedAccounts;
    private final List<String> deniedQos;

    Terms(Settings<QueueSetting> given) {
        state = QueueState.valueOf(given.text(QueueSetting.STATE).orElse("open").toUpperCase(Locale.ROOT));
        settings = given.only(setting -> setting != QueueSetting.HOSTS && setting != QueueSetting.DEFAULT)
                .with(QueueSetting.STATE, state.word());
        limit = given.number(QueueSetting.LIMIT).orElse(LONGEST);
        mostNodes = given.number(QueueSetting.MAX_NODES).orElse(Long.MAX_VALUE);

        users = given.list(QueueSetting.USERS);
        groups = given.list(QueueSetting.GROUPS);
        accounts = given.list(QueueSetting.ACCOUNTS);
        qos = given.list(QueueSetting.QOS);
        deniedAccounts = given.list(QueueSetting.DENIED_ACCOUNTS);
        deniedQos = given.list(QueueSetting.DENIED_QOS);
    }

    public Settings<QueueSetting> settings() {
        return settings;
    }

    public QueueState state() {
        return state;
    }

    public boolean acceptsJobs() {
        return state == QueueState.OPEN || state == QueueState.STOPPED;
    }

    public boolean startsJobs() {
        return state == QueueState.OPEN || state == QueueState.DRAINING;
    }

    public long limit() {
        return limit;
    }

    public long mostNodes() {
        return mostNodes;
    }

    /** A job must pass every list that is set. */
    public @Nullable Breach breach(User user, String jobQos, int nodes, long seconds) {
        if (seconds > limit) {
            return Breach.TIME;
        }
        if (nodes > mostNodes) {
            return Breach.SIZE;
        }
        boolean allowed = lets(users, user.login())
                && lets(groups, user.group())
                && lets(accounts, user.account())
                && lets(qos, jobQos);
        return allowed && !deniedAccounts.contains(user.account()) && !deniedQos.contains(jobQos)
                ? null
                : Breach.ACCESS;
    }

    private static boolean lets(List<String> only, String name) {
        return only.isEmpty() || only.contains(name);
    }
}
