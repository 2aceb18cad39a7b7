package org.batchdeck.connector.team;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.cluster.Role;
import org.batchdeck.connector.cluster.Upstream;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Team;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.transport.Transports;
import org.jspecify.annotations.Nullable;

/** Ties a cluster to the agent that keeps its history, whether in this home, a shared folder or on another machine. */
public final class Following implements Upstream {
    private final Home home;
    private final Profile profile;
    private final Supplier<Role> role;
    private final @Nullable Mirror mirror;

    /** Points the home at the profile's team, or back at its own folders. It contacts nothing. */
    public Following(Home home, Profile profile, Transports transports, Supplier<Role> role) {
        this.home = home;
        this.profile = profile;
        this.role = role;
        Team team = profile.team();
        mirror = team == null || team.ssh() == null ? null : new Mirror(home, profile, team, transports);
        for (String kind : TeamLink.KINDS) {
            TeamLink link = link(kind);
            if (team == null) {
                link.leave();
            } else {
                link.join(mirror != null ? mirror.root() : Path.of(team.folder()));
                if (!follows()) {
                    link.found();
                }
            }
        }
    }

    /** @throws Fault when a team that is being joined has a folder that cannot be its own */
    public static void check(Home home, Team team) {
        Path folder = Path.of(team.folder());
        try {
            if (team.ssh() == null && Files.isSameFile(folder, home.root())) {
                throw Fault.badInput("The team's folder is this home itself; only those who follow it name it.");
            }
            if (team.ssh() == null
                    && !Files.readAttributes(folder, BasicFileAttributes.class).isDirectory()) {
                throw new NotDirectoryException("it is not a folder");
            }
        } catch (IOException e) {
            throw Fault.badInput("The team's folder " + folder + " cannot be used", e);
        }
    }

    @Override
    public boolean follows() {
        return profile.team() != null && (mirror != null || role.get() != Role.AGENT);
    }

    @Override
    public Optional<String> catchUp() {
        return mirror != null ? mirror.history() : link("store").trouble();
    }

    /** A command in the agent's own home asks the scheduler, so that a script sees what it has just submitted. */
    @Override
    public Snapshot published(Set<Part<?>> parts) {
        if (role.get() == Role.AGENT || (role.get() == Role.COMMAND && !follows())) {
            return Snapshot.EMPTY;
        }
        if (mirror != null) {
            mirror.snapshot();
        }
        return new Bulletin(link("state").path()).read(parts, Instant.now());
    }

    @Override
    public boolean sends(String document, Consumer<Path> draft) {
        if (mirror != null) {
            mirror.send(document, draft);
        }
        return mirror != null;
    }

    @Override
    public void share() {
        TeamLink.KINDS.forEach(kind -> link(kind).share());
    }

    @Override
    public void close() {
        if (mirror != null) {
            mirror.close();
        }
    }

    private TeamLink link(String kind) {
        return new TeamLink(home.root().resolve(kind).resolve(profile.name()));
    }
}
