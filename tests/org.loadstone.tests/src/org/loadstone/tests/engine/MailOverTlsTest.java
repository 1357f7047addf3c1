package org.loadstone.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.loadstone.tests.support.Folders;
import org.loadstone.tests.support.Site;

/** The servers' certificate is for 127.0.0.2, which the product takes for another machine. */
class MailOverTlsTest {
    private static final String NAMED = "127.0.0.2";
    private static final String OTHER = "127.0.0.1";
    private static final String SECRET = "s3cret-word";

    private static SSLContext usual;
    private static SSLContext trusting;

    private final Site site = new Site().planned("task t { sql dw \"select 1\" }");
    private GreenMail mail;

    @BeforeAll
    static void makeACertificate() throws IOException, GeneralSecurityException {
        Path file = Folders.scratch().resolve("server.p12");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", file.toString()));
        command.addAll(List.of(
                ("-genkeypair -keyalg EC -dname CN=mail -ext san=ip:" + NAMED + " -storepass " + SECRET).split(" ")));
        assertThat(new ProcessBuilder(command).start().onExit().join().exitValue())
                .isZero();
        System.setProperty("greenmail.tls.keystore.file", file.toString());
        System.setProperty("greenmail.tls.keystore.password", SECRET);
        KeyStore store = KeyStore.getInstance(file.toFile(), SECRET.toCharArray());
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(store, SECRET.toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        usual = SSLContext.getDefault();
        trusting = SSLContext.getInstance("TLS");
        trusting.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    }

    @AfterEach
    void stop() {
        SSLContext.setDefault(usual);
        mail.stop();
    }

    private int listen(String host, String protocol) {
        mail = new GreenMail(new ServerSetup(0, host, protocol).dynamicPort());
        mail.start();
        mail.setUser("etl@example.com", "etl", SECRET);
        return (protocol.equals("smtps") ? mail.getSmtps() : mail.getSmtp()).getPort();
    }

    private String warningsOfARun(String scheme, String host, int port) {
        String server = "mail \"" + scheme + "://" + host + ":" + port
                + "\" from \"etl@example.com\" user \"etl\" password file \"password\"";
        site.write("password", SECRET);
        String text = site.ok("show", "configuration:dev");
        site.ok(
                "import",
                site.write(
                        "mail.lode",
                        text.substring(0, text.lastIndexOf('}')) + server
                                + " notify ops { mail \"ops@example.com\" } }"));
        Site.Outcome run = site.call("run", "p");
        assertThat(run.exit()).isZero();
        assertThat(run.err()).doesNotContain(SECRET);
        return run.err();
    }

    @ParameterizedTest
    @CsvSource({
        "smtps, 127.0.0.2, true,",
        "smtps, 127.0.0.2, false, unable to find valid certification path",
        "smtps, 127.0.0.1, true, No subject alternative names matching",
        "smtp, 127.0.0.2, true,",
        "smtp, 127.0.0.2, false, unable to find valid certification path",
        "smtp, 127.0.0.3, true, No subject alternative names matching"
    })
    void mailGoesOnlyToATrustedServerOfTheRightName(String scheme, String host, boolean trusted, String refusal)
            throws IOException {
        SSLContext.setDefault(trusted ? trusting : usual);
        try (ServerSocket front = new ServerSocket(0, 1, InetAddress.getByName(host))) {
            int port = listen(scheme.equals("smtps") ? host : OTHER, scheme);
            if (scheme.equals("smtp")) {
                new Thread(() -> offerStartTls(front, port)).start();
            }
            String warnings = warningsOfARun(scheme, host, scheme.equals("smtp") ? front.getLocalPort() : port);
            if (refusal == null) {
                assertThat(warnings).doesNotContain("not delivered");
            } else {
                assertThat(warnings).contains("not delivered", refusal);
            }
            assertThat(mail.getReceivedMessages()).hasSize(refusal == null ? 1 : 0);
        }
    }

    @Test
    void noPasswordGoesToAnotherMachineInTheClear() {
        assertThat(warningsOfARun("smtp", NAMED, listen(NAMED, "smtp")))
                .contains("not delivered", "STARTTLS is required");
        assertThat(mail.getReceivedMessages()).isEmpty();
    }

    /** GreenMail has no STARTTLS, so this takes that step for it and then passes all else on. */
    private static void offerStartTls(ServerSocket front, int port) {
        try (Socket client = front.accept();
                Socket server = new Socket(OTHER, port)) {
            for (String reply : List.of("220 ready", "250-mail\r\n250 STARTTLS")) {
                client.getOutputStream().write((reply + "\r\n").getBytes(StandardCharsets.US_ASCII));
                skipLine(client);
            }
            client.getOutputStream().write("220 go on\r\n".getBytes(StandardCharsets.US_ASCII));
            skipLine(server);
            try (Socket secured = trusting.getSocketFactory().createSocket(client, null, true)) {
                new Thread(() -> pass(server, secured)).start();
                pass(secured, server);
            }
        } catch (IOException ignored) {
            // The test sees that no mail arrived.
        }
    }

    private static void skipLine(Socket socket) throws IOException {
        int next;
        do {
            next = socket.getInputStream().read();
        } while (next >= 0 && next != '\n');
    }

    private static void pass(Socket from, Socket to) {
        try {
            from.getInputStream().transferTo(to.getOutputStream());
        } catch (IOException ignored) {
            // One side has hung up.
        }
    }
}
