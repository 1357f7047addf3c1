package org.loadstone.model.design;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EObject;
import org.loadstone.model.Binding;
import org.loadstone.model.Configuration;
import org.loadstone.model.DesignObject;
import org.loadstone.model.MailServer;
import org.loadstone.model.Notice;

/** Finds passwords where they must not be written. No message of it quotes one. */
public final class Secrets {
    /** What to write in place of a password in a connection's address. */
    public static final String REMEDY = "Take it out, and add 'password env NAME' or 'password file \"path\"'.";

    /** As {@code sslpassword}, {@code keyStoreSecret}, {@code motherduck_token} and {@code OAuthPvtKey} end. */
    private static final String SETTING = "[\\w.%-]{0,60}?"
            + "(?:password\\d?|passwd|pwd|passphrase|passcode|secret|token|credentials?"
            + "|(?:api|access|secret|private|pvt|account|encryption|master)[_.-]?key(?:_?base64)?)"
            + "|pass|sig";

    private static final Pattern IN_ADDRESS =
            Pattern.compile("(?i)[?&;:(,/\\s](?:" + SETTING + ")\\s*=(?![&;]|$|(?:true|false)(?:[&;,)\\s]|$))"
                    // A login before the host; an @ after the first = belongs to a setting, such as the user's name.
                    + "|//[^/?;:\\[]*:(?:[^@=]*|[^@/?;]*)@"
                    + "|^https?://[^/?#@]+@"
                    + "|^jdbc:oracle:\\w+:[^/@]+/[^@]+@");
    private static final Pattern IN_TEXT =
            Pattern.compile("(?i)\\b(?:jdbc:|postgres(?:ql)?://|mysql://|mariadb://)[^\\s\"']{1,2000}");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{\\w+}|\\$[A-Z_][A-Z0-9_]*\\b");

    /** The services whose webhooks have their token in the path. */
    private static final Pattern SECRET_HOOK = Pattern.compile(
            "(?i)//(?:hooks\\.slack\\.com|discord(?:app)?\\.com/api/webhooks|[\\w.-]+\\.webhook\\.office\\.com)/");

    private static final String MASK = "****";

    private Secrets() {}

    /** Whether a URL holds a password or a token, in any of the ways that drivers take one. */
    public static boolean isInAddress(String address) {
        return address.contains(":") && IN_ADDRESS.matcher(address.strip()).find();
    }

    /** Whether a database's URL with a password stands anywhere in a text. A placeholder for one does not count. */
    public static boolean isInText(String text) {
        return text.indexOf(':') >= 0
                && IN_TEXT.matcher(text)
                        .results()
                        .anyMatch(url -> isInAddress(
                                PLACEHOLDER.matcher(url.group()).replaceAll("").replace(":@", "@")));
    }

    /** Why an object must not be saved, if it holds a password. */
    public static Optional<String> whyUnsavable(DesignObject object) {
        if (object instanceof Configuration configuration) {
            if (Stream.concat(
                            configuration.getBindings().stream().map(Binding::getAddress),
                            Stream.ofNullable(configuration.getMailServer()).map(MailServer::getAddress))
                    .anyMatch(Secrets::isInAddress)) {
                return Optional.of("A URL holds a password, which would stay in the history. " + REMEDY);
            }
            if (configuration.getLineageEndpoint() != null && isInAddress(configuration.getLineageEndpoint())) {
                return Optional.of(
                        "The OpenLineage URL holds a password or a token, which would stay in the history. Take it out, and add 'token env NAME'.");
            }
            if (configuration.getNotices().stream()
                    .map(Notice::getWebhook)
                    .filter(Objects::nonNull)
                    .anyMatch(
                            url -> isInAddress(url) || SECRET_HOOK.matcher(url).find())) {
                return Optional.of("A webhook's URL holds a password or a token, which would stay in the history."
                        + " Put the URL in an environment variable, and write 'webhook env NAME'.");
            }
        }
        return hasInAnyText(object)
                ? Optional.of("A URL in one of its texts or comments holds a password, which would stay in the history."
                        + " Take it out; a program can read it from an environment variable or a file.")
                : Optional.empty();
    }

    private static boolean hasInAnyText(EObject object) {
        for (EAttribute attribute : object.eClass().getEAllAttributes()) {
            Object value = object.eGet(attribute);
            if (value instanceof String text ? isInText(text) : value instanceof List<?> texts && hasInAny(texts)) {
                return true;
            }
        }
        return object.eContents().stream().anyMatch(Secrets::hasInAnyText);
    }

    private static boolean hasInAny(List<?> values) {
        return values.stream().anyMatch(value -> value instanceof String text && isInText(text));
    }

    /** The text with each of the secrets blotted out, also as a URL would spell it. */
    public static String mask(String text, Collection<String> secrets) {
        String masked = text;
        for (String secret : secrets.stream()
                .filter(any -> !any.isBlank())
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList()) {
            String encoded = URLEncoder.encode(secret, StandardCharsets.UTF_8);
            masked = masked.replace(secret, MASK).replace(encoded, MASK).replace(encoded.replace("+", "%20"), MASK);
        }
        return masked;
    }
}
