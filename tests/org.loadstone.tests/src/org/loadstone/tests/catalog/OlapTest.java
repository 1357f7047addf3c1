package org.loadstone.tests.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.loadstone.tests.support.Site;

class OlapTest {
    private static final String ESSBASE = """
            <application name="Books">
              <Dimension name="Accounts" dimensionType="Accounts">
                <Member name="Profit" Comment="Before tax"><Alias table="Default">Result</Alias>
                  <Member name="Sales"/><Member name="Memo" Consolidation="~"/>
                </Member>
                <Member name="Again"><Member name="Sales" DataStorage="ShareData"/></Member>
              </Dimension>
            </application>""";

    private final Site site = new Site().design(PublishingTest.DESIGN + """
            container d { table dw.item { column id int column kind_id int } table dw.kind { column id int column name varchar } }""");

    private String load(String xml, Object... options) {
        return site.ok(Stream.concat(Stream.of("catalog", "import-olap", site.write("o.xml", xml)), Stream.of(options))
                .toArray());
    }

    private String sources(String name) {
        return site.json("lineage", name).get("sources").toString();
    }

    @Test
    void mondrian3() {
        assertThat(load("""
                <Schema name="S">
                  <Dimension name="Item"><Hierarchy primaryKey="id" primaryKeyTable="item">
                    <Join leftKey="kind_id" rightKey="id"><Table name="item"/><Table name="kind" alias="k"/></Join>
                    <Level name="Kind" table="k" column="name"/></Hierarchy></Dimension>
                  <Cube name="C"><Table name="SALES"/><DimensionUsage name="Item" source="Item" foreignKey="id"/>
                    <Measure name="Twice"><MeasureExpression><SQL dialect="mysql">`x`</SQL><SQL dialect="generic">sales.total * 2</SQL></MeasureExpression></Measure>
                    <Measure name="Lost" column="nothing"/></Cube>
                  <VirtualCube name="V"><VirtualCubeMeasure cubeName="C" name="[Measures].[Twice]"/>
                    <CalculatedMember name="Half"><Formula>Measures.Twice / 4</Formula></CalculatedMember></VirtualCube>
                </Schema>"""))
                .contains(
                        "1 cube, 1 virtual cube, 2 measures, 1 calculated member, 1 dimension, 1 dimension usage, 1 hierarchy, 1 level");
        assertThat(sources("Half")).isEqualTo("[\"files.orders.total\"]");
        assertThat(sources("Kind")).isEqualTo("[\"dw.kind.name\"]");
        assertThat(site.ok("catalog", "show", "s/Item/Item/Kind")).contains("condition: dw.item.kind_id");
        assertThat(site.ok("catalog", "show", "Lost")).contains("unknown: SALES.nothing");
        site.ok("catalog", "publish");
        assertThat(PublishingTest.ids(site, "twice")).hasSize(1);
        site.ok("catalog", "remove-olap", "S");
        assertThat(PublishingTest.ids(site, "twice")).isEmpty();
    }

    @Test
    void impactListsReachMeasures() {
        load(
                "<Schema name='S'><Cube name='C'><Table name='sales'/><Measure name='Takings' column='total'/></Cube></Schema>");
        assertThat(site.call("delete", "table:c/dw.sales", "--dry-run").err())
                .containsIgnoringCase("Affects s/C: Takings")
                .doesNotContainIgnoringCase("Affects s:");
        assertThat(site.call("delete", "task:c/load", "--dry-run").err()).contains("Takings");
        assertThat(site.call("rename", "table:c/dw.sales#total", "sum", "--dry-run")
                        .err())
                .contains("Takings");
        assertThat(site.call("rename", "table:c/dw.other#id", "n", "--dry-run").err())
                .doesNotContain("Takings");

        Site dev = new Site().design(PublishingTest.DESIGN);
        dev.design(PublishingTest.DESIGN.replace("key column total int", "key column total bigint"));
        dev.ok("patch", "create", "wider");
        dev.ok("patch", "add", "wider", "table:c/dw.sales");
        dev.ok("patch", "close", "wider");
        assertThat(site.ok(
                        "patch",
                        "diff",
                        dev.ok("patch", "export", "wider", "-o", dev.folder()).strip()))
                .containsSubsequence("Affected downstream", "Takings");
    }

    @Test
    void mondrian4() {
        load("""
                <Schema name="S" metamodelVersion="4.0">
                  <PhysicalSchema><Table name="item" keyColumn="id"/><Table name="kind" keyColumn="id"/>
                    <Link source="kind" target="item" foreignKeyColumn="kind_id"/>
                    <Table name="sales" alias="f"><ColumnDefs><CalculatedColumnDef name="net"><ExpressionView>
                      <SQL dialect="generic"><Column name="total"/> - 1</SQL></ExpressionView></CalculatedColumnDef></ColumnDefs></Table></PhysicalSchema>
                  <Cube name="C"><Dimensions><Dimension name="Item" table="item" key="Id">
                    <Attributes><Attribute name="Id" keyColumn="id"/><Attribute name="Sort" table="kind"><Key><Column name="name"/></Key></Attribute></Attributes>
                    <Hierarchies><Hierarchy name="H"><Level attribute="Sort" name="Top"/></Hierarchy></Hierarchies></Dimension></Dimensions>
                    <MeasureGroups><MeasureGroup table="f"><Measures><Measure name="Net" column="net"/></Measures></MeasureGroup></MeasureGroups></Cube>
                </Schema>""");
        assertThat(sources("Net")).isEqualTo("[\"files.orders.total\"]");
        assertThat(sources("Top")).isEqualTo("[\"dw.kind.name\"]");
        assertThat(site.ok("catalog", "show", "Sort")).contains("condition: dw.kind.id", "condition: dw.item.kind_id");
    }

