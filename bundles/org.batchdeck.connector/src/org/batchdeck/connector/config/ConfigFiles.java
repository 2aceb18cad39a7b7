package org.batchdeck.connector.config;

import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.ClusterFiles;
import org.batchdeck.connector.transport.Transport;

/** Reads configuration files where a scheduler's commands run, and plans the steps that check and replace them. */
public record ConfigFiles(Transport transport, Profile profile) {
    /** A file travels in a command's arguments, of which Linux allows 2 MiB in all and 128 KiB each. */
    private static final int LARGEST_WRITTEN = 1 << 20;

    private static final int PIECE = 60_000;

    private static final String HOME = """
        case $path in "~" | "~/"*) path=$HOME${path#"~"} ;; esac
        """;
    private static final String READ = "path=$1\n" + HOME + """
        [ -f "$path" ] && [ -r "$path" ] || exit 0
        [ "$(wc -c <"$path")" -le 16777216 ] || { echo "$path is larger than 16 MiB" >&2; exit 1; }
        readlink -f -- "$path" && base64 <"$path"
        """;
    private static final String MATCH = """
        IFS=
        for file in $1; do [ ! -f "$file" ] || printf '%s\\n' "$file"; done
        """;
    private static final String CHECK = "set -eu; path=$1; variable=$2; word=$3; shift 3\n" + HOME + """
        trial=$(mktemp); trap 'rm -f "$trial"' EXIT
        printf %s "$@" | base64 -d >"$trial"
        export "$variable=$trial"
        "$path" "$word"
        """;
    private static final String REPLACE = """
        set -eu; file=$1; old=$2; wanted=$3; shift 3
        fail() { echo "$1" >&2; exit 1; }
        has() { [ "$(sha256sum <"$1")" = "$2  -" ]; }
        exec 9<"${file%/*}/"; flock -w 10 9 2>/dev/null || :
        new=$(mktemp "${file%/*}/.batchdeck.XXXXXX" 2>/dev/null) || fail "This account may not write to its folder."
        trap 'rm -f "$new"' EXIT
        [ -w "$file" ] || [ -O "$file" ] || fail "This account may not write to it."
        printf %s "$@" | base64 -d >"$new"
        has "$new" "$wanted" || fail "The new text did not arrive whole."
        cp --attributes-only --preserve=all -- "$file" "$new" 2>/dev/null || :
        chown "$(stat -c %u:%g "$file")" "$new" 2>/dev/null || fail "This account cannot keep its owner."
        chmod "$(stat -c %a "$file")" "$new"
        touch "$new"; sync "$new"
        has "$file" "$old" || fail "It has been changed since the preview."
        backup=$file.batchdeck-$(date -u +%Y%m%dT%H%M%SZ)-$$
        cp -p -- "$file" "$backup"
        mv -f -- "$new" "$file"
        echo "Its backup is $backup."
        """;

    /** With the rights of the account that is logged in. Empty if there is no such file, or the account may not read it. */
    public Optional<ConfigFile> read(String path) {
        String[] nameAndContent = transport
                .text(ClusterFiles.script(READ, path).titled("Read " + path))
                .split("\n", 2);
        return nameAndContent.length < 2
                ? Optional.empty()
                : Optional.of(
                        ConfigFile.of(nameAndContent[0], Base64.getMimeDecoder().decode(nameAndContent[1])));
    }

    /** The files that a pattern of the shell names, in order. */
    public List<String> matching(String pattern) {
        return transport
                .text(ClusterFiles.script(MATCH, pattern).titled("List " + pattern))
                .lines()
                .toList();
    }

    /** Empty if it is not set. */
    public String variable(String name) {
        return transport
                .text(ClusterFiles.script("printenv \"$1\" || :", name).titled("Read $" + name))
                .strip();
    }

    /** The short name of the machine whose files these are. */
    public String host() {
        return transport
                .text(ClusterFiles.script("uname -n").titled("Read the host's name"))
                .strip()
                .split("\\.", 2)[0];
    }

    /** Why these edits can only be offered as a patch; empty when they may be written. */
    public Optional<String> whyNotWritten(ConfigFile whole) {
        if (!profile.fileEdits()) {
            return Optional.of("This connection does not allow file edits.");
        }
        return whole.bytes().length > LARGEST_WRITTEN
                ? Optional.of("Batchdeck writes no configuration of more than 1 MiB.")
                : Optional.empty();
    }

    /**
     * Has one of the scheduler's own programs read a trial copy, which is then removed. If that fails, the change ends there.
     *
     * @param variable tells the program where its configuration is
     * @param word the program's one argument
     */
    public Plan.Step check(ConfigFile whole, String variable, String program, String word, List<String> items) {
        String path = profile.bin() == null ? program : profile.bin() + "/" + program;
        Call call = script(CHECK, List.of(path, variable, word), whole)
                .titled("Have " + program + " check a copy of the patched configuration");
        return new Plan.Step(call, items, null, new Plan.Filing(whole.path(), false));
    }

    /** Backs a file up and replaces it whole, with its owner and mode, unless it has changed since it was read. */
    public Plan.Step replace(FileEdit edit, List<String> items) {
        Call call = script(
                        REPLACE,
                        List.of(
                                edit.path(),
                                edit.before().fingerprint(),
                                edit.after().fingerprint()),
                        edit.after())
                .asPrivileged()
                .titled("Back up " + edit.path() + ", and replace it as the patch shows");
        return new Plan.Step(call, items, null, new Plan.Filing(edit.path(), true));
    }

    private static Call script(String script, List<String> first, ConfigFile content) {
        String encoded = Base64.getEncoder().encodeToString(content.bytes());
        List<String> arguments = new ArrayList<>(first);
        for (int from = 0; from == 0 || from < encoded.length(); from += PIECE) {
            arguments.add(encoded.substring(from, Math.min(encoded.length(), from + PIECE)));
        }
        return ClusterFiles.script(script, arguments.toArray(String[]::new));
    }
}
