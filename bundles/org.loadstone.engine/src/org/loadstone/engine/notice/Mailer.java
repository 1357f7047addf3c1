package org.loadstone.engine.notice;

import jakarta.activation.DataHandler;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.util.ByteArrayDataSource;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.loadstone.model.MailServer;
import org.loadstone.model.design.Addresses;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Secrets;
import org.loadstone.sql.connect.Passwords;

/** Sends a bulletin as plain text. */
final class Mailer {
    private static final Set<String> THIS_MACHINE = Set.of("localhost", "127.0.0.1", "[::1]");
    private static final int SMTP_PORT = 25;
    private static final int SMTPS_PORT = 465;

    private Mailer() {}

    /** For a thread of its own, whose context class loader it changes. */
    static void send(MailServer server, List<String> recipients, Bulletin bulletin, Path workspace, Duration patience) {
        // Angus Mail finds its own parts through this loader, which under OSGi sees none of them.
        Thread.currentThread().setContextClassLoader(Session.class.getClassLoader());
        URI address = Addresses.mailServer(server.getAddress()).orElseThrow();
        String password =
                Passwords.read("the mail server", server.getPasswordVariable(), server.getPasswordFile(), workspace);
        Session session = Session.getInstance(settings(server, address, patience));
        try (Transport transport = session.getTransport("smtp")) {
            MimeMessage message = new MimeMessage(session);
            message.setFrom(new InternetAddress(server.getSender(), true));
            for (String recipient : recipients) {
                message.addRecipient(Message.RecipientType.TO, new InternetAddress(recipient, true));
            }
            message.setSubject("[Loadstone] " + bulletin.headline(), "UTF-8");
            message.setHeader("Auto-Submitted", "auto-generated");
            message.setDataHandler(new DataHandler(new ByteArrayDataSource(
                    bulletin.text().getBytes(StandardCharsets.UTF_8), "text/plain; charset=UTF-8")));
            message.saveChanges();
            transport.connect(server.getUser(), password);
            transport.sendMessage(message, message.getAllRecipients());
        } catch (MessagingException e) {
            String reason = Objects.requireNonNullElse(e.getMessage(), "the server refused it")
                            .strip()
                    + detail(e);
            throw new LoadstoneException(
                    Secrets.mask(reason, Stream.ofNullable(password).toList()));
        }
    }

    /** The library's own message names only the step that failed, and not why, as for a certificate. */
    private static String detail(MessagingException failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        return root == failure || root.getMessage() == null ? "" : ": " + root.getMessage();
    }

    private static Properties settings(MailServer server, URI address, Duration patience) {
        boolean wrapped = address.getScheme().equals("smtps");
        boolean remote = !THIS_MACHINE.contains(address.getHost());
        Properties settings = new Properties();
        BiConsumer<String, Object> set = (name, value) -> settings.setProperty("mail.smtp." + name, value.toString());
        set.accept("host", address.getHost());
        set.accept("port", address.getPort() >= 0 ? address.getPort() : wrapped ? SMTPS_PORT : SMTP_PORT);
        set.accept("auth", server.getUser() != null);
        set.accept("ssl.enable", wrapped);
        set.accept("ssl.checkserveridentity", true);
        set.accept("starttls.enable", !wrapped && remote);
        // A password never crosses a network in the clear.
        set.accept("starttls.required", !wrapped && remote && server.getUser() != null);
        set.accept("sendpartial", true);
        set.accept("connectiontimeout", patience.toMillis());
        set.accept("timeout", patience.toMillis());
        // Otherwise the message's id would be made from the machine's user and a look-up of its name.
        settings.setProperty("mail.from", server.getSender());
        return settings;
    }
}
