package org.loadstone.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.loadstone.tests.support.Engine;
import org.loadstone.tests.support.OnEachEngine;
import org.loadstone.tests.support.Site;

/** The rows that each operator gives, on each engine. */
class OperatorsTest {
    private static final String TABLES = """
            table dw.sale { column id int key column shop int column day date column amount decimal(8,2) column note varchar }
            table dw.shop { column id int key column name varchar column region varchar }
            table dw.price { column shop int column since date column rate int }
            table dw.shop_d {
              unknown member
              column sk bigint surrogate column shop int key column city varchar history
              column valid_from date valid from column valid_to date valid to
            }
            mapping doubled {
              input numbers { column id int column amount decimal(8,2) }
              expression twice from numbers { amount = "amount * 2" }
              output result from twice
            }
            """;
    private static final String ROWS = """
            insert into sale values (1, 1, '2024-01-10', 10, 'a'), (2, 1, '2024-04-10', 20, null), (3, 2, '2024-04-11', 5, 'a'), (4, 9, null, null, 'b');
            insert into shop values (1, 'Harbour', 'West'), (2, 'Hill', 'West'), (3, 'Quay', null);
            insert into price values (1, '2024-01-01', 7), (1, '2024-03-01', 8), (2, '2024-01-01', 9);
            insert into shop_d values (10, 1, 'Old', '1900-01-01', '2024-04-10'), (11, 1, 'New', '2024-04-10', null), (12, 2, 'Same', '1900-01-01', null)""";
    private static final String SOURCES = "source sale from dw.sale source shop from dw.shop ";

    /** Each case gives its columns, its rows, and operators that end in {@code x}. */
    private static final String CASES = """
            id name | 1,Harbour 2,Harbour 3,Hill | join j from sale, shop on "shop = shop.id" expression x from j { id = "sale.id" }
            id name | 1,Harbour 2,Harbour 3,Hill 4, | left join j from sale, shop on "sale.shop = shop.id" expression x from j { id = "sale.id" }
            note name | ,Harbour ,Quay a,Harbour a,Hill b, | full join x from sale, shop on "sale.shop = shop.id"
            name rate | Harbour,7 Harbour,8 | source p from dw.price join x from sale, shop, p on "sale.shop = shop.id and p.shop = shop.id and sale.id = 1"
            name rate | Harbour, Harbour,8 Hill, , | source p from dw.price left join x from sale, shop, p on "sale.shop = shop.id", "p.shop = sale.shop and rate = 8 and day > since"
            id | 2 | filter x from sale where "amount > 10 -- not the small ones"
            id amount year | 1,11.00,2024 | filter f from sale where "sale.id = 1" expression x from f { amount = "amount + 1" year = "extract(year from day)" }
            shop total n | 1,30.00,2 | aggregate x from sale by shop having "total > 5 and count(*) > 0" { total = "sum(amount)" n = "count(*)" }
            n | 4 | aggregate x from sale { n = "count(*)" }
            id shop_name | 1,Harbour 2,Harbour 3,Hill 4,none | lookup x from sale in dw.shop on "sale.shop = shop.id" { shop_name = "name" default "'none'" }
            id region | 1,West 2,West 3,West 4, | lookup x from sale in dw.shop on "shop.id = shop"
            id rate | 1,8 2,8 3,9 4, | lookup x from sale in dw.price on "sale.shop = price.shop" first by "since desc" { rate = "rate" }
            id rate | 1,7 2,8 3,9 4,0 | lookup x from sale in dw.price on "sale.shop = price.shop and since <= day" first by "since desc" { rate = "rate" default "0" }
            id rate | 3,9 | filter f from sale where "shop = 2" lookup x from f in dw.price on "f.shop = price.shop" { rate = "rate" }
            id sk | 1,11 2,11 3,12 4,-1 | lookup x from sale in dw.shop_d on "sale.shop = shop_d.shop" { sk = "sk" }
            id sk city | 1,10,Old 2,11,New 3,12,Same 4,-1, | lookup x from sale in dw.shop_d on "sale.shop = shop_d.shop" as of "day"
            k | 1 2 3 9 | aggregate a from sale by shop expression b from a { k = "shop" } aggregate l from b by k expression c from shop { k = "id" } aggregate r from c by k union x from l, r
            a b | 1,x 1,x 2,y | constant l { a = "1" b = "'x'" } constant m { b = "'x'" a = "1" } constant r { b = "'y'" a = "2" } union all x from l, m, r
            id | 2 | filter l from sale where "shop = 1" filter r from sale where "day > '2024-02-01'" intersect x from l, r
            id | 1 | filter l from sale where "shop = 1" filter r from sale where "day > '2024-02-01'" except x from l, r
            id | 1 2 | split s from sale { big where "amount >= 10" small where "amount < 6" rest otherwise } constant x from s.big { z = "0" }
            id | 4 | split s from sale { big where "amount >= 10" small where "amount < 6" rest otherwise } constant x from s.rest { z = "0" }
            region | West West ~ | deduplicate x from shop
            v | 1 | constant l { v = "1" } constant r { v = "1" } union all u from l, r deduplicate x from u
            shop id | 1,2 2,3 9,4 | deduplicate x from sale by shop latest "day"
            id | 1 2 | sort x from sale by "amount desc" limit 2
            shop q1 q2 | 1,10.00,20.00 2,,5.00 9,, | pivot x from sale by shop on "extract(quarter from day)" value "sum(amount)" { q1 = "1" q2 = "2" }
            id what text | 1,name,Harbour 1,region,West 3,name,Quay | filter f from shop where "id <> 2" unpivot x from f columns name, region into what value text
            id n | 1,102 2,101 3,100 | sequence x from shop as n start 100 by "id desc"
            id amount | 1,20.00 2,40.00 3,10.00 4, | submapping x from sale using doubled
            id | 1 2 3 | filter x from sale where "exists (select 1 from shop s where s.id = sale.shop)"
            """;

