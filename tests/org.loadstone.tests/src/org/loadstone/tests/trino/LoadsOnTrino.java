package org.loadstone.tests.trino;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.loadstone.tests.support.Lake;
import org.loadstone.tests.support.Site;

@Timeout(value = 15, unit = TimeUnit.MINUTES)
class LoadsOnTrino {
    @AutoClose
    private final Lake lake = new Lake();

    private final Site site = lake.site();

    @Test
    void valuesOfEveryTypeGoThereAndBackUnchanged() {
        String columns = """
                { column id int  column b boolean  column s smallint  column l bigint  column m decimal(20,9)  column f double
                  column `Free Text` varchar(30)  column d date  column t time  column ts timestamp  column tz timestamptz
                  column u uuid  column y binary }
                """;
        site.deployed("table src.a " + columns + "table dw.a " + columns + "table dw.b " + columns + "table src.back "
                + columns + """
                task there { copy src.a into dw.a replace }
                task within { query dw "select * from a union all select * from a where id = 2" into dw.b append }
                task twins { after within  sql dw "update b set l = 5 where id = 2; delete from b as x where x.id = 3" }
                task back { after twins  copy dw.b into src.back replace }""");
        site.sql("src", """
                insert into a values (1, true, -32768, -9223372036854775808, 0.000000001, 0.1, e'it''s "\\\\N"\\t\\n😀 ; ?', '0001-01-01',
                  '23:59:59.999999', '2024-03-10 02:30:00.123456', '1999-12-31 23:00:00.000001-05', uuid(), unhex('00ff'));
                insert into a (id) values (2), (3);
                insert into a (id, f, "Free Text", y) values (4, '-inf', '', ''), (5, 1e300, null, null)""");
        site.ok("run", "p");
        assertThat(site.sql("src", "from back where id <> 2 order by id"))
                .isEqualTo(site.sql("src", "from a where id not in (2, 3) order by id"));
        assertThat(site.sql("src", "select l from back where id = 2")).containsExactly("5", "5");
    }

    @Test
    void textIsConvertedOrRejectedAsElsewhere() {
        String design = """
                table dw.t { column id int  column m decimal(4,1)  column l bigint  column b boolean  column d date
                  column ts timestamp  column tz timestamptz  column w varchar(3) }
                task t {
                  query dw \"""select * from (values
                    (1, ' 1.50 ', '9223372036854775807', 'Y', '2024/1/2 00:00', '2024-01-02T3:04:05.123456Z', '2024-01-02 03:04+0130', 'abc'),
                    (2, '1e2', '1.0', 'no', '2024-02-29', '2024-01-02', '2024-01-02T03:04:05Z', ''),
                    (3, '1.55', null, null, null, null, null, null),
                    (4, null, '9223372036854775808', null, null, null, null, null),
                    (5, null, null, null, null, '2024-01-02 03:04:05.1234567', null, null),
                    (6, null, null, null, null, null, null, 'abcd')) as v (id, m, l, b, d, ts, tz, w)\"""
                  into dw.t replace rejects into dw.bad limit 9
                }""";
        Site duck = new Site();
        for (Site either : List.of(site, duck)) {
            either.deployed(design).ok("run", "p");
        }
        for (String query : List.of("select * from t order by id", "select reason, row_values from bad order by 2")) {
            assertThat(site.sql(query)).isNotEmpty().isEqualTo(duck.sql(query));
        }
    }

    @Test
    void aScriptChangesEachTableInOneStatementOrNotAtAll() {
        site.deployed("""
                table dw.k { column id int key  column v varchar(3) default "'new'" }
                table dw.seen { view "select * from k" }
                parameter id int = "3"
                task t {
                  sql dw \"""
                    create table made as select * from k;
                    delete from k where id = 1;
                    insert into k (id) values (${id});
                    merge into k using (values (2, 'two'), (5, 'x'), (6, 'six')) as s (id, v) on k.id = s.id
                      when matched and s.v = 'x' then delete when matched then update set v = s.v
                      when not matched then insert values (s.id, s.v)\"""
                  assert small empty "select id from seen where id > 9"
                }""");
        lake.sql("insert into k values (1, 'a'), (2, 'b'), (5, 'e')");

        assertThat(site.refused("run", "p", "-p", "id=2")).contains("Duplicate key", "id = '2'");
        assertThat(site.refused("run", "p", "--fresh", "-p", "id=10")).contains("Assertion 'small' failed");
        assertThat(lake.changesOf("k")).isEqualTo(1);
        assertThat(lake.sql("show tables")).doesNotContain("made");

        site.ok("run", "p", "--fresh");
        assertThat(lake.sql("select * from k order by id")).containsExactly("2,two", "3,new", "6,six");
        assertThat(lake.changesOf("k")).isEqualTo(2);
        assertThat(lake.leftovers()).isEmpty();
    }

