package org.loadstone.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.loadstone.tests.support.Engine;
import org.loadstone.tests.support.Folders;
import org.loadstone.tests.support.OnEachEngine;
import org.loadstone.tests.support.Site;

class ValuesTest {
    private static final String COLUMNS =
            "column id int key column b boolean column s smallint column l bigint column d decimal(38,10) column f double column v varchar"
                    + " column day date column t time column ts timestamp column tz timestamptz column u uuid column j json column bin binary";
    private static final String ROWS = """
            insert into t values
            (1, true, -32768, 9223372036854775807, 9999999999999999999999999999.0000000001, 0.1, '007', '1500-01-01', '23:59:59.999999',
              '2024-03-10 02:30:00', '2024-11-03 06:30:00.5+00', '00000000-0000-0000-0000-0000000000ff', '{"b": 1,  "a": "\\n"}', cast('\\x00' as bytea)),
            (2, false, 0, -9007199254740993, 0, 1e300, '', '9999-12-31', '00:00', '0001-01-01', '1890-01-01 00:00:00+00', null, '[]', cast('' as bytea)),
            (3, null, null, null, null, cast('NaN' as double precision), null, null, null, 'infinity', null, null, null, null),
            (4, null, null, null, null, null, '\\N' || chr(9) || '\\.' || chr(13) || chr(8) || '"é😀 ', null, null, null, null, null, null, null)""";
    private static final String EXPECTED = """
            id,b,s,l,d,f,v,day,t,ts,tz,u,j,bin
            1,true,-32768,9223372036854775807,9999999999999999999999999999.0000000001,0.1,007,1500-01-01,23:59:59.999999,\
            2024-03-10 02:30:00,2024-11-03 06:30:00.5+00,00000000-0000-0000-0000-0000000000ff,"{""b"": 1,  ""a"": ""\\n""}",\\x00
            2,false,0,-9007199254740993,0.0000000000,1E+300,"",9999-12-31,00:00:00,0001-01-01 00:00:00,1890-01-01 00:00:00+00,,[],\\x
            3,,,,,NaN,,,,infinity,,,,
            4,,,,,,"\\N\t\\.\r\b""é😀 ",,,,,,,
            """;

    @ParameterizedTest
    @CsvSource({"DUCKDB,DUCKDB", "DUCKDB,POSTGRESQL", "POSTGRESQL,DUCKDB", "POSTGRESQL,POSTGRESQL"})
    void everyTypeArrivesUnchanged(Engine from, Engine to) {
        Site site = new Site(from, to)
                .design(
                        "container c { table src.t { C } table dw.t { C } table dw.m { C }".replace("C", COLUMNS)
                                + " task t { copy src.t into dw.t replace } task m { copy src.t into dw.m merge } } plan p { tasks c.* zone \"Europe/Amsterdam\" }");
        site.ok("deploy");
        site.sql("src", ROWS);
        site.ok("run", "p");
        site.ok("run", "p");
        assertThat(site.ok("sql", "dw", "select * from t order by id")).isEqualTo(EXPECTED);
        assertThat(site.ok("sql", "dw", "select * from m order by id")).isEqualTo(EXPECTED);
    }

    @OnEachEngine
    void anyTextReachesDuckDbUnchangedAloneOrBesideOthers(Engine source) {
        Site site = new Site(source, Engine.DUCKDB).deployed("""
                table src.t { column a varchar column b varchar } table dw.both { column a varchar column b varchar } table dw.one { column a varchar }
                task both { copy src.t into dw.both replace } task one { copy src.t into dw.one replace }""");
        String characters = "\\\\\\NzZbntrvf.\"' ,#\t\n\r\b\f\013\uFEFF" + (source == Engine.DUCKDB ? "\0" : "");
        Random random = new Random(1);
        Supplier<String> text = () -> random.nextInt(9) == 0
                ? "null"
                : random.ints(random.nextInt(5), 0, characters.length())
                        .mapToObj(index -> "chr(" + (int) characters.charAt(index) + ")")
                        .collect(Collectors.joining(", ", "concat(", ", '')"))
                        .replace("(, ", "(");
        site.sql(
                "src",
                Stream.generate(() -> "(" + text.get() + ", " + text.get() + ")")
                        .limit(1500)
                        .collect(Collectors.joining(", ", "insert into t values (chr(65279), ''), ", ", ('', '')")));
        site.ok("run", "p");
        assertThat(site.sql("select md5(a), md5(b) from \"both\""))
                .containsExactlyInAnyOrderElementsOf(site.sql("src", "select md5(a), md5(b) from t"));
        assertThat(site.sql("select md5(a), 1 from one"))
                .containsExactlyInAnyOrderElementsOf(site.sql("src", "select md5(a), 1 from t"));
    }

    @OnEachEngine
    void whatSqlPrintsLoadsBackFromAFile(Engine engine) {
        Site site = new Site(engine)
                .deployed(
                        "table files.t { file \"t.csv\" C } table dw.t { C } task t { copy files.t into dw.t replace }"
                                .replace("C", COLUMNS));
        String text = EXPECTED.replace("infinity", "").replace("\r", "\n");
        site.write("t.csv", text);
        site.ok("run", "p");
        assertThat(site.ok("sql", "dw", "select * from t order by id")).isEqualTo(text);
    }

