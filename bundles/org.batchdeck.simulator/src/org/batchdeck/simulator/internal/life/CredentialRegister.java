package org.batchdeck.simulator.internal.life;

import java.util.List;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.internal.site.Organization;
import org.batchdeck.simulator.internal.site.Site;
import org.batchdeck.simulator.internal.site.Terms;

/** Creates, changes and deletes the credentials of one kind. What follows for the jobs is up to {@link Policies#review}. */
record CredentialRegister(String kind, Site site) implements Register {
    private static final long HIGHEST_PRIORITY = 1_000_000;

    @Override
    public boolean has(String name) {
        return site.organization().has(kind, name);
    }

    @Override
    public void prepare(Edit edit) {
        Settings<CredentialSetting> given = edit.settings(CredentialSetting.class);
        for (CredentialSetting setting : given.values().keySet()) {
            List<String> names = given.list(setting);
            switch (setting) {
                case PARENT, ACCOUNT_LIST, DEFAULT_ACCOUNT -> Rules.requireNamed(site, Credential.ACCOUNT, names);
                case MEMBERS, COORDINATORS ->
                    Rules.requireNamed(
                            site,
                            Credential.USER,
                            names.stream().filter(name -> !site.hasLogin(name)).toList());
                case QOS_LIST, DEFAULT_QOS -> Rules.requireNamed(site, Credential.QOS, names);
                case QUEUE_LIST, DEFAULT_QUEUE ->
                    names.stream()
                            .filter(word -> site.layout().everNamed(word).isEmpty())
                            .forEach(word -> Rules.queue(site, word));
                case PARTITION_LIST -> Rules.requireFeatures(site, names);
                default -> {}
            }
        }
        if (Math.abs(given.number(CredentialSetting.PRIORITY).orElse(0L)) > HIGHEST_PRIORITY) {
            throw CredentialSetting.PRIORITY.refusal(
                    "The demo allows " + Words.count(HIGHEST_PRIORITY, "point") + " either way at most.");
        }
        String wallTime = edit.values().getOrDefault(Organization.WALL_TIME.id(), "");
        Rules.requireLimit("The demo", Terms.LONGEST, wallTime.isEmpty() ? 0 : Long.parseLong(wallTime));
        given.text(CredentialSetting.PARENT).ifPresent(parent -> requireNoCircle(edit.name(), parent));
    }

    @Override
    public void apply(Edit edit) {
        if (edit.deletes()) {
            site.organization().delete(kind, edit.name());
        } else {
            site.organization().put(kind, edit.name(), edit.values());
        }
    }

    /** The account need not exist yet for others to name it as their parent. */
    private void requireNoCircle(String account, String parent) {
        Organization organization = site.organization();
        if (parent.equals(account)
                || organization.lineage(parent).stream()
                        .anyMatch(above -> organization
                                .value(above, CredentialSetting.PARENT)
                                .equals(account))) {
            throw CredentialSetting.PARENT.refusal("An account cannot be part of itself, or of one below it.");
        }
    }
}
