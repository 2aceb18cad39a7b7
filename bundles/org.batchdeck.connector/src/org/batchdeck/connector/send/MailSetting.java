package org.batchdeck.connector.send;

import java.time.ZonedDateTime;
import java.util.List;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;

/** How a cluster's mail is sent. None of these is a secret. */
public enum MailSetting implements Setting {
    SERVER("Server", ValueForm.LINE, "The SMTP server's name. Empty is localhost."),
    PORT("Port", ValueForm.COUNT, "Empty is 587 for starttls, 465 for tls, and 25 for none."),
    SECURITY("Security", ValueForm.CHOICE, "Empty is starttls, or none on loopback.", "starttls", "tls", "none"),
    FROM("From", ValueForm.LINE, "The sender's address. Empty is the sending account's."),
    USER("User", ValueForm.LINE, "The login. Its password is in the home's secrets/mail-SERVER."),
    CERTIFICATES("Certificates", ValueForm.PATH, "A PEM file of the authorities to trust, in place of Java's.");

    private static final int LAST_PORT = 65_535;
    private final Description description;

    MailSetting(String label, ValueForm form, String help, String... choices) {
        description = new Description("Mail Server", label, form, help, List.of(choices));
    }

    @Override
    public Description description() {
        return description;
    }

    @Override
    public String normal(String typed, ZonedDateTime now) {
        String value = Setting.super.normal(typed.strip(), now);
        if (value.isEmpty()) {
            return value;
        }
        if (this == SERVER && !value.matches("[A-Za-z0-9][\\w.-]{0,252}|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:]*")) {
            throw refusal(Words.quote(value) + " is not a host's name or address; the port has its own setting.");
        }
        if (this == PORT && Integer.parseInt(value) > LAST_PORT) {
            throw refusal("It is at most " + LAST_PORT + ".");
        }
        return this == FROM ? Mail.address(value) : value;
    }
}
