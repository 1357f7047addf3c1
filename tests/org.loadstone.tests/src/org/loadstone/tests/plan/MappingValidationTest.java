package org.loadstone.tests.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.loadstone.model.Mapping;
import org.loadstone.model.Operator;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.plan.PlanMember;
import org.loadstone.tests.support.Site;
import org.loadstone.workspace.Workspace;

class MappingValidationTest {
    private static final String TABLES =
            "table dw.a { column id int key column name varchar column day date } table dw.b { column id int key column total decimal(9,2) }"
                    + " table src.c { column id int } mapping loop { input i { column id int } submapping s from i using loop output o from s }\n";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            filter x from a where "nmae = 'x'" | Unknown column 'nmae'. Did you mean 'name'?
            filter x from a where "id + 1" | must be true or false
            filter x from a where "sum(id) > 1" | aggregate operator
            filter x from a where "true) or (true" | one SQL expression
            filter x from a | no condition
            filter x where "true" | needs an input
            filter x from aa where "true" | Unknown input 'aa'
            filter x from y where "true" filter y from x where "true" | cycle
            filter x from a, b where "true" | takes 1 input
            join j from a, b on "a.id = b.id" filter x from j where "id = 1" | 'id' is ambiguous. Write a.id or b.id
            join x from a, b on "a.id = b.id" | Say which fills it
            join x from a, a on "true" | input twice
            expression x from a { total = "day" } | cannot take date
            expression x from a { total = "name * 2" } | applies '*' to text
            aggregate x from a by id { total = "sum(name)" } | not a number
            aggregate x from a by id { n = "upper(name)" } | differs within a group
            aggregate x from a by name | does not deliver the column 'id'
            union x from a, b | has no column
            split s from a { one where "id = 1" } filter x from s where "true" | Write s.one
            lookup x from a in dw.b on "a.id = b.id" as of "day" | keeps no versions
            pivot x from a by id on "name" value "sum(id) + sum(id)" { total = "'a'" } | one aggregate function
            filter x from a where "id = ${nope}" | Unknown parameter 'nope'
            submapping x from a using loop | uses itself
            filter x from a where "true" target src.c from a append | one location
            """)
    void errorsShowBeforeAnyRun(String operators, String expected) {
        assertThat(new Site()
                        .planned(TABLES
                                + "task t { mapping { source a from dw.a source b from dw.b target dw.b from x merge\n"
                                + operators + " } }")
                        .refused("validate")
                        .lines())
                .anySatisfy(line -> assertThat(line).contains(": error: task:c/t", expected));
    }

    @Test
    void columnsAndTypesFlowThroughTheGraph() {
        Site site = new Site().planned(TABLES + """
                task t { mapping {
                  source a from dw.a source b from dw.b
                  join j from a, b on "a.id = b.id"
                  expression e from j { gross = "total * 1.25" late = "day + 1" big = "total > 5" label = "coalesce(name, 'none')" odd = "mystery(day)" }
                  aggregate g from e by a.id { spent = "sum(gross)" n = "count(*)" }
                } }""");
        try (Workspace workspace = Workspace.open(site.folder())) {
            PlanMember member = workspace.planner(workspace.design()).memberOfAnyPlan(ObjectRef.parse("task:t"), null);
            List<Operator> operators = ((Mapping) member.task().getWork()).getOperators();
            Function<Integer, List<String>> columns = index -> member.flow().columns(operators.get(index)).stream()
                    .map(column -> column.name() + " "
                            + column.type().map(DataType::toString).orElse("?"))
                    .toList();
            assertThat(columns.apply(3))
                    .containsExactly(
                            "a.id int",
                            "name varchar",
                            "day date",
                            "b.id int",
                            "total decimal(9,2)",
                            "gross decimal(12,4)",
                            "late date",
                            "big boolean",
                            "label varchar",
                            "odd ?");
            assertThat(columns.apply(4)).containsExactly("id int", "spent decimal(38,4)", "n bigint");
        }
    }

    @Test
    void movingAnOperatorIsSavedButLeavesTheHashAlone() {
        String task = TABLES + "task t { mapping { source a from dw.a at %s target dw.b from a merge } }";
        Site site = new Site().planned(task.formatted("1, 2")).planned(task.formatted("-30, 40"));
        assertThat(site.ok("show", "task:t")).contains("source a from dw.a at -30, 40");
        List<String> hashes = site.json("history", "task:t").findValuesAsText("hash");
        assertThat(hashes).hasSize(2).containsOnly(hashes.get(0));
    }
}
