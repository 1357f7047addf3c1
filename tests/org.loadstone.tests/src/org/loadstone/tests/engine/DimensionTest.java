package org.loadstone.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.loadstone.tests.support.Engine;
import org.loadstone.tests.support.OnEachEngine;
import org.loadstone.tests.support.Site;

class DimensionTest {
    private static final String DIMENSION = """
            table dw.stg { column id int column name varchar column city varchar column changed timestamp }
            table dw.d {
              dimension %s
              column sk bigint surrogate column id int key column name varchar not null column city varchar history column extra int default "7"
              column valid_from timestamp valid from column valid_to timestamp valid to
            }
            task load { copy dw.stg into dw.d dimension %s }
            """;
    private static final String VERSIONS =
            "select sk, id, name, city, cast(valid_from as date), cast(valid_to as date) from d order by id, valid_from";

    private static Site stage(Site site, String rows) {
        site.sql("delete from stg; insert into stg values " + rows);
        return site;
    }

    @OnEachEngine
    void versionsAreDatedByThePlanTime(Engine engine) {
        Site site = new Site(engine).deployed(DIMENSION.formatted("", ""));
        stage(site, "(1, 'A', 'Rome', null), (2, 'B', null, null)").ok("run", "p", "--at", "2024-01-01");
        site.sql("update d set extra = 9 where id = 1");
        site.ok("run", "p", "--at", "2024-01-02");
        stage(site, "(1, 'Aa', null, null), (2, 'B', null, null)").ok("run", "p", "--at", "2024-01-03");
        stage(site, "(1, 'Aa', 'Oslo', null)").ok("run", "p", "--at", "2024-01-03");
        assertThat(site.sql(VERSIONS))
                .containsExactly("1,1,Aa,Rome,1900-01-01,2024-01-03", "3,1,Aa,Oslo,2024-01-03,", "2,2,B,,1900-01-01,");
        assertThat(site.sql("select extra from d order by sk")).containsExactly("9", "7", "9");
        assertThat(stage(site, "(1, 'Aa', 'Bern', null)").refused("run", "p", "--at", "2024-01-02"))
                .contains("id = '1'", "newer than");
    }

    @OnEachEngine
    void aDimensionMayBeCalledWhatItsLoadMightCallASubquery(Engine engine) {
        List<String> names = List.of("events", "points", "changes", "states", "starts", "numbered", "versions");
        Site site = new Site(engine)
                .deployed("table dw.stg { column id int column city varchar }"
                        + names.stream().map(name -> """
                table dw.%s { dimension column sk bigint surrogate column id int key column city varchar history
                  column valid_from timestamp valid from column valid_to timestamp valid to }
                task %1$s { copy dw.stg into dw.%1$s dimension }
                """.formatted(name)).collect(Collectors.joining()));
        stage(site, "(1, 'Rome'), (2, 'Oslo')").ok("run", "p", "--at", "2024-01-01");
        stage(site, "(1, 'Bern'), (2, 'Oslo'), (3, 'Riga')").ok("run", "p", "--at", "2024-01-02");
        names.forEach(name -> assertThat(site.sql("select id, city from " + name + " order by sk"))
                .containsExactly("1,Rome", "2,Oslo", "1,Bern", "3,Riga"));
    }

    @OnEachEngine
    void surrogatesAreNeverReused(Engine engine) {
        Site site = new Site(engine).deployed("""
                table dw.stg { column id int column name varchar }
                table dw.d { column sk int surrogate column id int key column name varchar }
                task load { copy dw.stg into dw.d dimension }""");
        stage(site, "(5, 'a'), (6, 'b')").ok("run", "p");
        site.sql("delete from d where id = 6");
        stage(site, "(5, 'c'), (7, 'd')").ok("run", "p");
        assertThat(site.sql("select * from d order by sk")).containsExactly("1,5,c", "3,7,d");
    }

    @OnEachEngine
    void unclearKeysFailOnTheFirstLoadToo(Engine engine) {
        Site site = new Site(engine).deployed(DIMENSION.formatted("unknown member", ""));
        assertThat(stage(site, "(4711, 'a', 'x', null), (4711, 'b', 'y', null)").refused("run", "p"))
                .contains("id = '4711'");
        assertThat(stage(site, "(null, 'a', 'x', null)").refused("run", "p")).contains("NULL does not fit column id");
        assertThat(site.sql("select count(*) from d")).containsExactly("0");
    }

    @OnEachEngine
    void theUnknownMemberTakesFactsWhoseKeyIsMissing(Engine engine) {
        Site site = new Site(engine).deployed(DIMENSION.formatted("unknown member", "") + """
                table dw.f { column sk bigint not null references dw.d }
                task facts { query dw "select d.sk from (values (1), (99)) as s(id) left join d using (id)" into dw.f replace }""");
        stage(site, "(1, 'A', 'Rome', null)").ok("run", "p");
        site.ok("run", "p");
        assertThat(site.sql("select sk, id, name from f join d using (sk) order by sk"))
                .containsExactly("-1,,Unknown", "1,1,A");
        assertThat(site.ok("deploy")).contains("0 changed");
    }

    /** However a key's changes are cut into batches, late or twice, the history is that of all of them in order. */
    @OnEachEngine
    void datedChangesGiveOneHistoryInAnyOrder(Engine engine) {
        Random random = new Random(41);
        Site site = new Site(engine).deployed(DIMENSION.formatted("", "dated by changed"));
        List<List<String>> batches =
                Stream.<List<String>>generate(ArrayList::new).limit(6).toList();
        List<String> expected = new ArrayList<>();
        for (int id = 1; id <= 150; id++) {
            List<String[]> versions = new ArrayList<>();
            String name = null;
            for (int day = 1; day <= 7; day++) {
                if (day == 4 || random.nextBoolean()) {
                    String city = List.of("", "A", "B").get(random.nextInt(3));
                    name = "n" + day;
                    String row = "(" + id + ", '" + name + "', nullif('" + city + "', ''), '2024-01-0" + day + "')";
                    random.ints(2, 0, batches.size())
                            .distinct()
                            .forEach(batch -> batches.get(batch).add(row));
                    if (versions.isEmpty() || !versions.get(versions.size() - 1)[0].equals(city)) {
                        versions.add(new String[] {city, versions.isEmpty() ? "1900-01-01" : "2024-01-0" + day});
                    }
                }
            }
            for (int i = 0; i < versions.size(); i++) {
                expected.add(id + "," + name + "," + versions.get(i)[0] + "," + versions.get(i)[1] + ","
                        + (i + 1 < versions.size() ? versions.get(i + 1)[1] : ""));
            }
        }
        Set<String> everSeen = new HashSet<>();
        for (List<String> batch : batches) {
            stage(site, String.join(", ", batch)).ok("run", "p");
            List<String> now = site.sql("select sk, id, city from d");
            assertThat(now).as("a surrogate keeps its meaning").containsAll(everSeen);
            everSeen.addAll(now);
        }
        assertThat(site.sql(VERSIONS.replace("sk, ", ""))).containsExactlyElementsOf(expected);
    }
}
