package org.loadstone.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.loadstone.tests.support.Engine;
import org.loadstone.tests.support.OnEachEngine;
import org.loadstone.tests.support.Site;

class FilesTest {
    private static Site loading(Engine engine, String file, String load) {
        return new Site(engine)
                .deployed("table files.t { " + file + " column id int column unit_name varchar(5) }"
                        + " table dw.t { column id int column unit_name varchar(5) } task load { copy files.t into dw.t "
                        + load + " }");
    }

    @OnEachEngine
    void filesAsPeopleSaveThemGiveTheSameRows(Engine engine) {
        Site site = loading(engine, "file \"t.csv\"", "replace");
        for (String text : List.of(
                "id,unit_name\n1,é\n2,\n",
                "id, unit_name\n1, é\n2, \n",
                "\uFEFFid,unit_name\r\n1,é\r\n2,",
                "ID ; Unit Name\n1;é\n;\n\n2;\n",
                "Sales report\n\nid,unit_name\n1,é\n2,\n,\n",
                "\n\nother\tunit_name\tid\nx\té\t1\ny\t\t 2 \n",
                "\"id\", \"unit_name\"\n1, \"é\"\n2, \n",
                "Sales;;\r\nMade;today;\r\nBy;me;\r\nid;unit_name;other\r\n1;é;\r\n2;;\r\n",
                "sep=;\nid;unit_name\n\"1\";\"é\"\n2.0;\n")) {
            site.write("t.csv", text);
            site.ok("run", "p");
            assertThat(site.sql("select * from t order by id")).as(text).containsExactly("1,é", "2,");
        }
    }

    @Test
    void noRowIsLostToWhatStandsInOrAboveTheHeader() {
        Site site = loading(Engine.DUCKDB, "file \"in/*.csv\"", "replace");
        List<String> expected = new ArrayList<>();
        for (String end : List.of("\n", "\r\n", "\r")) {
            for (String above :
                    List.of("", "\n", "T\r\n", "\"a\nb\",,$,,$", "\uFEFF\"a\r\nb\"$\"c\nd\"$", "\"Q1\" é$")) {
                for (String other : List.of("x", "\"x\ny\"", "\"x\r\ny\"", "\"x\" y", "\"x,\"\"y\"\"\"")) {
                    int id = 1000 + expected.size();
                    site.write(
                            "in/" + id + ".csv",
                            (above + other + ",id,unit_name$," + id + ",a$," + id + ",b$").replace("$", end));
                    expected.addAll(List.of(id + ",a", id + ",b"));
                }
            }
        }
        site.ok("run", "p");
        assertThat(site.sql("select * from t")).isEqualTo(expected);
    }

    @Test
    void skippedLinesNeedNotBeCsv() {
        Site site = loading(Engine.DUCKDB, "file \"t.csv\" skip 1", "append");
        site.write("t.csv", "\"Sales\nid,unit_name\n1,a\n");
        site.ok("run", "p");
        assertThat(site.sql("select * from t")).containsExactly("1,a");
    }

    @Test
    void aFaultNamesItsLineAndItsRemedy() {
        Site site = loading(Engine.DUCKDB, "file \"t.csv\"", "append");
        Map.of(
                        "id,unit_name,\"x\n1,a,b\n2,a,\"b\"\n", "t.csv:1: the header has a quote that is not closed",
                        "\"T\nU\"\r\nid,unit_name,\"x\ny\"\r\n1,a,\r\nz,b,\r\n", "t.csv:6: the value 'z'",
                        "id,unit_name,\"x\ny\"\r\n1,a\r\n",
                                "t.csv:3: the line is not valid CSV. The header has 3 fields",
                        "id,unit_name\n1,a,b\n", "'1,a,b' has more. Put a value in quotes",
                        "id,unit_name\n1,a\n  \n", "t.csv:3: the line is not valid CSV. It has nothing but spaces",
                        "id,unit_name\r\n1,\"a\"\n", "one kind of line end",
                        "id;unit_name\n1,200;a\n", "thousands separators")
                .forEach((text, expected) -> {
                    site.write("t.csv", text);
                    assertThat(site.refused("run", "p")).as(text).contains(expected);
                });
    }