    @OnEachEngine
    void eachOperatorGivesTheRightRows(Engine engine) {
        List<String[]> cases = CASES.lines().map(line -> line.split(" \\| ")).toList();
        StringBuilder body = new StringBuilder(TABLES);
        for (int i = 0; i < cases.size(); i++) {
            String columns = Stream.of(cases.get(i)[0].split(" "))
                    .map(name -> "column " + name + " varchar")
                    .collect(Collectors.joining(" "));
            body.append("table dw.t# { %s } task t# { mapping { %s %s\n target dw.t# from x append } }\n"
                    .formatted(columns, SOURCES, cases.get(i)[2])
                    .replace("#", Integer.toString(i)));
        }
        Site site = new Site(engine).deployed(body.toString());
        site.sql(ROWS);
        site.ok("run", "p");
        SoftAssertions.assertSoftly(softly -> IntStream.range(0, cases.size())
                .forEach(i -> softly.assertThat(site.sql("select * from t" + i))
                        .as(cases.get(i)[2])
                        .containsExactlyInAnyOrder(
                                cases.get(i)[1].replace("~", "").split(" ", -1))));
    }

    @OnEachEngine
    void aLookupWithSeveralMatchesFailsAndNamesTheValue(Engine engine) {
        for (String condition : List.of("sale.shop = price.shop", "sale.shop = price.shop and since <= day")) {
            Site site = new Site(engine).deployed(TABLES + """
                    table dw.t { column id int }
                    task t { mapping { source sale from dw.sale lookup x from sale in dw.price on "%s" { rate = "rate" } target dw.t from x append } }""".formatted(condition));
            site.sql(ROWS);
            assertThat(site.refused("run", "p"))
                    .contains("Lookup 'x' finds more than one row of dw.price for shop = 1", "first by")
                    .doesNotContain("[loadstone]");
        }
    }

