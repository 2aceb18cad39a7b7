package org.batchdeck.connector.internal.prometheus;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.source.Source;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Transport;

/** Asks Prometheus through curl where the scheduler's commands run, since it is often reachable only from there. */
record Server(Source source, Transport machine) {
    private static final String SECTION = "Server";
    static final Setting URL =
            Property.of("URL", SECTION, "URL", ValueForm.PATH, "Of Prometheus, such as https://monitor:9090.");
    static final Setting HEADER_FILE = Property.of(
            "HEADER_FILE", SECTION, "Header file", ValueForm.PATH, "Holds a line such as Authorization: Bearer TOKEN.");
    static final Setting CA_FILE = Property.of(
            "CA_FILE", SECTION, "CA file", ValueForm.PATH, "Certificates to trust, as PEM. Empty is the system's.");

    /** Tells the queries of one request apart. */
    static final String TAG = "batchdeck_query";

    private static final int SECONDS = 15;
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d+){3}|\\[::1]");

    /** @throws Fault as bad input, which does not repeat the text, since that may hold a password */
    static URI address(String text) {
        if (text.contains("@")) {
            throw URL.refusal("It must hold no user or password; name a header file instead.");
        }
        try {
            URI uri = new URI(text);
            if (List.of("http", "https").contains(String.valueOf(uri.getScheme()))
                    && uri.getHost() != null
                    && uri.getQuery() == null
                    && uri.getFragment() == null) {
                return uri;
            }
        } catch (URISyntaxException e) {
            // It is refused below.
        }
        throw URL.refusal("It must be like https://monitor:9090 or http://monitor/prometheus, with no ? or #.");
    }

    /**
     * Asks all that are not off in one request, so that values and their times are of the same moment.
     *
     * @throws Fault that names the query, if one is at fault
     */
    Scrapes ask(List<Query> queries) {
        List<Query> asked = queries.stream()
                .filter(query -> !query.in(source).equalsIgnoreCase(Query.OFF))
                .toList();
        JsonNode answer = post(asked);
        if (isRefusal(answer)) {
            for (Query query : asked.stream()
                    .filter(one -> !one.in(source).equals(one.usual()))
                    .toList()) {
                JsonNode alone = post(List.of(query));
                if (isRefusal(alone)) {
                    throw Fault.failed("Prometheus refuses the query " + query.id() + ": " + errorOf(alone));
                }
            }
        }
        if (answer.has("error")) {
            throw Fault.failed("Prometheus gave no answer: " + errorOf(answer));
        }
        return new Scrapes(answer.path("data").path("result"));
    }

    private static boolean isRefusal(JsonNode answer) {
        return List.of("bad_data", "execution")
                .contains(answer.path("errorType").asText());
    }

    private static String errorOf(JsonNode answer) {
        return Words.quote(answer.path("error").asText().replaceFirst("^.*parse error: ", "")) + ".";
    }

    private JsonNode post(List<Query> queries) {
        // Nothing of a job or a node enters the text: the answer is sorted out here.
        String all = queries.isEmpty()
                ? "vector(0)"
                : queries.stream()
                        .map(query -> "label_replace((" + query.in(source) + "), \"" + TAG + "\", \"" + query.name()
                                + "\", \"\", \"\")")
                        .collect(Collectors.joining(" or "));
        String text = fetch(call(all));
        int end = text.lastIndexOf('\n');
        JsonNode answer;
        try {
            answer = new ObjectMapper().readTree(text.substring(0, Math.max(0, end)));
        } catch (JsonProcessingException notJson) {
            answer = MissingNode.getInstance();
        }
        if (answer.path("data").path("result").isArray() || answer.has("errorType")) {
            return answer;
        }
        String status = text.substring(end + 1).strip();
        throw Fault.failed(source.value(URL)
                + switch (status) {
                    case "401", "403" -> " denies access (HTTP " + status + "); check the header file.";
                    case "301", "302", "307", "308" ->
                        " redirects, which is not followed; give the address that it leads to.";
                    default -> " does not answer as Prometheus does (HTTP " + Words.oneLine(status) + ").";
                });
    }

    /** A transport tells a program's last line, which for a certificate is only the end of curl's advice. */
    private String fetch(Call call) {
        try {
            return machine.text(call);
        } catch (Fault fault) {
            String said = fault.sentence().replaceFirst("^\\S*env failed: (curl: \\(\\d+\\) )?", "");
            throw Fault.failed(source.value(URL) + " cannot be asked: "
                    + (said.matches(".*(how to fix it|--insecure|curl\\.se/docs/sslcerts).*")
                            ? "its certificate is not trusted, or is another host's; name its CA file, or see curl's words in the Console."
                            : said));
        }
    }

    private Call call(String query) {
        URI uri = address(source.value(URL));
        boolean loopback = LOOPBACK.matcher(uri.getHost()).matches();
        // env finds curl on the PATH rather than in the command folder. --disable keeps a .curlrc from ending the check
        // of certificates.
        List<String> arguments = new ArrayList<>(List.of(
                "/usr/bin/env",
                "curl",
                "--disable",
                "--silent",
                "--show-error",
                "--globoff",
                "--compressed",
                "--connect-timeout",
                "5",
                "--max-time",
                Integer.toString(SECONDS),
                "--write-out",
                "\\n%{http_code}"));
        if (loopback) {
            arguments.addAll(List.of("--noproxy", "*"));
        }
        if (!source.value(CA_FILE).isEmpty()) {
            arguments.addAll(List.of("--cacert", source.value(CA_FILE)));
        }
        if (!source.value(HEADER_FILE).isEmpty()) {
            if (!loopback && uri.getScheme().equals("http")) {
                throw HEADER_FILE.refusal("Its secret would cross the network unencrypted; use an https URL.");
            }
            arguments.addAll(List.of("--header", "@" + source.value(HEADER_FILE)));
        }
        arguments.addAll(List.of(
                "--data",
                "timeout=" + (SECONDS - 3) + "s",
                "--data-urlencode",
                "query=" + query,
                "--url",
                uri.toString().replaceFirst("/+$", "") + "/api/v1/query"));
        return new Call(arguments, Map.of(), List.of(), Duration.ofSeconds(SECONDS + 5)).titled("curl " + uri);
    }
}
