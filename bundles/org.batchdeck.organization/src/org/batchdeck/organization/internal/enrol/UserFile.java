package org.batchdeck.organization.internal.enrol;

import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.SheetFile;
import org.batchdeck.connector.text.Words;

/** The columns of a CSV file of users, which follow from a scheduler's settings, and the values in its cells. */
final class UserFile {
    static final String USER = "user";
    /** Adds accounts, where the column of the setting replaces them. */
    static final String JOINS = "account";

    static final String UNSET = "(none)";
    private static final Map<String, String> ALIASES = Map.of(
            USER,
            "user|login|username|loginname",
            JOINS,
            "account|project",
            CredentialSetting.MAIL.id(),
            "email|emailaddress",
            CredentialSetting.SHARE.id(),
            "shares|fairshare",
            CredentialSetting.QOS_LIST.id(),
            "qos");

    private final Map<String, String> columns = new HashMap<>();
    private final Map<String, Setting> settings = new HashMap<>();
    private final Map<String, String> lacking = new HashMap<>();

    /** @param ownWords gives a label in the scheduler's words */
    UserFile(List<Setting> held, Map<Setting, String> whyNot, UnaryOperator<String> ownWords) {
        held.forEach(setting -> settings.put(setting.id(), setting));
        whyNot.forEach(
                (setting, why) -> lacking.put(setting.id(), setting.refusal(why).sentence()));
        lacking.keySet().removeAll(settings.keySet());
        ALIASES.forEach((id, words) -> Stream.of(words.split("\\|")).forEach(word -> columns.put(word, id)));
        List<Setting> all =
                Stream.concat(held.stream(), whyNot.keySet().stream()).toList();
        all.forEach(setting -> columns.putIfAbsent(letters(setting.id()), setting.id()));
        Map<String, Set<String>> labelled = new HashMap<>();
        for (Setting setting : all) {
            // A soft limit's label is only "Cores", which must not pass for the limit.
            boolean soft = setting.description()
                    .section()
                    .equals(CredentialSetting.SOFT_JOBS.description().section());
            String label = setting.description().label() + (soft ? ", soft" : "");
            Stream.of(label, ownWords.apply(label))
                    .forEach(words -> labelled.computeIfAbsent(letters(words), key -> new LinkedHashSet<>())
                            .add(setting.id()));
        }
        // A label that several of the scheduler's settings have, in different sections, names none of them.
        labelled.forEach((label, ids) -> {
            if (ids.stream().filter(settings::containsKey).count() < 2) {
                columns.putIfAbsent(label, ids.iterator().next());
            }
        });
        settings.computeIfAbsent(JOINS, id -> settings.get(CredentialSetting.ACCOUNT_LIST.id()));
    }

    SheetFile file() {
        return new SheetFile(
                USER,
                heading -> columns.getOrDefault(letters(heading), ""),
                "such as user,account,mail, with a column of users and one of their settings");
    }

    /** @throws Fault when the scheduler has no such setting of a user */
    Setting settingOf(String column) {
        if (settings.get(column) instanceof Setting setting) {
            return setting;
        }
        throw Fault.badInput(lacking.getOrDefault(column, "A user of this scheduler has no " + column + ".")
                + " Remove that column.");
    }

    /** A cell's value in its setting's form. */
    static String normal(Setting setting, String cell, String separator, ZonedDateTime now) {
        if (cell.equalsIgnoreCase(UNSET)) {
            return "";
        }
        return setting.normal(
                switch (setting.description().form()) {
                    case NAMES -> cell.replaceAll("[\\s;]+", ",");
                    case COUNT, WHOLE, INTEGER -> cell.replaceFirst("[.,]0{1,2}$", "");
                    case DECIMAL -> decimal(setting, cell, separator);
                    case FLAG ->
                        cell.replaceFirst("(?i)^true$", ValueForm.YES).replaceFirst("(?i)^false$", ValueForm.NO);
                    default -> cell;
                },
                now);
    }

    /** Where commas do not part the cells, either mark may be the decimal one. */
    private static String decimal(Setting setting, String cell, String separator) {
        if (cell.matches(separator.equals(",") ? "[1-9]\\d{0,2},\\d{3}" : "[1-9]\\d{0,2}[.,]\\d{3}")) {
            throw setting.refusal(
                    Words.quote(cell) + " could be thousands or a fraction; save it without a thousands mark.");
        }
        return cell.matches("\\d+,\\d+") ? cell.replace(',', '.') : cell;
    }

    private static String letters(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}]", "");
    }
}
