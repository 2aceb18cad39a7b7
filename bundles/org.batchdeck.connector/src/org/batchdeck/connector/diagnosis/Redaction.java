package org.batchdeck.connector.diagnosis;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds passwords, tokens and keys in text, by the names before them and by their shapes. */
public final class Redaction {
    public static final String MARK = "[removed]";

    private static final String NAME =
            "(?:(?<!by)pass(?:word|wd|phrase)?|(?<=[\\w-])pwd|secret|token|jwt|cookie|authorization|signature|\\bsig"
                    + "|(?:api|access|secret|private|auth|routing|session|licen[cs]e)[-_]?key|_key)(?:_\\w{1,30}+)?";
    private static final String QUOTED = "\"(?:[^\"\\\\\\n]++|\\\\.){0,200}+\"|'[^'\\n]*+'";
    private static final String VALUE = "(?:" + QUOTED + "|\\\\\"[^\"\\n]*+\"|\\S++)";
    private static final String KEY = "[A-Z0-9 ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----";

    /** Each keeps its first group, and loses the rest of what it matches. */
    private static final List<Pattern> PATTERNS = Stream.of(
                    "(?s)()-----BEGIN " + KEY + ".*?(?:-----END " + KEY + "|\\z)",
                    "()\\A[A-Za-z0-9+/=\\s]*+-----END " + KEY,
                    "(://)[^\\s/]*(?=@)",
                    "(://)[^\\s/:@]*+:(?!\\d++/)[^\\s@]{1,200}+(?=@)",
                    // A webhook's address is its own password.
                    "(https?://[^\\s/]++/)(?=\\S{0,300}?(?:\\d[\\w-]{15}|[\\w-]{15}\\d|[a-z][A-Z][\\w-]{14}))[^\\s\"']++",
                    "(?i)(\\b(?:Bearer|Authorization: *+\\w++) ++)[\\w.~+/=-]{6,}+",
                    // A setting with a line to itself, or a quoted word, may have spaces in its value.
                    "(?im)^([ \\t]*+(?:export ++)?[\\w.-]{0,60}?" + NAME + "[ \\t]*+[=:][ \\t]*+)\\S[^\\r\\n]*+",
                    "(?i)('[\\w.=,-]{0,60}?" + NAME + " ?[=:] ?)[^'\\n]++(?=')",
                    "(?i)(\"[\\w.=,-]{0,60}?" + NAME + " ?[=:] ?)[^\"\\n]++(?=\")",
                    "(?i)(" + NAME + "\\\\?[\"']?[ \\t]*+[=:][ \\t]*+)(?!\\[removed])" + VALUE,
                    "(?i)((?<![\\w-])--?[\\w-]{0,30}?" + NAME + " ++|\\bidentified by ++)(?!-)" + VALUE,
                    "(?i)(<[\\w-]{0,30}?" + NAME + ">)[^<]++",
                    "(\\bsshpass ++-p *+|\\b(?:mysql|mariadb)\\w*+ [^\\n]{0,200}?(?<= )-p|\\bcurl [^\\n]{0,200}?(?<= )(?:-u|--user)[ =]*+)"
                            + VALUE,
                    "()\\b(?:eyJ[\\w-]{8,}+\\.[\\w-]++\\.[\\w-]*+|(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|hf_|sk-)[\\w-]{16,}+|A[KS]IA[A-Z0-9]{16})")
            .map(Pattern::compile)
            .toList();

    private Redaction() {}

    public static String of(String text) {
        String rest = text;
        for (Pattern pattern : PATTERNS) {
            rest = pattern.matcher(rest).replaceAll("$1" + MARK);
        }
        return rest;
    }
}
