package org.batchdeck.connector.text;

/** Orders text with its numbers by value, so that {@code job9} comes before {@code job10}, ignoring letter case. */
public final class NaturalOrder {
    private NaturalOrder() {}

    public static int compare(String a, String b) {
        int i = 0;
        int j = 0;
        while (i < a.length() && j < b.length()) {
            int order;
            if (isDigit(a, i) && isDigit(b, j)) {
                i = afterZeros(a, i);
                j = afterZeros(b, j);
                order = 0;
                for (; isDigit(a, i) && isDigit(b, j); i++, j++) {
                    order = order != 0 ? order : a.charAt(i) - b.charAt(j);
                }
                if (isDigit(a, i) != isDigit(b, j)) {
                    return isDigit(a, i) ? 1 : -1;
                }
            } else {
                order = Character.toLowerCase(a.charAt(i++)) - Character.toLowerCase(b.charAt(j++));
            }
            if (order != 0) {
                return order;
            }
        }
        int rest = Boolean.compare(i < a.length(), j < b.length());
        return rest != 0 ? rest : a.compareTo(b);
    }

    private static boolean isDigit(String text, int at) {
        return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
    }

    private static int afterZeros(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) == '0') {
            at++;
        }
        return at;
    }
}
