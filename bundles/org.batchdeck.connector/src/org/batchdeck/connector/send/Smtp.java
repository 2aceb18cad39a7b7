package org.batchdeck.connector.send;

import jakarta.activation.DataHandler;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import jakarta.mail.util.ByteArrayDataSource;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.Date;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.setting.Settings;

/** Hands mail to one server. */
record Smtp(Settings<MailSetting> settings, Secrets secrets, Duration limit) {
    private static final MailLoader LOADER = new MailLoader();
    private static final String PLAIN = "none";
    private static final String CHARSET = "UTF-8";

    void send(Mail mail) {
        String user = settings.text(MailSetting.USER).orElse(null);
        if (user != null && security().equals(PLAIN) && !isLoopback()) {
            throw Fault.badInput("A password is sent only with TLS, or to loopback.");
        }
        String password = user == null ? null : password();
        LOADER.run(() -> {
            String place = host() + ":" + port();
            try {
                Session session = Session.getInstance(properties());
                MimeMessage message = message(session, mail);
                Transport transport = session.getTransport("smtp");
                try {
                    transport.connect(host(), port(), user, password);
                    transport.sendMessage(message, message.getAllRecipients());
                } finally {
                    leave(transport);
                }
            } catch (AuthenticationFailedException e) {
                throw Fault.badInput("The mail server " + place + " refused the login of " + user + ".");
            } catch (MessagingException e) {
                throw Fault.failed("Mail was not sent through " + place, Post.rootOf(e));
            }
        });
    }

    /**
     * Editing the team's document must send it nowhere else. So its file is named after the server, and after a port on which
     * any user could listen, and the authorities that vouch for the server are the sender's own.
     */
    private String password() {
        settings.text(MailSetting.CERTIFICATES).map(Path::of).ifPresent(secrets::requireOwn);
        return secrets.read("mail-" + host() + (Set.of(25, 465, 587).contains(port()) ? "" : "@" + port()));
    }

    private static void leave(Transport transport) {
        try {
            transport.close();
        } catch (MessagingException e) {
            // The server has the message by now, or has refused it.
        }
    }

    private String host() {
        return settings.text(MailSetting.SERVER).orElse("localhost");
    }

    private boolean isLoopback() {
        return host().matches("(?i)localhost|127(\\.\\d{1,3}){3}|0*::1");
    }

    private String security() {
        return settings.text(MailSetting.SECURITY).orElse(isLoopback() ? PLAIN : "starttls");
    }

    private int port() {
        return settings.number(MailSetting.PORT).map(Long::intValue).orElseGet(() -> switch (security()) {
            case PLAIN -> 25;
            case "tls" -> 465;
            default -> 587;
        });
    }

    private Properties properties() {
        Properties all = new Properties();
        for (String wait : List.of("connectiontimeout", "timeout", "writetimeout")) {
            all.put("mail.smtp." + wait, Long.toString(limit.toMillis()));
        }
        String starts = Boolean.toString(security().equals("starttls"));
        all.put("mail.smtp.starttls.enable", starts);
        all.put("mail.smtp.starttls.required", starts);
        all.put("mail.smtp.ssl.enable", Boolean.toString(security().equals("tls")));
        all.put("mail.smtp.ssl.checkserveridentity", "true");
        all.put("mail.smtp.socketFactory.fallback", "false");
        all.put(
                "mail.from",
                settings.text(MailSetting.FROM)
                        .orElseGet(() -> System.getProperty("user.name") + "@" + Home.machine()));
        settings.text(MailSetting.CERTIFICATES)
                .ifPresent(file -> all.put("mail.smtp.ssl.socketFactory", trusting(Path.of(file))));
        return all;
    }

    private static SSLSocketFactory trusting(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (Certificate one : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                store.setCertificateEntry("authority-" + store.size(), one);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context.getSocketFactory();
        } catch (IOException | GeneralSecurityException e) {
            throw Fault.failed("The certificates in " + file + " cannot be read", e);
        }
    }

    private static MimeMessage message(Session session, Mail mail) throws MessagingException {
        MimeMessage message = new MimeMessage(session);
        message.setFrom();
        for (String address : mail.to()) {
            message.addRecipient(Message.RecipientType.TO, new InternetAddress(address));
        }
        message.setSubject(mail.subject(), CHARSET);
        message.setSentDate(new Date());
        message.setHeader("Auto-Submitted", "auto-generated");
        if (mail.attachments().isEmpty()) {
            message.setText(mail.text(), CHARSET);
        } else {
            MimeBodyPart text = new MimeBodyPart();
            text.setText(mail.text(), CHARSET);
            MimeMultipart parts = new MimeMultipart(text);
            for (Mail.Attachment attachment : mail.attachments()) {
                parts.addBodyPart(part(attachment));
            }
            message.setContent(parts);
        }
        message.saveChanges();
        return message;
    }

    private static MimeBodyPart part(Mail.Attachment attachment) throws MessagingException {
        MimeBodyPart part = new MimeBodyPart();
        part.setDataHandler(new DataHandler(new ByteArrayDataSource(attachment.content(), attachment.type())));
        part.setFileName(attachment.name());
        // Any other encoding would change the line ends of text.
        part.setHeader("Content-Transfer-Encoding", "base64");
        return part;
    }
}
