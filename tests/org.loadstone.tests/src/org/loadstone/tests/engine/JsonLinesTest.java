package org.loadstone.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.loadstone.tests.support.Site;

class JsonLinesTest {
    private static final String READ = "select * from t";

    private static Site reading(String body) {
        return new Site().planned("table files.t { file \"t.jsonl\" " + body + " }");
    }

    private static String json(String text) {
        return text.replace('\'', '"');
    }

    @Test
    void noNumberIsRounded() {
        Site site = reading("column n decimal(38,18) column text varchar column nested json");
        site.write("t.jsonl", json("""
                {'n': 12345678901234567.123456789012345678, 'text': 'a\\':1.00000000000000000001', 'nested': {'x': [0.10000000000000000001, '12345678901234567890', 1e-400]}}
                {'n': 1e-7, 'text': 123456789012345678901234567890, 'nested': 'word'}
                {'n': -0.5, 'text': [1, null], 'nested': null}
                """));
        assertThat(site.sql("files", "select n, replace(text, '\"', '^'), replace(nested, '\"', '^') from t"))
                .containsExactly(
                        "12345678901234567.123456789012345678,a^:1.00000000000000000001,"
                                + "\"{^x^:[0.10000000000000000001,^12345678901234567890^,1e-400]}\"",
                        "0.000000100000000000,123456789012345678901234567890,^word^",
                        "-0.500000000000000000,\"[1,null]\",");
        site.write("t.jsonl", json("{'n': 0.1000000000000000000001}"));
        assertThat(site.refused("sql", "files", READ)).contains("t.jsonl:1", "'0.1000000000000000000001'");
    }

    @Test
    void aNumberInATextColumnKeepsItsSpelling() {
        Site site = reading("column v varchar");
        List<String> numbers = List.of("1.10", "-0.50", "1E3", "0.0000001", "1.5e+30", "7", "1.00000000000000000010");
        site.write("t.jsonl", json("{'a':'2.50','v':" + String.join("}\n{'a':-2.50,'v': ", numbers) + "}"));
        assertThat(site.sql("files", READ)).isEqualTo(numbers);
    }

    @Test
    void keysMatchAsHeadersDoAndMayBeMissingOrExtra() {
        Site site = reading("column id int column unit_name varchar");
        for (String text : List.of(
                "{'id':1,'unit_name':'é'}\n{'id':2}",
                "\uFEFF{'Unit Name':'é','ID':1,'a/b':{}}\r\n\r\n  {'id':'2','unitName':null}\r\n \r\n")) {
            site.write("t.jsonl", json(text));
            assertThat(site.sql("files", READ)).as(text).containsExactly("1,é", "2,");
        }
        site.write("t.jsonl", json("{'id':1}"));
        assertThat(site.sql("files", READ)).containsExactly("1,");
        site.write("t.jsonl", "");
        assertThat(site.sql("files", READ)).isEmpty();
    }

    @Test
    void aFaultIsNamedWithItsLine() {
        Site site = reading("column id int column name varchar");
        Map.of(
                        "{'id':1}\n\n{'id':1.6}", "t.jsonl:3: the value '1.6' does not fit column id",
                        "{'id':1}\n\n{'id':2\n{'id':3}", "t.jsonl:3: the line is not one whole JSON object",
                        "{'id':1}\n{'id':2}{'id':3}", "t.jsonl:2: the line is not one whole JSON object",
                        "[{'id':1}]", "t.jsonl:1: the line is not one whole JSON object",
                        "{'id':1}\n{'id':2,'id':3}",
                                "t.jsonl:2: the value '2' does not fit column id of files.t: the line has more than one key",
                        "{'id':1,'ID':2}", "more than one key",
                        "{'id':{'a':1}}", "t.jsonl:1: the value '{\"a\":1}'",
                        "{'id':1,'title':'a'}", "has no column 'name'")
                .forEach((text, expected) -> {
                    site.write("t.jsonl", json(text));
                    assertThat(site.refused("sql", "files", READ)).as(text).contains(expected);
                });
        site.write("t.jsonl", json("{'id':1,'name':'é'}").getBytes(StandardCharsets.UTF_16));
        assertThat(site.refused("sql", "files", READ)).contains("not UTF-8", "encoding \"utf-16\"");
        site.planned("table files.t { file \"t.jsonl\" encoding \"utf-16\" column id int column name varchar }");
        assertThat(site.sql("files", READ)).containsExactly("1,é");
    }
}