    @OnEachEngine
    void aBadFileIsNamedWithItsLineAndChangesNothing(Engine engine) {
        Site site = loading(engine, "file \"t.csv\"", "replace");
        site.write("t.csv", "id,unit_name\n1,a\n");
        site.ok("run", "p");
        Map.of(
                        "id,unit_name\n1,\"a\nb\"\n\n1.6,c\n",
                        "t.csv:5: the value '1.6' does not fit column id",
                        "id,unit_name\n1,toolong\n",
                        "t.csv:2: the value 'toolong' does not fit column unit_name",
                        "id,unit_name\n1,\"a\nb\"\n\n2\n",
                        "t.csv:5: the line is not valid CSV",
                        "id,unit_name\n1,a,b\n2,c,d\n",
                        "t.csv:2: the line is not valid CSV",
                        "id,unit_name\n1,\"a\n2,b\n",
                        "t.csv:2",
                        "id,unitnam\n1,a\n",
                        "Did you mean 'unitnam'?",
                        "id,ID,unit_name\n1,2,a\n",
                        "two columns named 'id'",
                        "id,unit_name\r\n1,a\n2,b\r\n",
                        "line ends",
                        "id,unit_name\n",
                        "allow empty",
                        "",
                        "allow empty")
                .forEach((text, expected) -> {
                    site.write("t.csv", text);
                    assertThat(site.refused("run", "p")).as(text).contains(expected);
                });
        site.write("t.csv", ("id,unit_name\n" + "1,a\n".repeat(9000) + "2,é\n").getBytes(StandardCharsets.ISO_8859_1));
        assertThat(site.refused("run", "p")).contains("t.csv is not UTF-8", "encoding");
        assertThat(site.folder().resolve("t.csv").toFile().delete()).isTrue();
        assertThat(site.refused("run", "p")).contains("t.csv", "does not exist");
        assertThat(site.sql("select * from t")).containsExactly("1,a");
    }

    @OnEachEngine
    void allowEmptyLetsAFileEmptyItsTable(Engine engine) {
        Site site = loading(engine, "file \"t.csv\"", "replace allow empty");
        site.sql("insert into t values (1, 'a')");
        site.write("t.csv", "id,unit_name\n");
        site.ok("run", "p");
        assertThat(site.sql("select * from t")).isEmpty();
    }

    @OnEachEngine
    void appendLoadsEachFileOnce(Engine engine) {
        Site site = loading(engine, "file \"in/*.csv\"", "append");
        assertThat(site.refused("run", "p")).contains("No file", "in/*.csv");
        site.write("in/a.csv", "id,unit_name\n1,a\n");
        site.write("in/b.csv", "unit_name,id\nb,x\n");
        site.refused("run", "p");
        site.write("in/b.csv", "unit_name,id\nb,2\n");
        site.ok("run", "p");
        site.write("in/a copy.csv", "id,unit_name\n1,a\n");
        site.write("in/b.csv", "id,unit_name\n3,c\n");
        assertThat(Site.byTask(site.json("run", "p"), "message").get("load")).contains("same contents as in/a.csv");
        site.ok("run", "p");
        assertThat(site.sql("select id from t order by id")).containsExactly("1", "2", "3");
        site.write("in/b.csv", "id,unit_name\n3,c\n4,d\n");
        assertThat(site.refused("run", "p")).contains("has grown");
    }

    @OnEachEngine
    void aTableThatIsBuiltAnewTakesItsFilesAgain(Engine engine) {
        Site site =
                loading(engine, "file \"t.csv\"", "append } task base { query dw \"select 0 as id\" into dw.t replace");
        site.write("t.csv", "id,unit_name\n1,a\n");
        site.ok("run", "p");
        site.ok("run", "p");
        assertThat(site.sql("select id from t order by id")).containsExactly("0", "1");
        site.sql("drop table t");
        site.ok("deploy");
        site.ok("run", "task:c/load");
        assertThat(site.sql("select id from t")).containsExactly("1");
    }

    @OnEachEngine
    void optionsSettleWhatIsAmbiguous(Engine engine) {
        String body = """
                table files.t { file "t.csv" %s column day date column price decimal(6,2) column name varchar }
                table dw.t { column day date column price decimal(6,2) column name varchar }
                task load { query files "select * from t where price > 0" into dw.t replace }""";
        Site site = new Site(engine).deployed(body.formatted("encoding \"windows-1252\""));
        site.write("t.csv", "day;price;name\n01/02/2024;1,50;€\n".getBytes(Charset.forName("windows-1252")));
        assertThat(site.refused("run", "p")).contains("t.csv:2", "'01/02/2024'", "date format");
        assertThat(site.refused("sql", "files", "select * from t")).contains("t.csv:2", "'01/02/2024'");
        site.planned(body.formatted("encoding \"windows-1252\" date format \"%d/%m/%Y\" decimal comma"))
                .ok("run", "p");
        assertThat(site.sql("select * from t")).containsExactly("2024-02-01,1.50,€");
        assertThat(site.sql("files", "select name from t")).containsExactly("€");
    }

