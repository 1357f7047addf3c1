package org.loadstone.tests.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.loadstone.lang.Lode;
import org.loadstone.lang.ParsedText;
import org.loadstone.lang.assist.Assist;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.patch.ApplyPatch;
import org.loadstone.patch.compare.Resolutions;
import org.loadstone.patch.file.PatchEntry;
import org.loadstone.patch.file.PatchFile;
import org.loadstone.patch.file.PatchReader;
import org.loadstone.patch.file.PatchWriter;
import org.loadstone.plan.Planner;
import org.loadstone.plan.Schedule;
import org.loadstone.plan.Validator;
import org.loadstone.plan.lineage.Lineage;
import org.loadstone.sample.Sample;
import org.loadstone.sql.text.Placeholders;
import org.loadstone.sql.text.PlainText;
import org.loadstone.sql.text.SqlToken;
import org.loadstone.tests.schedule.ExpressionsTest;
import org.loadstone.tests.support.Engine;
import org.loadstone.tests.support.Folders;
import org.loadstone.tests.support.OnEachEngine;
import org.loadstone.tests.support.Site;
import org.loadstone.workspace.ImportDesign;
import org.loadstone.workspace.Workspace;

/** Each of our parsers gives a result or a clear error, whatever it is fed. */
class FuzzTest {
    private static final String MORE = """
            plan q { tasks retail.* preceding tasks retail.load_dates schedule "0 2 L * 1-5" zone "Asia/Tokyo" starts "2024-01-01" ends "2030-01-01" depends on closing, q
              prune 2 hours deadline 1 hour parameter n int = query dw "select 1" instance a { parameter n int = "#{1 + 2}" } }
            configuration live { production connect dw "jdbc:postgresql://db/dw" user "etl" password env PW schema mart as mart_prod
              options table dw.stg_sales { unlogged } }
            container more extends retail {
              action tidy { full sql "delete from stg_sales" sql "select ${run_id}" for duckdb }
              heuristic lazy { skip unchanged }
              sequence dw.numbers { start 10 }
              table dw.v { column n int view "select 1 as n" }
              task t { after load_sales on failure when "1 < 2" retries 2 backoff 1 seconds timeout 2 hours before actions tidy heuristic lazy
                sql dw "create temp table w as select * from stg_sales; update store_d set name = '${plan_time}' from w" assert some empty "select 1" }
            }""";

    private static Workspace sample() {
        Workspace workspace = Sample.open(Folders.scratch());
        Path more = workspace.folder().resolve("more.lode");
        assertThatCode(() -> Files.writeString(more, MORE)).doesNotThrowAnyException();
        new ImportDesign(workspace).run(List.of(more), false);
        return workspace;
    }

    @Test
    void designsAreReadPrintedCompletedValidatedAndTraced() {
        try (Workspace workspace = sample()) {
            Design design = workspace.design();
            List<Document> documents = design.documents().stream()
                    .sorted(Comparator.comparing(Document::ref))
                    .toList();
            new Mutations(documents.stream()
                            .map(document -> Lode.print(document.object()))
                            .toList())
                    .feed(400, (index, text) -> {
                        ObjectRef ref = documents.get(index).ref();
                        ParsedText parsed = Lode.parse(text);
                        new Assist(design, ref.container(), parsed.text())
                                .complete(Math.floorMod(
                                        text.hashCode(), parsed.text().length() + 1));
                        if (!parsed.errors().isEmpty()
                                || Lode.objects(parsed.file()).size() != 1
                                || Kind.of(Lode.objects(parsed.file()).get(0)) != ref.kind()) {
                            return false;
                        }
                        String printed = Lode.format(text);
                        assertThat(Lode.format(printed)).isEqualTo(printed);
                        // Saving moves a comment after the object into it.
                        String saved = Lode.print(Lode.read(printed));
                        assertThat(Lode.print(Lode.read(saved))).isEqualTo(saved);
                        if (Lode.parse(printed).file().getComments().isEmpty()) {
                            assertThat(saved).isEqualTo(printed);
                        }
                        Design changed = design.with(
                                List.of(Document.unsaved(ref.container(), Lode.read(printed))), List.of(ref));
                        Planner planner = workspace.planner(changed);
                        new Validator(planner).all();
                        Lineage.of(planner);
                        return true;
                    });
        }
    }