    @Test
    void essbaseMembersAreKnownByTheirPathsAndFollowTheOptions() {
        load(ESSBASE);
        assertThat(PublishingTest.ids(site, "sales"))
                .containsExactly("measure:books/Accounts/Again/Sales", "measure:books/Accounts/Profit/Sales");
        String later =
                ESSBASE.replace("Result", "Gain").replace("Before", "After").replace("Memo", "Note");
        load(later, "--keep", "names,descriptions,gone");
        assertThat(site.ok("catalog", "show", "Profit")).contains("Result", "Before tax");
        assertThat(site.ok("catalog", "show", "Memo")).contains("gone from its file");
        assertThat(load(later)).contains("1 deleted");
        assertThat(site.ok("catalog", "show", "Profit")).contains("Gain", "After tax");
        assertThat(load(later, "--depth", 1)).contains("2 measures");
        assertThat(load(later, "--members", 3)).contains("3 measures");
    }

    @Test
    void viewsAndQueriesAreSeenThrough() {
        load("""
                <Schema name="S"><Cube name="C">
                  <View alias="v"><SQL dialect="generic">select id, total * 2 as twice from sales where id > 0</SQL></View>
                  <Measure name="Twice" column="twice"/><Measure name="Lost" column="total"/></Cube></Schema>""");
        load("""
                <Schema name="T" metamodelVersion="4.0"><PhysicalSchema><Query alias="q"><ExpressionView>
                  <SQL>select * from item i join kind k on i.kind_id = k.id</SQL></ExpressionView></Query></PhysicalSchema>
                  <Cube name="C"><MeasureGroups><MeasureGroup table="q"><Measures><Measure name="Names" column="name"/>
                  </Measures></MeasureGroup></MeasureGroups></Cube></Schema>""");
        assertThat(sources("Twice")).isEqualTo("[\"files.orders.total\"]");
        assertThat(site.ok("catalog", "show", "Twice")).contains("condition: dw.sales.id");
        assertThat(site.ok("catalog", "show", "Lost")).contains("unknown: v has no column total");
        assertThat(sources("Names")).isEqualTo("[\"dw.kind.name\"]");

        site.ok("rename", "table:d/dw.kind", "dw.sort");
        assertThat(sources("Names")).isEqualTo("[]");
        assertThat(site.ok("lineage", "Names")).contains("dw.kind.name is not in the design");
    }

    @Test
    void essbaseLevelsLabelsAttributesAndAssignmentsAreRead() {
        assertThat(load("""
                <application name="B" redeployType="full"><Dimension name="A" dimensionType="Accounts">
                  <Generations><GenLevel number="2" name="Group"/></Generations><Levels><GenLevel number="0" name="Line"/></Levels>
                  <Member name="Stock" DataStorage="LabelOnly">
                    <Member name="Open" Consolidation="~"><MemberFormula>"Close" = Open + Moved;</MemberFormula></Member>
                    <Member name="Moved"><AttributeMember dimension="Unit" name="kg"/></Member><Member name="Close"/></Member>
                  <Member name="All"><MemberFormula>@SUM(@CHILDREN(Stock));</MemberFormula></Member>
                </Dimension></application>""")).contains("2 levels");
        assertThat(site.ok("catalog", "show", "Stock"))
                .contains("source: b/A/Stock/Open")
                .doesNotContain("source: b/A/Stock/Moved");
        assertThat(site.ok("catalog", "show", "Close")).contains("source: b/A/Stock/Moved");
        assertThat(site.ok("catalog", "show", "Moved")).contains("Unit = kg", "unknown: what fills Moved");
        assertThat(site.ok("catalog", "show", "All")).contains("unknown: other members");

        load("""
                <application name="T" redeployType="tree"><Dimension name="P">
                  <Member name="Tea"/><Member name="Hot"><Member name="Tea"/></Member></Dimension></application>""");
        assertThat(site.ok("catalog", "show", "t/P/Hot/Tea")).contains("source: t/P/Tea");
    }

    @Test
    void aPublishedOutlineLeadsToAFile() {
        site.write("o.xml", ESSBASE);
        site.design(
                PublishingTest.DESIGN
                        + "publication a { outline o { file \"o.xml\" member \"Accounts/Profit/Sales\" from c.dw.sales (total) } }");
        assertThat(sources("Again")).isEqualTo("[\"files.orders.total\"]");
        assertThat(site.ok("catalog", "publish")).contains("7 added");
        site.write("o.xml", ESSBASE.replace("Memo", "Note"));
        assertThat(site.ok("catalog", "publish")).contains("1 added", "1 deleted");
    }

    @Test
    void badFilesAreRefusedWithTheirCause() {
        Map.of(
                        "<!DOCTYPE Schema [<!ENTITY e \"x\">]><Schema name=\"a\">&e;</Schema>",
                        "DTD",
                        "<Schema name=\"a\">\n<Cube/></Schema>",
                        "o.xml:2: This <Cube> has no name",
                        "<html/>",
                        "starts with <html>",
                        "",
                        "not well-formed",
                        ESSBASE + ESSBASE,
                        "not well-formed",
                        "<application><Dimension name=\"d\">" + "<Member name=\"m\">".repeat(300),
                        "at most 200 deep")
                .forEach((xml, cause) -> assertThat(site.refused("catalog", "import-olap", site.write("o.xml", xml)))
                        .contains(cause));
        assertThat(site.json("catalog", "log")).isEmpty();
    }
}
