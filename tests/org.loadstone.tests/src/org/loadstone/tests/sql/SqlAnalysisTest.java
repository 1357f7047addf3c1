package org.loadstone.tests.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.YearMonth;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.loadstone.model.design.DataType;
import org.loadstone.sql.analysis.SqlAnalyzer;
import org.loadstone.sql.analysis.SqlFacts;
import org.loadstone.sql.text.Placeholders;
import org.loadstone.sql.text.TextForms;

class SqlAnalysisTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            with t as (select * from t), u as (select t.* from t) select * from u, v | READ t, READ v
            with recursive r as (select 1 union all select * from r join e on true) select * from r | READ e
            select * from a union select * from (with b as (select 1) select * from b) q, b | READ a, READ b
            select (select 1 from a) from s."B" where x in (select 1 from c) order by (select 1 from d) | READ a, READ s.B, READ c, READ d
            select count(*) filter (where exists (select 1 from a)) over (order by (select 1 from b)) from c | READ a, READ b, READ c
            select * from range(3), lateral (select * from a) l -- from b | READ a
            insert into a select * from b; update c set x = 1 from d | READ b, INSERT a, READ d, MODIFY c
            delete from a; delete from b where x; truncate c, d | CLEAR a, MODIFY b, CLEAR c, CLEAR d
            merge into a using b on a.x = b.x when matched then update set y = 1 | READ b, INSERT a
            with gone as (delete from a returning *) insert into b select * from gone | MODIFY a, INSERT a, INSERT b
            drop table if exists w; create temp table w as select * from a; insert into b select * from w | READ a, INSERT b
            create table a as select * from b; create table if not exists c (x int) | READ b, CLEAR a, INSERT a, CREATE c
            select * into a from b | CLEAR a, INSERT a, READ b
            insert into a values (';'); set search_path = x; analyze a | INSERT a
            """)
    void findsTheTables(String sql, String expected) {
        SqlFacts facts = SqlAnalyzer.analyze(sql);
        assertThat(facts.unparsed()).isNull();
        assertThat(facts.uses().stream()
                        .map(use -> use.access() + " "
                                + (use.table().schema() == null
                                        ? ""
                                        : use.table().schema() + ".")
                                + use.table().name())
                        .distinct())
                .containsExactlyInAnyOrder(expected.split(", "));
    }

    @Test
    void emptyLinesDoNotEndAStatement() {
        assertThat(SqlAnalyzer.analyze("select *\n\n\n\nfrom a\n\n\njoin b on true")
                        .uses())
                .hasSize(2);
    }

    @Test
    void admitsWhatItCannotSee() {
        assertThat(List.of(
                        "call refresh()",
                        "do $$ begin delete from t; end $$",
                        "select * from a where ?? !! b c d",
                        "select " + "(".repeat(5000)))
                .allSatisfy(
                        sql -> assertThat(SqlAnalyzer.analyze(sql).unparsed()).isNotNull());
    }

    @Test
    void findsTransactionControlOutsideStringsOnly() {
        assertThat(SqlAnalyzer.analyze("insert into a values (1); /* x */ COMMIT")
                        .transactionControl())
                .isEqualTo("commit");
        assertThat(SqlAnalyzer.analyze("insert into a values ('; commit'); do $x$ begin; commit; end $x$")
                        .transactionControl())
                .isNull();
    }

    @Test
    void aValueIsNeverPutWhereItWouldBeCode() {
        Placeholders.Value value = new Placeholders.Value(DataType.TEXT, "x");
        assertThat(Placeholders.fill("select 1 -- ${a}", name -> value)).isEqualTo("select 1 -- ${a}");
        assertThatThrownBy(() -> Placeholders.fill("select \"${a}\"", name -> value))
                .hasMessageContaining("would become SQL");
        assertThatThrownBy(() -> Placeholders.fill("do $$ ${a} $$", name -> value))
                .hasMessageContaining("would become SQL");
    }

    @Property(tries = 500, seed = "21")
    void theDateFormAcceptsExactlyTheRealDates(@ForAll Random random) {
        int year = random.nextBoolean() ? 100 * (1 + random.nextInt(99)) : 1 + random.nextInt(9999);
        int month = random.nextBoolean() ? 2 : random.nextInt(14);
        int day = random.nextBoolean() ? 28 + random.nextInt(5) : random.nextInt(33);
        boolean real = month >= 1 && month <= 12 && YearMonth.of(year, month).isValidDay(day);
        assertThat(TextForms.accepts(
                        DataType.parse("date"), String.format(Locale.ROOT, "%04d-%02d-%02d", year, month, day)))
                .isEqualTo(real);
    }
}