    @Test
    void patchesAreRefusedOrPreviewed() {
        Site source = new Site()
                .planned(
                        "table dw.t { column id int key column n varchar(9) } task t { query dw \"select 1 as id\" into dw.t merge }");
        source.ok("rename", "table:c/dw.t", "u");
        source.ok("patch", "create", "all");
        source.ok("patch", "add", "all", "--since", "2000-01-01", "--deleted");
        source.ok("patch", "close", "all");
        String xml = Folders.read(Path.of(
                source.ok("patch", "export", "all", "-o", source.folder()).strip()));
        PatchFile clean = PatchReader.parse(xml);
        new Mutations(List.of(xml)).feed(1000, (index, text) -> {
            assertThat(PatchReader.parse(text)).isEqualTo(clean);
            return true;
        });
        // A checksum stops no one who writes it anew.
        try (Workspace target = Workspace.open(
                new Site().planned("table dw.t { column id int key }").folder())) {
            new Mutations(clean.entries().stream()
                            .map(entry -> Objects.toString(entry.text(), "none"))
                            .toList())
                    .feed(200, (index, text) -> {
                        List<PatchEntry> entries = new ArrayList<>(clean.entries());
                        PatchEntry old = entries.get(index);
                        entries.set(
                                index,
                                new PatchEntry(
                                        old.ref(),
                                        old.deletion(),
                                        old.ownership(),
                                        old.from(),
                                        old.formerly(),
                                        old.nameReused(),
                                        old.parts(),
                                        old.lineage(),
                                        text));
                        PatchFile forged = new PatchFile(
                                clean.name(),
                                1,
                                clean.closedBy(),
                                clean.closedAt(),
                                clean.description(),
                                clean.includes(),
                                entries);
                        return new ApplyPatch(target)
                                        .preview(
                                                PatchReader.parse(PatchWriter.text(forged)),
                                                Resolutions.NONE,
                                                UnaryOperator.identity())
                                        .heldUp()
                                        .stream()
                                        .noneMatch(
                                                outcome -> outcome.entry().ref().equals(old.ref()));
                    });
        }
    }

    /** Each mutant travels by the commands that users give, from one workspace to another that has the original. */
    @Test
    void designsThatAreImportedArePatchedAppliedAndReverted() {
        try (Workspace from = sample();
                Workspace to = sample()) {
            List<Document> documents = from.design().documents().stream()
                    .filter(document -> document.ref().kind() != Kind.CONFIGURATION)
                    .sorted(Comparator.comparing(Document::ref))
                    .toList();
            List<String> texts = documents.stream().map(Lode::printAsFile).toList();
            Site site = new Site();
            AtomicInteger patches = new AtomicInteger();
            new Mutations(texts).feed(12, (index, text) -> {
                if (!succeeds(site, from, "import", site.write("mutant.lode", text))) {
                    return false;
                }
                String name = "p" + patches.incrementAndGet() + "_";
                Path file = site.folder().resolve(name + "1.xml");
                boolean applied = succeeds(site, from, "patch", "create", name)
                        && succeeds(
                                site,
                                from,
                                "patch",
                                "add",
                                name,
                                documents.get(index).ref())
                        && succeeds(site, from, "patch", "close", name)
                        && succeeds(site, from, "patch", "export", name, "-o", site.folder())
                        && succeeds(
                                site,
                                to,
                                "patch",
                                "diff",
                                file,
                                "--html",
                                site.folder().resolve("diff.html"))
                        && succeeds(site, to, "patch", "apply", file, "--overwrite");
                if (applied) {
                    succeeds(site, to, "deploy", "--dry-run");
                    succeeds(site, to, "patch", "revert", name);
                }
                succeeds(site, from, "import", site.write("original.lode", texts.get(index)));
                return applied;
            });
        }
    }

    private static boolean succeeds(Site site, Workspace workspace, Object... arguments) {
        Site.Outcome outcome = site.callIn(
                workspace.folder(),
                Stream.concat(Stream.of(arguments), Stream.of("--debug")).toArray());
        if (outcome.err().contains("itself failed")) {
            throw new LoadstoneException(outcome.err().lines().limit(8).collect(Collectors.joining("\n")));
        }
        return outcome.exit() == 0;
    }

    @Test
    void wellFormedExpressionsAreWorkedOutOrRefused() {
        Formulas formulas = new Formulas(new Random(Feeding.SEED));
        Feeding.feed(10_000, () -> {
            String text = formulas.next();
            return new Feeding.Meal(text, () -> ExpressionsTest.value(text, "2024-03-09T00:00") != null);
        });
    }

    @OnEachEngine
    void valuesReachTheDatabaseAsTheyAre(Engine engine) throws SQLException {
        try (Connection connection =
                DriverManager.getConnection(engine == Engine.DUCKDB ? "jdbc:duckdb:" : engine.newDatabase("dw"))) {
            new Mutations(List.of("it's a \\' \"b\" -- ${a} $$ /* {fn x} ? \n';")).feed(500, (index, value) -> {
                if (value.contains("\0") || !StandardCharsets.UTF_8.newEncoder().canEncode(value)) {
                    return false;
                }
                String sql = Placeholders.fill(
                        "select ${a}, '${a}', '<${a}${a}>'", name -> new Placeholders.Value(DataType.TEXT, value));
                try (Statement statement = connection.createStatement();
                        ResultSet row = statement.executeQuery(sql)) {
                    row.next();
                    assertThat(List.of(row.getString(1), row.getString(2), row.getString(3)))
                            .containsExactly(value, value, "<" + value + value + ">");
                    return true;
                } catch (SQLException e) {
                    throw new AssertionError(e);
                }
            });
        }
    }

