package org.batchdeck.connector.slurm.internal.credentials;

import java.math.BigDecimal;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.slurm.internal.notation.Amounts;
import org.batchdeck.connector.text.Words;

/**
 * A setting that lists amounts of trackable resources, such as {@code license/matlab=2,mem=8G}, in the order of their names.
 *
 * @param elsewhere the resources that have settings of their own
 */
record TresList(String name, Description description, Set<String> elsewhere) implements Setting {
    private static final Pattern ITEM =
            Pattern.compile("([A-Za-z][\\w/:.@-]*)=(\\d{1,19}(?:\\.\\d{1,6})?)([KMGTPkmgtp]?)");
    private static final String UNITS = "KMGTP";
    private static final long MOST = 1L << 62;

    @Override
    public String normal(String typed, ZonedDateTime now) {
        Map<String, Long> amounts = new TreeMap<>();
        for (String item : Words.items(typed)) {
            Matcher parts = ITEM.matcher(item.replaceAll("\\s*=\\s*", "="));
            BigDecimal amount = parts.matches() ? amount(parts) : null;
            if (amount == null
                    || amount.stripTrailingZeros().scale() > 0
                    || amount.compareTo(BigDecimal.valueOf(MOST)) > 0) {
                throw refusal(Words.quote(item) + " is not a resource with a whole amount, such as mem=8G.");
            }
            String resource = parts.group(1).contains("/")
                    ? parts.group(1)
                    : parts.group(1).toLowerCase(Locale.ROOT);
            if (elsewhere.contains(resource)) {
                throw refusal(resource + " has a setting of its own.");
            }
            if (amounts.put(resource, amount.longValue()) != null) {
                throw refusal(resource + " is named twice.");
            }
        }
        return spelled(amounts);
    }

    /** Of a list that Slurm printed, or that is in this form. Memory and burst buffers are in MiB. */
    static Map<String, Long> amounts(String list) {
        Map<String, Long> amounts = new TreeMap<>();
        for (String item : Words.items(list)) {
            Matcher parts = ITEM.matcher(item);
            if (parts.matches()) {
                amounts.put(parts.group(1), amount(parts).longValue());
            }
        }
        return amounts;
    }

    static String spelled(Map<String, Long> amounts) {
        return new TreeMap<>(amounts)
                .entrySet().stream()
                        .map(item -> item.getKey() + "="
                                + (isInMebibytes(item.getKey()) ? size(item.getValue()) : item.getValue()))
                        .collect(Collectors.joining(","));
    }

    private static String size(long mebibytes) {
        int unit = 1;
        long amount = mebibytes;
        while (amount > 0 && amount % 1024 == 0 && unit < UNITS.length() - 1) {
            amount /= 1024;
            unit++;
        }
        return Long.toString(amount) + UNITS.charAt(unit);
    }

    private static BigDecimal amount(Matcher item) {
        BigDecimal number = new BigDecimal(item.group(2));
        if (item.group(3).isEmpty()) {
            return number;
        }
        BigDecimal units = number.multiply(
                BigDecimal.valueOf(1024).pow(UNITS.indexOf(item.group(3).toUpperCase(Locale.ROOT)) + 1));
        return isInMebibytes(item.group(1)) ? units.divide(BigDecimal.valueOf(Amounts.MIB)) : units;
    }

    private static boolean isInMebibytes(String resource) {
        return resource.equalsIgnoreCase("mem") || resource.startsWith("bb/");
    }
}
