package org.loadstone.tests.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.junit.jupiter.api.Test;
import org.loadstone.engine.data.RunSql;
import org.loadstone.model.design.Secrets;
import org.loadstone.tests.support.Engine;
import org.loadstone.tests.support.Folders;
import org.loadstone.tests.support.PostgresServer;
import org.loadstone.tests.support.Site;
import org.loadstone.tests.support.Storage;
import org.loadstone.workspace.SharedAddress;
import org.loadstone.workspace.Workspace;

/** Plants a canary, and looks for it in all that Loadstone prints and writes. */
class SecretsTest {
    private static final String CANARY = "Canary-7f3a";

    private final Site site = new Site(Storage.EMBEDDED);
    private final StringBuilder printed = new StringBuilder();

    @Test
    void everySpellingOfAPasswordIsRefusedWithoutBeingRepeated() {
        for (String address : """
                jdbc:postgresql://etl:X@db/dw
                jdbc:postgresql://etl:a/X@db/dw
                jdbc:postgresql://db/dw?user=etl&password=X
                jdbc:postgresql://db/dw?PassWord=X
                jdbc:postgresql://db/dw?password=True-X
                jdbc:postgresql://db/dw?sslpassword=X
                postgresql://etl:X@db/dw
                jdbc:mysql://(host=db,user=etl,password=X)/dw
                jdbc:mysql://address=(host=db)(password1=X)/dw
                jdbc:mariadb://db/dw?keyStorePassword=X
                jdbc:oracle:thin:etl/X@db:1521/dw
                jdbc:oracle:thin:etl/X@//db:1521/dw
                jdbc:sqlserver://db:1433;user=etl;password={X};
                jdbc:sqlserver://db; pwd = X
                jdbc:sqlserver://db;AADSecurePrincipalSecret=X
                jdbc:db2://db:50000/dw:password=X;user=etl;
                jdbc:teradata://db/PASSWORD=X,USER=etl
                jdbc:trino://db:8443/dw?accessToken=X
                jdbc:trino://db:8443/dw?extraCredentials=key:X
                jdbc:duckdb:md:dw?motherduck_token=X
                jdbc:duckdb:dw.duckdb;s3_secret_access_key=X
                """.replace("X", CANARY).lines().toList()) {
            assertThat(refusedImport("configuration other { connect dw \"" + address + "\" }"))
                    .as(address)
                    .contains("bad.lode:1:1", "password env NAME");
        }
        Map.of(
                        "configuration o { connect dw \"jdbc:postgresql://db/dw\" password \"X\" }",
                        "password env NAME",
                        "configuration o { connect dw \"jdbc:postgresql://db/dw\" password X }",
                        "password env NAME",
                        "configuration o { connect \"jdbc:postgresql://u:X@db/dw\" }",
                        "Unexpected string",
                        "configuration o { mail \"smtp://u:X@mail\" from \"a@example.org\" }",
                        "password env NAME",
                        "configuration o { notify n { webhook \"https://example.org/?token=X\" } }",
                        "webhook env NAME",
                        "configuration o { notify n { webhook \"https://hooks.slack.com/services/X\" } }",
                        "webhook env NAME",
                        "configuration o { openlineage \"https://u:X@example.org\" }",
                        "token env NAME",
                        "configuration o { openlineage \"https://X@example.org\" }",
                        "token env NAME",
                        "configuration o {\n// connect dw \"jdbc:postgresql://db/dw?password=X\"\n}",
                        "texts or comments",
                        "container c { task t { program \"psql\", \"postgresql://u:X@db/dw\" } }",
                        "texts or comments")
                .forEach((text, remedy) -> assertThat(refusedImport(text.replace("X", CANARY)))
                        .as(text)
                        .contains(remedy));
        assertNoCanary();
    }

    private String refusedImport(String text) {
        Path file = Folders.scratch().resolve("bad.lode");
        assertThatCode(() -> Files.writeString(file, text)).doesNotThrowAnyException();
        return call(1, "import", file);
    }

    @Test
    void addressesWithoutAPasswordPass() {
        assertThat("""
                jdbc:postgresql://db:5432/dw?user=ann@example.org&sslkey=/keys/ann.pk8&sslpasswordcallback=a.B
                jdbc:postgresql://[::1]:5432/dw?password=
                jdbc:mysql://db/dw?allowPublicKeyRetrieval=true&passwordCharacterEncoding=UTF-8
                jdbc:oracle:thin:@//db:1521/dw
                jdbc:oracle:thin:/@wallet
                jdbc:sqlserver://db:1433;user=ann@example.org;integratedSecurity=true
                jdbc:duckdb:C:/data/ann@work/dw.duckdb
                data/token=5
                """.lines()).noneMatch(Secrets::isInAddress);
        assertThat(Secrets.isInText("psql postgresql://etl:$PASSWORD@db/dw; jdbc:x://db?password=${p}&a=b"))
                .isFalse();
    }