    @Test
    void expressionsAreWorkedOutOrRefused() {
        new Mutations(
                        List.of(
                                "#{DateUtil.format(DateUtil.addDays(Job.planTime, -1), \"yyyy-MM-dd'T'HH\")}",
                                "a#{DateUtil.addMonths(DateUtil.parseDate('31.01.2024', 'dd.MM.yyyy'), 7 div 2)}b#{Env.get('x')}",
                                "#{DateUtil.getDay(Job.startTime) mod 2 eq 1 and not empty Job.name ? 1.5 * 2 : 'even' + 3}",
                                "#{StringUtil.split(Job.getParam('x'), ',')[1] + StringUtil.leftPad('7', 3, '0') + StringUtil.repeat('ab', 9)}",
                                "#{StringUtil.substring(Job.getYesterday('yyyyMMdd'), 0, 6) lt Job.getNodeStatus('a') || DateUtil.getTime(DateUtil.now()) / 1000 > 0}"))
                .feed(10_000, (index, text) -> ExpressionsTest.value(text, "2024-03-09T00:00") != null);
    }

    /** Wherever a placeholder stands, an awkward value gives the same statements and words as a plain one. */
    @Test
    void valuesNeverBecomeSql() {
        new Mutations(List.of(
                        "select ${a}, 'x${a}y', E'\\'${a}', \"n\" from t -- ${a}\nwhere b = ${a} /* ${a} /* */ */; select $q$ $ $q$, $1",
                        "insert into t values (-${a}, 'it''s ${a}', '${a}${a}'\n'${a}', U&'${a}', x'${a}')"))
                .feed(20_000, (index, sql) -> {
                    Function<String, List<String>> outline = value ->
                            SqlToken.of(Placeholders.fill(sql, name -> new Placeholders.Value(DataType.TEXT, value)))
                                    .stream()
                                    .map(token -> token.type() == SqlToken.Type.STRING ? "text" : token.text())
                                    .toList();
                    assertThat(outline.apply("'\\'; drop table t --\n*/ $q$ \" ${a} \\"))
                            .isEqualTo(outline.apply("plain"));
                    PlainText.fill(sql, name -> "$1\\");
                    return true;
                });
    }

    @Test
    void schedulesGiveSlotsOrAreRefused() {
        new Mutations(List.of("0 2 * * *", "*/15 1-5,22 1,15,L JAN-JUN MON-FRI", "59 23 29 2 0", "5 */6 2-30/7 * 7"))
                .feed(
                        600,
                        (index, cron) -> new Schedule(cron, ZoneId.of("Europe/Oslo"), null, null)
                                        .next(Instant.parse("2024-01-01T00:00:00Z"), 2)
                                        .size()
                                == 2);
    }

    @Test
    void aRangeUpToTheLastDayAndADeleteOfNothingAreErrors() {
        Site site = new Site()
                .design("container c { task t { sql dw \"delete\" } } plan p { tasks c.t schedule \"0 2 15-L * *\" }");
        assertThat(site.refused("validate")).contains("it names no table", "cannot end a range");
        assertThat(site.call("lineage").err()).doesNotContain("itself failed");
    }

    @Test
    void aFormulaWithAStrayQuoteIsTraced() {
        Site site = new Site().planned("""
            table dw.a { column id int } table dw.b { column id int column n int } table dw.c { column m int }
            task t { mapping { source a from dw.a lookup l from a in dw.b on "a.id = b.id" { m = "n`" } target dw.c from l append } }""");
        assertThat(site.ok("lineage", "dw.c.m")).contains("dw.b.n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(",
                "{",
                "container c { ",
                "\"",
                "`",
                "'",
                "/*",
                "${",
                "#{",
                "a.",
                "-",
                "1",
                "\\",
                "// x\n",
                "/* x */",
                "<a>"
            })
    void longRepetitionsEndWithoutACrash(String piece) {
        String text = piece.repeat(50_000);
        Site site = new Site();
        String quoted = "\"\"\"" + text.replace("\"", "'") + " \"\"\"";
        for (String design : List.of(
                text,
                "container c { parameter x varchar = " + quoted + " task t { sql dw " + quoted
                        + " } table dw.t { column a int default " + quoted + " } }")) {
            Site.Outcome outcome = site.call("import", site.write("long.lode", design));
            assertThat(outcome.err()).doesNotContain("itself failed").hasSizeLessThan(20_000);
        }
        assertThat(site.refused("patch", "diff", site.write("long.xml", text))).contains("long.xml");
    }
}
