package org.loadstone.tests.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.loadstone.tests.support.Engine;
import org.loadstone.tests.support.OnEachEngine;
import org.loadstone.tests.support.Site;

class ReverseTest {
    private static final String SCHEMA = """
            create table customer (id int primary key, "Full Name" varchar not null, score real default 0, code varchar unique);
            create table sale (id bigint, line smallint, customer_id int references customer (id), total decimal(10,2), primary key (id, line));
            create index by_total on sale (total, line);
            create view big as select id from sale where total > 100;
            insert into customer values (1, 'One', 0.1, 'a'); insert into sale values (1, 1, 1, 500)""";

    @OnEachEngine
    void declaresADatabaseAndThenFollowsIt(Engine engine) {
        Site site = new Site(engine, Engine.DUCKDB);
        site.sql("src", SCHEMA);
        site.ok("reverse", "src", "--container", "c");
        assertThat(site.ok("show", "table:c/src.sale")).isEqualTo("""
                table src.sale {
                  external
                  column id bigint key
                  column line smallint key
                  column customer_id int references src.customer
                  column total decimal(10,2)
                  index by_total (total, line)
                }
                """);
        String customer = site.ok("show", "table:c/src.customer");
        assertThat(customer).contains("column `Full Name` varchar not null", "unique index");
        site.ok(
                "import",
                site.write(
                        "edit.lode",
                        "container c { "
                                + customer.replace("external", "external // Ours to read.\n description \"People\"")
                                + " }"));
        assertThat(site.ok("reverse", "src", "--container", "c")).isEqualTo("3 tables unchanged.\n");
        site.sql("src", "drop view big; drop table sale; alter table customer add column born date");
        assertThat(site.ok("reverse", "src", "--container", "c"))
                .contains("Updated table:c/src.customer", "Deleted table:c/src.sale");
        assertThat(site.ok("show", "table:c/src.customer")).contains("column born date", "People", "Ours to read.");
        assertThat(site.ok("validate")).contains("0 errors");
    }

    @OnEachEngine
    void adoptsAWarehouseWithItsData(Engine engine) {
        Site site = new Site(engine, engine);
        site.sql(SCHEMA);
        site.ok("reverse", "dw", "--container", "c", "--adopt");
        assertThat(site.ok("show", "table:c/dw.sale")).doesNotContain("external");
        assertThat(site.ok("deploy")).contains("0 created, 0 changed, 3 unchanged");
        site.ok("import", site.write("task.lode", """
                container c { task t { query src "select 2 as id, 'Two' as \\"Full Name\\", 0.5 as score" into dw.customer append } }"""));
        site.ok("run", "task:c/t");
        assertThat(site.sql("select id, score, (select count(*) from big) from customer order by id"))
                .containsExactly("1,0.1,1", "2,0.5,1");
    }

    @Test
    void declaresFilesWithTypesThatChangeNoValue() {
        Site site = new Site();
        site.write(
                "Order Lines.csv",
                "Id;Zip;Unit Price;Big;Day;At;Ok\n1;0171;1.5;12345678901;2024-01-31;2024-01-31 10:00:00;true\n2;1000;10.25;;;;False\n");
        site.ok("reverse", "files", "--container", "c");
        String text = site.ok("show", "table:c/files.order_lines");
        assertThat(text)
                .contains(
                        "file \"Order Lines.csv\"",
                        "Id int",
                        "Zip varchar",
                        "`Unit Price` decimal(18,2)",
                        "Big bigint",
                        "Day date",
                        "At timestamp",
                        "Ok boolean");
        site.ok("import", site.write("edit.lode", "container c { " + text.replace("Id int", "Id bigint key") + " }"));
        site.write("Order Lines.csv", "Id,Extra\n1,x\n");
        site.ok("reverse", "files", "--container", "c");
        assertThat(site.ok("show", "table:c/files.order_lines"))
                .contains("Id bigint key", "Extra varchar")
                .doesNotContain("Zip");
    }

    @Test
    void adoptedColumnsOfOtherTypesAreLoadedAndNeverRounded() {
        Site site = new Site(Engine.POSTGRESQL);
        site.sql(
                "create type mood as enum ('ok', 'sad'); create table t (id int generated always as identity primary key, m mood, at timestamp(0), r real)");
        site.ok("reverse", "dw", "--container", "c", "--adopt");
        Function<String, Path> task =
                load -> site.write("task.lode", "container c { task t { query dw " + load + " } }");
        for (String load : List.of(
                "\"select 'ok' as m, 0.1 as r\" into dw.t append",
                "\"select 1 as id, 'sad' as m union select 5, 'ok'\" into dw.t merge")) {
            site.ok("import", task.apply(load));
            site.ok("run", "task:t");
        }
        for (String value : List.of("timestamp '2024-12-31 23:59:59.7' as at", "16777217.123 as r")) {
            site.ok("import", task.apply("\"select " + value + "\" into dw.t append"));
            assertThat(site.refused("run", "task:t")).contains("would round");
        }
        assertThat(site.sql("select id, m, r from t order by id")).containsExactly("1,sad,0.1", "5,ok,");
    }
}