    private static final String CONVERSIONS = """
            int | 1.6 |
            int | 2.0 | 2
            int | 2147483648 |
            int | -2147483648 | -2147483648
            int | cast(2.5 as double precision) |
            int | cast('NaN' as double precision) |
            bigint | cast(9.3e18 as double precision) |
            bigint | cast(1e15 as double precision) | 1000000000000000
            smallint | 32768 |
            int | cast('1.6' as varchar) |
            int | cast('1e3' as varchar) |
            int | cast(' +007.0 ' as varchar) | 7
            int | cast('2147483648' as varchar) |
            bigint | cast('-9223372036854775808' as varchar) | -9223372036854775808
            int | true | 1
            int | null | ~
            date | null | ~
            decimal(4,2) | 1.005 |
            decimal(4,2) | 100 |
            decimal(4,2) | -99.990 | -99.99
            decimal(4,2) | cast(0.1 as double precision) + cast(0.2 as double precision) | 0.30
            decimal(4,2) | cast(1 as double precision) / 3 |
            decimal(4,2) | cast('1.005' as varchar) |
            decimal(4,2) | cast('5e-02' as varchar) | 0.05
            decimal(38,2) | 9223372036854775807 | 9223372036854775807.00
            double | 9007199254740993 |
            double | cast('9007199254740993' as varchar) |
            decimal(9,2) | cast('1e-12' as varchar) |
            decimal(18,2) | cast(1234567890123.456 as double precision) |
            timestamptz | cast('2024-01-31T10:00+01:00' as varchar) | 2024-01-31 09:00:00+00
            double | cast(0.1 as real) | 0.1
            varchar(3) | 'abcd' |
            varchar(3) | 'abc ' |
            varchar(3) | 'é😀c' | é😀c
            varchar(3) | 1234 |
            date | cast('2023-02-29' as varchar) |
            date | cast('01/02/2024' as varchar) |
            date | cast('2024/2/1' as varchar) | 2024-02-01
            date | timestamp '2024-01-01 10:00:00' |
            date | timestamp '2024-01-01 00:00:00' | 2024-01-01
            timestamp | cast('2024-01-01T10:00:00+02:00' as varchar) |
            timestamp | cast('2024-01-01T10:00' as varchar) | 2024-01-01 10:00:00
            timestamptz | cast('2024-01-01T10:00:00+02:00' as varchar) | 2024-01-01 08:00:00+00
            boolean | 2 |
            boolean | cast('Yes' as varchar) | true
            uuid | cast('nope' as varchar) |
            """;

    /** Each line gives a type, a value, and what it becomes: nothing if it must be refused, or ~ for NULL. */
    @ParameterizedTest
    @CsvSource({
        "dw,DUCKDB,DUCKDB",
        "dw,DUCKDB,POSTGRESQL",
        "src,DUCKDB,POSTGRESQL",
        "src,POSTGRESQL,DUCKDB",
        "src,POSTGRESQL,POSTGRESQL"
    })
    void aValueIsLoadedExactlyOrRefusedByName(String location, Engine from, Engine to) {
        List<String[]> cases =
                CONVERSIONS.lines().map(line -> line.split("\\s*\\|\\s*", -1)).toList();
        StringBuilder body = new StringBuilder();
        for (int i = 0; i < cases.size(); i++) {
            body.append(
                    ("table dw.t# { column id int key column val %s } task t# { query %s \"select 42 as id, %s as val\" into dw.t# append }\n")
                            .replace("#", Integer.toString(i))
                            .formatted(cases.get(i)[0], location, cases.get(i)[1]));
        }
        Site site = new Site(from, to).deployed(body.toString());
        Map<String, String> messages = Site.byTask(site.json("run", "p"), "message");
        List<String> values = site.sql(IntStream.range(0, cases.size())
                        .mapToObj(i -> "select " + i + " as i, (select count(*) from t" + i + ")")
                        .collect(Collectors.joining(" union all "))
                + " order by 1");
        SoftAssertions.assertSoftly(softly -> IntStream.range(0, cases.size()).forEach(i -> {
            String[] line = cases.get(i);
            if (line[2].isEmpty()) {
                softly.assertThat(messages.get("t" + i))
                        .as(String.join(" | ", line))
                        .contains("id = '42'", "the value '", "column val of dw.t" + i);
                softly.assertThat(values.get(i)).isEqualTo(i + ",0");
            } else {
                softly.assertThat(site.sql("select val from t" + i))
                        .as(String.join(" | ", line) + messages.get("t" + i))
                        .containsExactly(line[2].replace("~", ""));
            }
        }));
    }

    @ParameterizedTest
    @CsvSource({"DUCKDB,POSTGRESQL", "POSTGRESQL,DUCKDB", "POSTGRESQL,POSTGRESQL"})
    void aLargeCopyStreamsInASmallHeapAndFailsWholeOnItsLastRow(Engine from, Engine to) {
        Site site = new Site(from, to).deployed("""
                table src.t { column id int key column v varchar } table dw.t { column id int column v varchar(500) }
                task t { copy src.t into dw.t replace }""");
        site.sql("src", "insert into t select i, repeat('x', 500) from generate_series(1, 200000) as s(i)");
        Path log = site.folder().resolve("log");
        assertThat(site.spawn(log, List.of("-Xmx48m"), "run", "p")
                        .onExit()
                        .join()
                        .exitValue())
                .as(Folders.read(log))
                .isZero();
        site.sql("src", "insert into t values (200001, repeat('y', 501))");
        assertThat(site.refused("run", "p")).contains("id = '200001'", "at most 500 characters");
        assertThat(site.sql("select count(*), sum(length(v)) from t")).containsExactly("200000,100000000");
    }
}
