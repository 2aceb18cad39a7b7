package org.batchdeck.connector.source;

import java.util.List;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.transport.Transport;
import org.jspecify.annotations.Nullable;

/**
 * One kind of {@link Source}. Registered as a service, it is a choice in the form and for {@code source add}.
 *
 * @param <T> the things that it adds to a part of the snapshot
 */
public interface SourceKind<T> {
    /**
     * What a source said.
     *
     * @param messages what is worth knowing of it, as sentences
     * @param troubled whether something is wrong with it, although it answered
     * @param partial why things may be missing, as a sentence
     */
    record Answer<T>(
            List<T> things,
            List<String> messages,
            boolean troubled,
            @Nullable String partial) {}

    /** What {@code source add --type} takes, such as {@code flexlm}. */
    String id();

    /** Such as "FlexLM licence server". */
    String title();

    /** Its form and its options are made from these. The first is its address, which must be given. */
    List<Setting> settings();

    /**
     * Looks at one value beyond its form. It is asked before each reading too, and contacts nothing.
     *
     * @throws Fault as bad input that names the setting
     */
    default void check(Setting setting, String value) {}

    Part<List<T>> part();

    /**
     * Asks a source. It must change nothing whatever the settings are, since a read-only connection runs it too.
     *
     * @param machine where the scheduler's commands run
     * @throws Fault when there is no answer
     */
    Answer<T> read(Source source, Transport machine);
}
