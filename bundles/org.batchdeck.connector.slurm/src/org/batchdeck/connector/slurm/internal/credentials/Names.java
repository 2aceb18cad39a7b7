package org.batchdeck.connector.slurm.internal.credentials;

import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Words;

/** Keeps from sacctmgr whatever it would change, split, or take for "all". */
final class Names {
    /** sacctmgr splits at commas, drops quotes and outer spaces, and reads a leading sign as "add" or "remove". */
    private static final Pattern SAFE = Pattern.compile("(?![-+ ])[^,'\"`\\\\\\[\\]\\p{Cc}]+(?<! )");
    /** The database takes letters with and without accents for the same. */
    private static final Pattern FRESH = Pattern.compile("[a-z0-9_][a-z0-9_.+-]*");

    private Names() {}

    /** A name that Slurm has, as a command may carry it. */
    static String safe(String name) {
        if (!SAFE.matcher(name).matches()) {
            throw Fault.badInput("sacctmgr would not take " + Words.quote(name) + " for one name.");
        }
        return name;
    }

    /** A name that Slurm does not have yet. */
    static String fresh(String name) {
        return checked(name, name);
    }

    /** @param keepsCase whether slurmdbd has PreserveCaseUser */
    static String freshUser(String name, BooleanSupplier keepsCase) {
        String lower = name.toLowerCase(Locale.ROOT);
        return checked(name, (lower.equals(name) || keepsCase.getAsBoolean() ? lower : name).replace('@', '.'));
    }

    /** Free text. The quotes keep sacctmgr from dropping any of it. */
    static String text(Setting setting, String text) {
        if (!isWritable(text)) {
            throw setting.refusal("Slurm would change the capitals, quotes, backslashes or line breaks in "
                    + Words.quote(text) + "; a comment keeps them.");
        }
        return '"' + text + '"';
    }

    static boolean isWritable(String text) {
        return text.chars()
                .noneMatch(
                        c -> (c >= 'A' && c <= 'Z') || c == '\'' || c == '"' || c == '\\' || Character.isISOControl(c));
    }

    private static String checked(String name, String judged) {
        if (!FRESH.matcher(judged).matches()) {
            throw Fault.badInput(
                    Words.quote(name)
                            + " cannot be a name in Slurm's accounting, which takes lower-case letters, digits and _.+- unchanged.");
        }
        return name;
    }
}