    @Test
    void aDimensionKeepsItsHistoryInOneStatementALoad() {
        String design = """
                table files.f { file "f.csv"  column id int  column city varchar  column since timestamptz }
                table dw.d { dimension  column sk bigint surrogate  column id int key  column city varchar history
                  column opens timestamptz valid from  column ends timestamptz valid to }
                task t { copy files.f into dw.d dimension dated by since }""";
        Site duck = new Site();
        for (Site either : List.of(site, duck)) {
            either.deployed(design);
            for (String rows :
                    List.of("1,Oslo,2024-01-01\n1,Rome,2024-06-01", "1,Bern,2024-03-01\n2,Kyiv,2024-03-01")) {
                either.write("f.csv", "id,city,since\n" + rows + "\n");
                either.ok("run", "p");
            }
        }
        String versions = "select * from d order by sk";
        assertThat(site.sql(versions)).hasSize(4).isEqualTo(duck.sql(versions));
        assertThat(lake.changesOf("d")).isEqualTo(2);
    }

    @Test
    void manyChangesOfOneTableAddUpAndItsDeletedRowsAreSwept() {
        String script = IntStream.rangeClosed(1, 7)
                .mapToObj(n ->
                        n % 3 == 0 ? "insert into a values (" + n * 100 + ")" : "update a set n = n + 1 where n > 1")
                .collect(Collectors.joining("; ", "delete from a where n = 0; ", "; delete from a where n = 601"));
        site.deployed("table dw.a { column n int } task t { sql dw \"" + script + "\" }");
        lake.sql("insert into a select 0 from unnest(sequence(1, 50)) union all values 1, 2, 2");
        site.ok("run", "p");
        assertThat(lake.sql("select n from a order by n")).containsExactly("1", "7", "7", "303");
        assertThat(lake.sql("select sum(record_count) from \"a$files\"")).containsExactly("4");

        site.planned(
                "table dw.a { column n int } task t { sql dw \"merge into a using (values 1, 1) as s (n) on a.n = s.n when matched then update set n = 5\" }");
        assertThat(site.refused("run", "p")).contains("matches more than one row");
    }

    @Test
    void timesFollowThePlansZoneAsElsewhere() {
        String columns = """
{ column id int  column wall timestamp  column day date  column planned date  column seconds bigint
  column instant bigint  column again timestamptz }""";
        String query = """
select id, tz as wall, midnight as day, cast(${plan_time} as date) as planned,
  cast(extract(epoch from ts) as bigint) as seconds, cast(extract(epoch from tz) as bigint) as instant,
  cast(tz as timestamptz) as again from a""";
        Site duck = new Site();
        for (Site either : List.of(site, duck)) {
            either.design("""
container c {
  table dw.a { column id int  column tz timestamptz  column midnight timestamptz  column ts timestamp }
  table dw.b %1$s table src.b %1$s
  task within { query dw \"""%2$s\""" into dw.b append }
  task out { query dw \"""%2$s\""" into src.b append }
}
plan p { tasks c.* zone "Europe/Berlin" }""".formatted(columns, query)).ok("deploy");
            // Berlin's clocks show 02:30 at both.
            either.sql("""
insert into a values (1, cast('2024-10-27 00:30:00+00:00' as timestamptz), cast('2024-06-30 22:00:00+00:00' as timestamptz), timestamp '2024-01-01 00:00:00'),
  (2, cast('2024-10-27 01:30:00+00:00' as timestamptz), null, null)""");
            either.ok("run", "p", "--at", "2024-06-30T22:00:00Z");
        }
        for (Site either : List.of(duck, site)) {
            for (String location : List.of("dw", "src")) {
                assertThat(either.sql(location, "select * from b order by id"))
                        .containsExactly(
                                "1,2024-10-27 02:30:00,2024-07-01,2024-07-01,1704067200,1729989000,2024-10-27 00:30:00+00",
                                "2,2024-10-27 02:30:00,,2024-07-01,,1729992600,2024-10-27 01:30:00+00");
            }
        }
    }
}
