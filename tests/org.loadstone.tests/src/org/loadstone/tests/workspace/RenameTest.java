package org.loadstone.tests.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.loadstone.tests.support.Engine;
import org.loadstone.tests.support.OnEachEngine;
import org.loadstone.tests.support.Site;

class RenameTest {
    private static final String DESIGN = """
            parameter least int = "0"
            table files.sale { file "sale.csv" column id int column amount int }
            table dw.sale { column id int key column amount int constraint positive check "amount > 0" index by_amount (amount) }
            table dw.other { column id int column amount int }
            table dw.big { view "select s.id, s.amount from sale s where amount > 1" }
            table dw.by_query { column id int column amount int }
            table dw.by_star { column id int column amount int }
            table dw.by_mapping { column id int column amount int column twice int }
            table dw.by_script { column id int column amount int }
            task load { copy files.sale into dw.sale append }
            task other { query dw "select 7 as id, 70 as amount" into dw.other replace }
            task by_query { after load query dw \"""
              with mine as (select id, amount from sale where sale.amount > ${least}) -- amount of the sale
              select id, sum(amount) as amount from mine group by id union all select id, amount from other where 'sale' <> 'amount'
            \""" into dw.by_query replace }
            task by_star { query dw "select * from big" into dw.by_star replace }
            task by_mapping { mapping {
              source s from dw.sale
              aggregate g from s by id, amount
              lookup l from g in dw.sale on "sale.id = g.id" { twice = "amount * 2" }
              target dw.by_mapping from l replace
            } }
            task by_script { sql dw "delete from by_script; insert into by_script (id, amount) select id, amount + 1 from other, (select 1) x union all select id, amount from sale" }
            """;

    private static List<String> results(Site site) {
        site.ok("deploy");
        site.ok("run", "p");
        return Stream.of("by_query", "by_star", "by_mapping", "by_script")
                .flatMap(table -> site.sql("select * from " + table + " order by 1").stream())
                .toList();
    }

    @OnEachEngine
    void afterAnyRenameThePlanLoadsWhatItDidAndNoRowIsLost(Engine engine) {
        Site site = new Site(engine).planned(DESIGN);
        site.write("sale.csv", "id,amount\n1,1\n2,20\n");
        List<String> before = results(site);
        for (String renames : List.of(
                "table:dw.sale#amount total",
                "table:dw.sale#total `Sum`;table:dw.sale#`Sum` net",
                "table:dw.sale a;table:dw.a sales",
                "table:dw.by_query#amount x;table:dw.by_mapping#amount y;table:dw.by_star#id z",
                "task:load fill;parameter:least floor",
                "container:c shop;location:files inbox")) {
            Stream.of(renames.split(";"))
                    .map(rename -> rename.split(" "))
                    .forEach(rename -> assertThat(
                                    site.call("rename", rename[0], rename[1]).err())
                            .doesNotContain("error", "failed"));
            assertThat(site.ok("validate")).as(renames).contains("0 errors, 0 warnings");
            assertThat(results(site)).as(renames).isEqualTo(before);
        }
        assertThat(site.sql("select id, net from sales order by id")).containsExactly("1,1", "2,20");
        assertThat(site.ok("show", "task:shop/by_query"))
                .contains("-- amount of the sale", "'sale' <> 'amount'", "after fill", "${floor}");
        assertThat(site.json("history", "table:shop/dw.sales")).hasSize(7);
    }

    @Test
    void findsReferencesAndRefusesANameThatIsTaken() {
        Site site = new Site().planned(DESIGN);
        assertThat(site.json("references", "table:dw.other").findValuesAsText("ref"))
                .containsExactly("task:c/by_query", "task:c/by_script", "task:c/other");
        assertThat(site.json("references", "table:dw.other#amount").findValuesAsText("ref"))
                .containsExactly("task:c/by_query", "task:c/by_script", "task:c/other");
        assertThat(site.refused("rename", "table:dw.sale", "other")).contains("already exists");
        assertThat(site.ok("rename", "task:load", "fill", "--dry-run")).contains("after fill");
        site.ok("show", "task:load");
    }

    @Test
    void aRenameTakesTheClonesAlong() {
        Site site = new Site()
                .design(
                        "container a { tag t } container b extends a { tag t { description \"Own\" } subject area s { tags t } } container z { tag t }");
        site.ok("rename", "tag:b/t", "u");
        assertThat(site.ok("list", "tag").lines()).containsExactly("tag:a/u", "tag:b/u  (clone)", "tag:z/t");
    }

    @Test
    void aRenameThatWouldChangeWhatIsLoadedIsRefused() {
        Site site = new Site();
        for (String task : List.of(
                "mapping { source s from dw.s expression e from s { amount = \"100\" } filter f from e where \"v > 1\" target dw.o from f replace }",
                "query dw \"select id, amount from o where exists (select 1 from s where s.id = o.id and v > amount)\" into dw.u replace",
                "query dw \"select id, -v as amount from s order by v limit 1\" into dw.u replace",
                "mapping { source s from dw.s unpivot p from s columns v into k value amount2 target dw.u from p replace }",
                "mapping { source s from dw.s target dw.o from s replace }",
                "copy dw.s into dw.o replace")) {
            site.planned("""
                    table dw.s { column id int column v int }
                    table dw.o { column id int column amount int }
                    table dw.u { column id int column amount int }
                    task t { %s }""".formatted(task));
            assertThat(site.refused("rename", "table:dw.s#v", "amount"))
                    .as(task)
                    .contains("Nothing was renamed", "task:c/t");
        }
        site.ok("rename", "table:dw.s#v", "other");
    }
}
