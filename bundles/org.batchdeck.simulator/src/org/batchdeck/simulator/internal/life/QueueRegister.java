package org.batchdeck.simulator.internal.life;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.QueueSetting;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.internal.site.Site;
import org.batchdeck.simulator.internal.site.Terms;

/** Creates, changes and deletes queues. */
record QueueRegister(Site site, Roster roster) implements Register {
    private static final int MOST_QUEUES = 100;

    @Override
    public boolean has(String name) {
        return site.layout().everNamed(name).filter(site.layout()::has).isPresent();
    }

    @Override
    public void prepare(Edit edit) {
        Rules.require(
                has(edit.name()) || site.layout().queues().size() < MOST_QUEUES,
                "The demo has room for " + Words.count(MOST_QUEUES, "queue") + ".");
        Settings<QueueSetting> given = edit.settings(QueueSetting.class);
        Rules.requireAtMost(given, QueueSetting.LIMIT, Terms.LONGEST);
        Rules.requireAtMost(given, QueueSetting.PRIORITY, 1_000_000);
        Rules.requireKnown(
                site,
                given.list(QueueSetting.USERS),
                given.list(QueueSetting.GROUPS),
                given.list(QueueSetting.ACCOUNTS),
                given.list(QueueSetting.QOS));
        Rules.requireKnown(
                site,
                List.of(),
                List.of(),
                given.list(QueueSetting.DENIED_ACCOUNTS),
                given.list(QueueSetting.DENIED_QOS));
        given.text(QueueSetting.HOSTS).ifPresent(site.layout()::nodes);
        for (DemoJob job : roster.all().reversed()) {
            if (edit.deletes() && job.queue().word().equals(edit.name())) {
                roster.end(job, JobState.CANCELLED);
            }
        }
    }

    @Override
    public void apply(Edit edit) {
        if (edit.deletes()) {
            site.layout().deleteQueue(Rules.queue(site, edit.name()));
            site.organization().delete(Credential.QUEUE, edit.name());
        } else {
            site.layout().putQueue(edit.name(), edit.settings(QueueSetting.class));
            Map<String, String> usage = new HashMap<>(edit.values());
            usage.keySet()
                    .retainAll(
                            CredentialSchemas.usage().stream().map(Setting::id).toList());
            site.organization().put(Credential.QUEUE, edit.name(), usage);
        }
    }
}