    @OnEachEngine
    void severalTargetsSeeTheSameRowsAndCommitTogether(Engine engine) {
        Site site = new Site(engine).deployed(TABLES + """
                table dw.head { column n bigint key column luck double }
                table dw.line { column n bigint references dw.head column luck double column note varchar(1) }
                task t { mapping {
                  source sale from dw.sale
                  sequence numbered from sale as n by "id"
                  expression lucky from numbered { luck = "random()" }
                  target dw.line from lucky append rejects into dw.bad limit 0
                  target dw.head from lucky append
                } }""");
        site.sql(ROWS);
        site.ok("run", "p");
        site.sql("update sale set note = 'long' where id = 4");
        site.refused("run", "p");
        site.sql("delete from sale where id = 4");
        site.ok("run", "p");
        assertThat(site.sql("select count(*), max(n) from head join line using (n, luck)"))
                .containsExactly("7,7");
    }

    @ParameterizedTest
    @CsvSource({"POSTGRESQL,DUCKDB", "DUCKDB,POSTGRESQL"})
    void otherLocationsSendOnlyTheColumnsAndRowsThatAreNeeded(Engine from, Engine to) {
        Site site = new Site(from, to).deployed("""
                parameter least int = "2"
                table src.sale { column id int column shop int column secret varchar column note varchar }
                table files.shop { file "shop.csv" column id int column name varchar column broken int }
                table dw.t { column id int column name varchar(3) }
                task t { mapping {
                  source sale from src.sale
                  source shop from files.shop
                  join j from sale, shop on "sale.shop = shop.id"
                  filter f from j where "sale.id >= ${least} and upper(note) = 'A' and name <> 'No'"
                  target dw.t from f replace { id = "sale.id" }
                } }""");
        site.sql(
                "src",
                "insert into sale values (1, 1, 's', 'a'), (2, 1, 's', 'a'), (3, 1, 's', 'b'), (4, 2, 's', 'a')");
        site.write("shop.csv", "id,name,broken\n1,Yes,x\n2,No,x\n");
        String sql = Site.byTask(site.json("run", "p"), "sql").get("t");
        assertThat(site.sql("select * from t")).containsExactly("2,Yes");
        assertThat(sql)
                .contains("as q where (\"id\" >= cast('2' as integer))", "as q where (\"name\" <> 'No')")
                .doesNotContain("secret");
        site.write("shop.csv", "id,name,broken\n1,Long,x\n");
        assertThat(site.refused("run", "p")).contains("'Long' does not fit column name of dw.t");
        site.write("shop.csv", "id,name,broken\nq,Yes,x\n");
        assertThat(site.refused("run", "p")).contains("shop.csv:2", "'q'");
        site.write("shop.csv", "id,name,broken\n");
        assertThat(site.refused("run", "p")).contains("allow empty");
    }

    @OnEachEngine
    void aMappingThatOnlyAppendsAFileLoadsItOnce(Engine engine) {
        Site site = new Site(engine).deployed("""
                table files.t { file "t.csv" column id int } table dw.t { column id int }
                task t { mapping { source s from files.t target dw.t from s append } }""");
        site.write("t.csv", "id\n1\n");
        site.ok("run", "p");
        site.ok("run", "p");
        assertThat(site.sql("select * from t")).containsExactly("1");
    }

    @OnEachEngine
    void aPreviewShowsAnOperatorsRowsAndChangesNothing(Engine engine) {
        Site site = new Site(engine).deployed(TABLES + """
                table dw.t { column n bigint }
                task t { mapping { source sale from dw.sale sequence s from sale as n by "id" target dw.t from s append } }""");
        site.sql(ROWS);
        assertThat(site.ok("preview", "task:t", "s", "--rows", "1").lines())
                .containsExactly("id,shop,day,amount,note,n", "1,1,2024-01-10,10.00,a,1");
        assertThat(site.ok("show", "task:t", "--sql"))
                .contains("create temp table loadstone_s", "row_number() over (order by id nulls last)");
        site.ok("run", "p");
        assertThat(site.sql("select min(n) from t")).containsExactly("1");
    }
}
