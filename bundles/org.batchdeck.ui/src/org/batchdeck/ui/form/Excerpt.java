package org.batchdeck.ui.form;

import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.batchdeck.connector.setting.Setting;

/**
 * The part of an entity that one editor is for, where it has too many settings for one form. A setting that is not set
 * shows its usual value.
 *
 * @param pageOf names a setting's tab; empty for a setting that is left out
 * @param extras adds to the dialog before it opens
 */
public record Excerpt(String title, Function<Setting, Optional<String>> pageOf, Consumer<Draft> extras) {
    /**
     * An edit under way.
     *
     * @param typed the changed fields, by their settings' ids; for the UI thread
     */
    public record Draft(FormDialog dialog, Supplier<Map<String, String>> typed) {}
}
