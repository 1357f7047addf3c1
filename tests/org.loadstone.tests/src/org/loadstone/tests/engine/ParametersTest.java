package org.loadstone.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.loadstone.tests.support.Engine;
import org.loadstone.tests.support.OnEachEngine;
import org.loadstone.tests.support.Site;

class ParametersTest {
    @Test
    void theLaterLevelWins() {
        Site site = new Site();
        String configuration =
                site.ok("show", "configuration:dev").replace("}", "parameter e int = \"5\" parameter f int = \"5\" }");
        site.design("""
                parameter a int = "1" parameter b int = "1"
                container c {
                  parameter b int = "2" parameter c int = "2"
                  table dw.t { column v varchar }
                  task t { parameter c int = "3" parameter d int = "3" sql dw "insert into t values ('${a}${B}${c}${d}${e}${f}')" }
                }
                plan p { tasks c.t parameter d int = "4" parameter e int = "4" parameter f int = "4" }""");
        site.ok("import", site.write("dev.lode", configuration));
        site.ok("deploy");
        site.ok("run", "p", "-p", "f=6");
        assertThat(site.sql("select v from t")).containsExactly("123456");
    }

    @OnEachEngine
    void aValueStaysAValue(Engine engine) {
        Site site = new Site(engine).deployed("""
                parameter v varchar = "" parameter n int = "-1" parameter piece sql = "1 + 1"
                table dw.t { column bare varchar column quoted varchar column escaped varchar column n int }
                task t { query dw "select ${v} as bare, '<${v}>' as quoted, E'${v}' as escaped, 5-${n} + ${piece} as n" into dw.t replace }""");
        for (String value : List.of("'); drop table t; --", "\\'; select 1 /*", "${n} $1 ? {fn x}", "back\\")) {
            site.ok("run", "p", "-p", "v=" + value);
            assertThat(site.sql("select * from t")).containsExactly(value + ",<" + value + ">," + value + ",8");
        }
        assertThat(site.refused("run", "p", "-p", "n=1 or true")).contains("whole numbers");
        assertThat(site.refused("run", "p", "-p", "piece=2")).contains("type sql");
        assertThat(site.refused("run", "p", "-p", "peice=2")).contains("Did you mean 'piece'?");
    }

    @OnEachEngine
    void sessionsRunInThePlansZone(Engine engine) {
        Site site = new Site(engine).design("""
                container c {
                  table dw.t { column day date column moment timestamptz column run bigint }
                  task t { query dw "select cast(${plan_time} as date) as day, ${plan_time} as moment, ${run_id} as run" into dw.t replace }
                }
                plan p { tasks c.t zone "Asia/Tokyo" }""");
        site.ok("deploy");
        site.ok("run", "p", "--at", "2024-01-02T03:00");
        assertThat(site.sql("select * from t")).containsExactly("2024-01-02,2024-01-01 18:00:00+00,1");
    }
}
