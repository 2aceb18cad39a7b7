package org.batchdeck.connector.gridengine.internal.live;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.Fault;
import org.jspecify.annotations.Nullable;

/** Reads the {@link Site}, and keeps the latest for plans, which always follow a reading. */
public final class Sites {
    /** The definitions of more hosts than this are kept from one reading to the next. */
    private static final int FEW_HOSTS = 200;

    private final Commands commands;
    private volatile @Nullable Site latest;
    private Site.@Nullable Definitions kept;

    public Sites(Commands commands) {
        this.commands = commands;
    }

    /** Has the next reading ask for every host's definition. For the reading thread alone. */
    public void forget() {
        kept = null;
    }

    public Site read(Hosts hosts, Config config) {
        boolean denied = config.lacking() != null;
        HostGroups groups = denied ? HostGroups.NONE : HostGroups.read(commands);
        List<String> names = hosts.names();
        Site.Definitions definitions = kept;
        if (denied) {
            definitions = Site.Definitions.NONE;
        } else if (definitions == null
                || names.size() <= FEW_HOSTS
                || !definitions.hosts().keySet().equals(new HashSet<>(names))) {
            definitions = Site.Definitions.read(commands, names);
        }
        kept = definitions;
        Map<String, Map<String, Boolean>> instances = hosts.disabled();
        config.queues().keySet().forEach(queue -> instances.putIfAbsent(queue, Map.of()));
        Site site = new Site(config, groups, new Gates(instances, groups), definitions);
        latest = site;
        return site;
    }

    public Site latest() {
        Site site = latest;
        if (site == null) {
            throw Fault.failed("The nodes and queues have not been read.");
        }
        return site;
    }
}
