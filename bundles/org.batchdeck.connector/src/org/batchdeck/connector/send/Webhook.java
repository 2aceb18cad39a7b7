package org.batchdeck.connector.send;

import java.net.URI;
import java.net.URISyntaxException;
import org.batchdeck.connector.Fault;

/** An address to call: an HTTP or HTTPS URL, or {@code secret:NAME} for one that holds a token and stays in a file. */
public record Webhook(String address) {
    private static final String SECRET = "secret:";
    private static final int LAST_PORT = 65_535;

    /** @throws Fault as bad input, which does not repeat the address */
    public Webhook {
        address = address.strip();
        if (!address.matches(SECRET + Secrets.NAME)) {
            parse(address);
        }
    }

    /** For a log or a table: without the path, where services put their tokens. */
    @Override
    public String toString() {
        if (address.startsWith(SECRET)) {
            return address;
        }
        URI url = parse(address);
        return url.getScheme() + "://" + url.getRawAuthority();
    }

    URI url(Secrets secrets) {
        return parse(
                address.startsWith(SECRET)
                        ? secrets.read(address.substring(SECRET.length())).strip()
                        : address);
    }

    private static URI parse(String text) {
        Fault wrong =
                Fault.badInput("A webhook is an http or https URL with no user or password in it, or secret:NAME.");
        try {
            URI url = new URI(text);
            if (!text.matches("(?i)https?://.*")
                    || url.getHost() == null
                    || url.getRawUserInfo() != null
                    || url.getPort() > LAST_PORT) {
                throw wrong;
            }
            return url;
        } catch (URISyntaxException e) {
            throw wrong;
        }
    }
}
