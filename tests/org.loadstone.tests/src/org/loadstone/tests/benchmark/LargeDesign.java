package org.loadstone.tests.benchmark;

import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A design of any size with as many tables as tasks. They stand in chains of four, each of which also reads its
 * neighbour's first table: a query, a join that merges, a script and a mapping.
 */
final class LargeDesign {
    static final String ENVIRONMENT = "location dw configuration dev { connect dw \"jdbc:duckdb:dw.duckdb\" }\n";
    static final int HOURLY_TASKS = 10;

    private static final String COLUMNS = "column id int key column c0 int column c1 int column c2 int column c3 int"
            + " column amount decimal(12,2) column day date column note varchar(%d)";
    private static final String CHAIN = """
            table dw.stage_# { COLUMNS }
            table dw.detail_# { COLUMNS }
            table dw.fact_# { fact COLUMNS }
            table dw.report_# { COLUMNS }
            task extract_# { query dw "select n as id, n + EDITION as c0, # as c1, n % 7 as c2, 1 as c3, n * 1.25 as amount from generate_series(1, 100) as g(n)"
              into dw.stage_# replace }
            task join_# { query dw "with q as (select *, c1 * c2 as m from stage_# where c0 > EDITION) select q.id, q.m as c0, q.c1, q.c2, coalesce(o.c3, q.c3) as c3, q.amount from q left join stage_NEXT o on o.id = q.id"
              into dw.detail_# merge }
            task sum_# { sql dw "delete from fact_#; insert into fact_# (id, c0, c1, c2, amount) select id, sum(c0), max(c1), count(*), sum(amount) from detail_# where c3 > -EDITION group by id" }
            task map_# { mapping { source fact from dw.fact_# filter paid from fact where "amount > EDITION"
              expression priced from paid { c3 = "c0 * 2 + c2" } target dw.report_# from priced replace } }
            """;

    private LargeDesign() {}

    /** @param edition another number changes every table and task */
    static String text(int tasks, int edition) {
        int chains = tasks / 4;
        String chain =
                CHAIN.replace("COLUMNS", COLUMNS.formatted(20 + edition)).replace("EDITION", Integer.toString(edition));
        return ENVIRONMENT + "container big {\n"
                + each(
                        chains,
                        "",
                        i -> chain.replace("#", Integer.toString(i))
                                .replace("NEXT", Integer.toString((i + 1) % chains)))
                + "subject area sales { facts " + each(Math.min(chains, 20), ", ", i -> "dw.fact_" + i) + " }\n}\n"
                + "publication everything { subject areas big.sales }\n"
                + "plan nightly { tasks big.* schedule \"0 0 * * *\" }\n"
                + "plan hourly { tasks " + each(HOURLY_TASKS, ", ", i -> "big.extract_" + i)
                + " schedule \"0 * * * *\" }\n";
    }

    private static String each(int count, String separator, IntFunction<String> text) {
        return IntStream.range(0, count).mapToObj(text).collect(Collectors.joining(separator));
    }
}
