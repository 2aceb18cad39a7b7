package org.batchdeck.simulator.internal.life;

import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.policy.ReservationSettings;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.internal.site.DemoQueue;
import org.batchdeck.simulator.internal.site.Site;
import org.batchdeck.simulator.internal.site.Terms;

/** How the demo checks what it is told, and the settings that it cannot honour. */
public final class Rules {
    private static final String NO_PREEMPTION = "In the demo, only a job's QoS or queue decides on preemption.";
    private static final String NO_MAIL = "The demo sends no mail.";
    private static final Map<Setting, String> LACKING = Map.of(
            JobSetting.TEMPLATE, "The demo's scheduler has no job templates.",
            JobSetting.SWAP, "The demo's scheduler allocates no swap.",
            JobSetting.PREEMPTIBLE, NO_PREEMPTION,
            JobSetting.PREEMPTOR, NO_PREEMPTION,
            JobSetting.MAIL, NO_MAIL,
            JobSetting.MAIL_TO, NO_MAIL,
            ReservationSetting.OWNER_PREEMPTS, NO_PREEMPTION);

    public static final String NO_RENAMING = "The demo's jobs know a reservation by its name, so that cannot change.";

    private Rules() {}

    public static Optional<String> whyNot(Setting setting) {
        return Optional.ofNullable(LACKING.get(setting));
    }

    static void requireSupported(Settings<?> settings) {
        for (Setting setting : settings.values().keySet()) {
            whyNot(setting).ifPresent(why -> {
                throw setting.refusal(why);
            });
        }
    }

    /** In the very letters that will be read back. */
    static <T> T exactly(String kind, String wanted, List<T> choices, Function<T, String> word) {
        List<String> words = choices.stream().map(word).toList();
        if (!words.contains(wanted)) {
            throw Fault.unknown(
                    kind, Words.oneLine(wanted), words.stream().distinct().toList());
        }
        return choices.get(words.indexOf(wanted));
    }

    static String known(Site site, String kind, String name) {
        return site.organization().has(kind, name)
                ? name
                : exactly(
                        kind.equals(Credential.QOS) ? "QoS" : kind,
                        name,
                        site.organization().names(kind),
                        word -> word);
    }

    /** A setting may name what has been deleted, or else it could not always be given back its earlier value. */
    static void requireNamed(Site site, String kind, List<String> names) {
        names.stream()
                .filter(name -> !site.organization().hasDeleted(kind, name))
                .forEach(name -> known(site, kind, name));
    }

    static DemoQueue queue(Site site, String word) {
        return exactly("queue", word, site.layout().queues(), DemoQueue::word);
    }

    /** Each is on some node. */
    static void requireFeatures(Site site, List<String> features) {
        List<String> known = site.layout().hosts().stream()
                .flatMap(host -> host.features().stream())
                .distinct()
                .sorted()
                .toList();
        features.forEach(feature -> exactly("feature", feature, known, name -> name));
    }

    static void requireKnown(
            Site site, List<String> users, List<String> groups, List<String> accounts, List<String> qos) {
        requireNamed(site, Credential.USER, users);
        requireNamed(site, Credential.GROUP, groups);
        requireNamed(site, Credential.ACCOUNT, accounts);
        requireNamed(site, Credential.QOS, qos);
    }

    static void requireMayReserve(Site site) {
        String login = site.busiestUser().login();
        require(
                site.model().text(ReservationSettings.RESERVATION_CREATORS).equals("anyone")
                        || site.organization()
                                .value(new Credential.Ref(Credential.USER, login), CredentialSetting.LEVEL)
                                .equals("administrator"),
                "The policy lets only administrators make reservations, and " + login + " is not one.");
    }

    static void requireAccepting(Site site, DemoQueue queue) {
        Terms terms = site.layout().terms(queue);
        require(
                terms.acceptsJobs(),
                "Queue " + queue.word() + " is " + terms.state().word() + ", and takes no new jobs.");
    }

    static <K extends Enum<K> & Setting> void requireAtMost(Settings<K> settings, K setting, long most) {
        if (settings.text(setting).map(Double::valueOf).orElse(0.0) > most) {
            throw setting.refusal("The demo allows "
                    + setting.description().form().typed(Long.toString(most), ZoneOffset.UTC) + " at most.");
        }
    }

    static void requireLimit(String of, long longest, long limit) {
        require(limit <= longest, of + " allows a time limit of " + Durations.format(longest) + " at most.");
    }

    static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw Fault.failed(otherwise);
        }
    }
}
