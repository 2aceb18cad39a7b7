package org.batchdeck.workload.internal.submit;

import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Map;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.setting.Outline;
import org.jspecify.annotations.Nullable;

/**
 * An outline as it was found.
 *
 * @param owner of the file, which unlike the author cannot be made up; null for a local one
 * @param content null when it is damaged, as {@code damage} then tells
 */
public record OutlineFile(
        OutlineName name, @Nullable String owner, @Nullable Outline<JobSetting> content, String damage) {

    static OutlineFile of(OutlineName name, @Nullable String owner, String text) {
        try {
            // Only the values' form is checked here, which no time zone changes.
            return new OutlineFile(
                    name, owner, Outline.parse(text, JobSetting.class, ZonedDateTime.now(ZoneOffset.UTC)), "");
        } catch (Fault fault) {
            return new OutlineFile(name, owner, null, fault.sentence());
        }
    }

    /** @throws Fault when it is damaged */
    public Map<JobSetting, String> typed() {
        if (content == null) {
            throw Fault.badInput("The outline " + name + " cannot be used. " + damage);
        }
        return content.typed();
    }

    /** Its name, and who it is from. */
    public String label() {
        if (content == null) {
            return name + ", damaged";
        }
        return name + ", by " + content.author()
                + (owner == null || owner.equals(content.author()) ? "" : " (in a file of " + owner + ")");
    }

    /** A warning for whoever replaces or deletes it. */
    public String loss() {
        return "The present outline " + label() + ", will be lost.";
    }
}