    @Test
    void aPasswordInUseIsWrittenNowhere() throws IOException {
        String login = PostgresServer.shared().newLogin("guarded", CANARY);
        String url = Engine.POSTGRESQL.newDatabase("dw");
        site.ok("import", site.write("open.lode", "configuration open { connect dw \"" + url + "\" }"));
        site.ok("--config", "open", "sql", "dw", "grant all on schema public to " + login);
        Path password = Files.writeString(Folders.scratch().resolve("password"), "\uFEFF" + CANARY + "\r\n");
        String connect = "connect dw \"" + url.replace("?user=etl", "") + "\" user \"" + login + "\"";
        site.ok("import", site.write("guarded.lode", """
                configuration dev { %1$s password file "%2$s" }
                configuration bare { %1$s }
                configuration unset { %1$s password env LOADSTONE_NO_SUCH_VARIABLE }
                container c {
                  table dw.t { column id int }
                  task load { query dw "select 1 as id" into dw.t replace }
                  task tattles { after load parameter url varchar = "" program "sh", "-c", "cat \\"$0\\"; exit 3", "%2$s", "${url}" }
                }
                plan p { tasks c.* }
                """.formatted(connect, password)));

        call(0, "deploy", "--dry-run", "--script", site.folder().resolve("script.sql"));
        call(0, "deploy");
        assertThat(call(1, "run", "p", "-p", "url=jdbc:postgresql://db/dw?password=" + CANARY))
                .contains("Take the password out");
        assertThat(call(1, "run", "p")).contains("exit code 3", "****");
        assertThat(call(0, "runs", "show", 1)).contains("****");
        call(0, "export", site.folder().resolve("export"));
        call(0, "backup", site.folder().resolve("all.backup"));
        call(0, "catalog", "publish");
        for (String format : List.of("html", "json", "openlineage")) {
            call(0, "catalog", "export", "--format", format, site.folder().resolve(format));
        }
        call(0, "patch", "create", "all");
        call(0, "patch", "add", "all", "plan:p", "--deep");
        call(0, "patch", "close", "all");
        call(0, "patch", "export", "all", "-o", site.folder());
        call(
                0,
                "patch",
                "diff",
                site.folder().resolve("all1.xml"),
                "--html",
                site.folder().resolve("report.html"));
        assertThat(call(1, "--config", "bare", "ping", "dw")).contains("password env NAME", "workbench alone");
        assertThat(call(1, "--config", "unset", "ping", "dw")).contains("which is not set", "workbench alone");
        Files.writeString(password, CANARY + "-wrong");
        assertThat(call(1, "ping", "dw")).contains("authentication failed");
        assertThat(call(1, "init", "--repository", url + "&password=" + CANARY)).contains("--password-env");
        assertNoCanary();
    }

    @Test
    void aKeyringIsAskedOnlyWhenNeededAndAgainAfterARefusal() {
        String login = PostgresServer.shared().newLogin("guarded", CANARY);
        String url = PostgresServer.shared().url("postgres");
        site.ok(
                "import",
                site.write(
                        "guarded.lode",
                        "configuration dev { connect src \"" + url + "\" connect dw \""
                                + url.replace("user=etl", "user=" + login) + "\" }"));
        List<String> refusals = new ArrayList<>();
        try (Workspace workspace = Workspace.open(site.folder())) {
            workspace.useKeyring((who, refusal, monitor) -> {
                refusals.add(String.valueOf(refusal));
                return Optional.of(refusal == null ? "mistyped" : CANARY);
            });
            RunSql sql = new RunSql(workspace);

            sql.query(null, "src", "select 1", new NullProgressMonitor());
            assertThat(refusals).isEmpty();
            assertThat(sql.query(null, "dw", "select session_user", new NullProgressMonitor())
                            .rows())
                    .containsExactly(List.of(login));
        }
        assertThat(refusals).hasSize(2).last().asString().contains("authentication failed");
        assertNoCanary();
    }

    @Test
    void aSharedRepositorysPasswordCanComeFromTheKeyring() {
        Site owner = new Site(Storage.SHARED);
        String login = PostgresServer.shared().newLogin("guarded", CANARY);
        owner.ok("users", "set", login, "viewer");
        Iterator<String> answers = List.of("mistyped", CANARY).iterator();
        Path folder = site.folder().resolve("joined");

        try (Workspace shared = Workspace.open(owner.folder());
                Workspace joined = Workspace.join(
                        folder,
                        new SharedAddress(
                                Storage.url().replaceFirst("\\?.*", ""),
                                shared.sharedAddress().orElseThrow().schema(),
                                login,
                                null,
                                null),
                        (who, refusal, monitor) -> Optional.of(answers.next()))) {
            assertThat(joined.access().label()).isEqualTo(login + " (viewer)");
        }

        assertThatThrownBy(() -> Workspace.open(folder)).hasMessageContaining("variable or file");
        assertNoCanary();
    }

    private String call(int exit, Object... arguments) {
        Site.Outcome outcome = site.call(
                Stream.concat(Stream.of(arguments), Stream.of("--debug")).toArray());
        assertThat(outcome.exit()).as(outcome.toString()).isEqualTo(exit);
        printed.append(outcome);
        return outcome.toString();
    }

    private void assertNoCanary() {
        assertThat(printed).doesNotContain(CANARY);
        try (Stream<Path> files = Files.walk(site.folder())) {
            assertThat(files.filter(Files::isRegularFile))
                    .anyMatch(file -> file.endsWith("repository.db"))
                    .allSatisfy(file -> assertThat(file)
                            .content(StandardCharsets.ISO_8859_1)
                            .doesNotContain(CANARY));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