    @OnEachEngine
    void manyFilesGiveWhatEachGivesAloneWhateverTheirForms(Engine engine) {
        Site site = new Site(engine).deployed("""
                table files.t { file "in/*.csv" column id int column price decimal(6,2) }
                table dw.copied { column id int column price decimal(6,2) } table dw.queried { column id int column price decimal(6,2) }
                task copied { copy files.t into dw.copied replace }
                task queried { query files "select * from t" into dw.queried replace }""");
        List<String> forms = List.of(
                "id,price\n#,1.5\n",
                "id,price\r\n#,1.5\r\n",
                "\uFEFFid,price\n#,1.5",
                "ID,Price\r#,1.5\r",
                "price,id\n1.5,#\n",
                "id;price\n#;1,5\n",
                "id;price\n#;1.5\n",
                "Title\nid,price\n#,1.5\n",
                "id,price\n",
                "");
        Random random = new Random(1);
        List<String> expected = new ArrayList<>();
        for (int id = 100; id < 160; id++) {
            String form = forms.get(random.nextInt(id % 4 == 0 ? forms.size() : 4));
            site.write("in/" + id + ".csv", form.replace("#", Integer.toString(id)));
            if (form.contains("#")) {
                expected.add(id + ",1.50");
            }
        }
        site.ok("run", "p");
        assertThat(site.sql("select * from copied")).isEqualTo(expected);
        assertThat(site.sql("select * from queried order by id")).isEqualTo(expected);
        site.write("in/130.csv", "id,price\n130,1.5\n130,x\n");
        assertThat(Site.byTask(site.json("run", "p"), "message").values())
                .hasSize(2)
                .allMatch(message -> message.contains("130.csv:3"));
    }

    @Test
    void parquetFilesKeepTheirOwnTypesWhenReadTogether() {
        Site site = new Site().deployed("""
                table files.t { file "*.parquet" column seen timestamp } table dw.t { column seen timestamp }
                task t { copy files.t into dw.t replace }""");
        List<String> types = List.of("timestamp_ms", "timestamp_ms", "timestamp", "timestamp_ns");
        IntStream.range(0, types.size())
                .forEach(i -> site.sql("copy (select " + types.get(i) + " '2024-01-01 00:00:00.123456' as seen) to '"
                        + site.folder().resolve(i + ".parquet") + "'"));
        site.ok("run", "p");
        assertThat(site.sql("select microsecond(seen) from t")).containsExactly("123000", "123000", "123456", "123456");
    }

    @Test
    void aPointThatMayGroupThousandsIsNotTakenForADecimalPoint() {
        String body = """
                table files.t { file "t.csv" column units %s column price %s }
                table dw.t { column units int column price decimal(6,2) } task t { copy files.t into dw.t replace }""";
        Site site = new Site().deployed(body.formatted("int", "decimal(6,2)"));
        for (String row : List.of("2.000;7", "7;1.250")) {
            site.write("t.csv", "units;price\n1000.000;0.250\n" + row);
            assertThat(site.refused("run", "p")).contains("t.csv:3", "may group thousands", "three decimals");
        }
        site.planned(body.formatted("int", "decimal(6,3)")).ok("run", "p");
        assertThat(site.sql("select * from t")).containsExactly("1000,0.25", "7,1.25");
    }

    @Test
    void aDeepGlobTakesEveryLevelButNoHiddenFolder() {
        Site site = loading(Engine.DUCKDB, "file \"in/**/*.csv\"", "replace");
        List.of("in/a.csv", "in/x/y/b.csv", "in/x/.copies/b.csv")
                .forEach(name -> site.write(name, "id,unit_name\n1,a\n"));
        site.ok("run", "p");
        assertThat(site.sql("select count(*) from t")).containsExactly("2");
    }

    @OnEachEngine
    void twoTasksMayAppendFromOneFileAndARenamedTaskDoesNotStartOver(Engine engine) {
        String body = """
                table files.j { file "j.csv" column n int } table dw.j { column n int }
                task debit { query files "select n from j" into dw.j append }
                task %s { query files "select -n as n from j" into dw.j append }""";
        Site site = new Site(engine).deployed(body.formatted("credit"));
        site.write("j.csv", "n\n5\n");
        site.ok("run", "p");
        site.planned(body.formatted("renamed")).ok("run", "p");
        assertThat(site.sql("select n from j order by n")).containsExactly("-5", "5");
    }

    @OnEachEngine
    void aRepeatedKeyIsNamedWithBothItsLines(Engine engine) {
        Site site = new Site(engine)
                .deployed(
                        "table files.t { file \"t.csv\" column id int } table dw.t { column id int key } task t { copy files.t into dw.t replace }");
        site.write("t.csv", "id\n7\n8\n07\n");
        assertThat(site.refused("run", "p")).contains("t.csv:4", "line 2", "id = '7'");
    }
}
