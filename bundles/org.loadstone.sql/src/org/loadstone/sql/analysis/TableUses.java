package org.loadstone.sql.analysis;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.sf.jsqlparser.parser.CCJSqlParserTreeConstants;
import net.sf.jsqlparser.parser.Node;
import net.sf.jsqlparser.parser.Token;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.statement.UnsupportedStatement;
import net.sf.jsqlparser.statement.alter.Alter;
import net.sf.jsqlparser.statement.alter.AlterExpression;
import net.sf.jsqlparser.statement.alter.AlterOperation;
import net.sf.jsqlparser.statement.create.index.CreateIndex;
import net.sf.jsqlparser.statement.create.table.CreateTable;
import net.sf.jsqlparser.statement.create.view.CreateView;
import net.sf.jsqlparser.statement.delete.Delete;
import net.sf.jsqlparser.statement.drop.Drop;
import net.sf.jsqlparser.statement.execute.Execute;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.TableStatement;
import net.sf.jsqlparser.statement.truncate.Truncate;
import net.sf.jsqlparser.statement.update.Update;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.sql.analysis.SqlFacts.Access;

/**
 * Collects the tables that a script's statements use. It walks the parser's syntax tree and not its visitors, since
 * only the tree reaches every subquery and shows which common table expressions are in sight.
 */
final class TableUses {
    private final List<SqlFacts.Use> uses = new ArrayList<>();
    private final Set<String> temporary = new HashSet<>();

    List<SqlFacts.Use> all() {
        return List.copyOf(uses);
    }

    void add(Statement statement, Node tree, List<String> opening) {
        if (statement instanceof Execute || statement instanceof UnsupportedStatement) {
            throw new LoadstoneException("the tables that '" + opening.get(0) + "' uses cannot be seen");
        }
        walk(tree, Set.of());
        List<Table> named = tablesUnder(tree);
        if (statement instanceof Delete delete) {
            use(deletesAll(delete) ? Access.CLEAR : Access.MODIFY, delete.getTable());
        } else if (statement instanceof Drop drop) {
            if (opening.contains("table") || opening.contains("view")) {
                drop.getNames().forEach(table -> use(Access.CLEAR, table));
            }
        } else if (statement instanceof CreateTable create) {
            created(create.getTable(), opening, !create.isIfNotExists(), create.getSelect() != null);
        } else if (statement instanceof CreateView create) {
            created(create.getView(), opening, true, true);
        } else if (statement instanceof Truncate) {
            named.forEach(table -> use(Access.CLEAR, table));
        } else if (statement instanceof Alter alter) {
            altered(alter);
        } else if (!named.isEmpty() && !(statement instanceof CreateIndex)) {
            use(statement instanceof Update ? Access.MODIFY : Access.INSERT, named.get(0));
        }
    }

    private static boolean deletesAll(Delete delete) {
        return delete.getWhere() == null
                && (delete.getUsingFromItemList() == null
                        || delete.getUsingFromItemList().isEmpty());
    }

    private void altered(Alter alter) {
        use(Access.MODIFY, alter.getTable());
        for (AlterExpression change : alter.getAlterExpressions()) {
            if (change.getOperation() == AlterOperation.RENAME_TABLE) {
                use(Access.READ, alter.getTable());
                created(
                        new Table(
                                alter.getTable().getDatabase(),
                                alter.getTable().getSchemaName(),
                                change.getNewTableName()),
                        List.of(),
                        true,
                        true);
            }
        }
    }

    private void created(Table table, List<String> opening, boolean anew, boolean filled) {
        if (opening.contains("temp") || opening.contains("temporary")) {
            String name = SqlTable.of(table).name();
            temporary.add(name);
            // Scripts drop a temporary table before they create it.
            uses.removeIf(use -> use.access() == Access.CLEAR
                    && use.table().schema() == null
                    && use.table().name().equals(name));
            return;
        }
        use(anew ? Access.CLEAR : Access.CREATE, table);
        if (filled) {
            use(Access.INSERT, table);
        }
    }

    private void walk(Node node, Set<String> inherited) {
        Set<String> inSight = inherited;
        boolean recursive = false;
        for (Node child : children(node)) {
            if (child.getId() == CCJSqlParserTreeConstants.JJTWITHITEM) {
                Token first = child.jjtGetFirstToken();
                recursive |= first.image.equalsIgnoreCase("recursive");
                Set<String> withIt = new HashSet<>(inSight);
                withIt.add(
                        SqlTable.physical(first.image.equalsIgnoreCase("recursive") ? first.next.image : first.image));
                walk(child, recursive ? withIt : inSight);
                tablesUnder(child).stream().limit(1).forEach(table -> {
                    use(Access.MODIFY, table);
                    use(Access.INSERT, table);
                });
                inSight = withIt;
            } else {
                visit(child, inSight);
                walk(child, inSight);
            }
        }
    }

    private void visit(Node node, Set<String> commonTables) {
        Object value = node.jjtGetValue();
        Table read = value instanceof TableStatement whole
                ? whole.getTable()
                : node.getId() == CCJSqlParserTreeConstants.JJTFROMITEM && value instanceof Table table ? table : null;
        if (read != null
                && !read.getName().startsWith("'")
                && (read.getSchemaName() != null
                        || !commonTables.contains(SqlTable.of(read).name()))) {
            use(Access.READ, read);
        }
        if (node.getId() == CCJSqlParserTreeConstants.JJTPLAINSELECT && value instanceof PlainSelect select) {
            Stream.ofNullable(select.getIntoTables())
                    .flatMap(List::stream)
                    .forEach(table -> created(table, List.of(), true, true));
        }
    }

    /** The tables that a statement names outside any FROM clause; the first is the one that it acts on. */
    private static List<Table> tablesUnder(Node node) {
        List<Table> tables = new ArrayList<>();
        for (Node child : children(node)) {
            if (child.getId() == CCJSqlParserTreeConstants.JJTTABLENAME) {
                tables.add((Table) child.jjtGetValue());
            } else if (child.jjtGetValue() == null && child.getId() != CCJSqlParserTreeConstants.JJTWITHITEM) {
                tables.addAll(tablesUnder(child));
            }
        }
        return tables;
    }

    private static List<Node> children(Node node) {
        return IntStream.range(0, node.jjtGetNumChildren())
                .mapToObj(node::jjtGetChild)
                .toList();
    }

    private void use(Access access, Table named) {
        SqlTable table = SqlTable.of(named);
        if (table.schema() != null || !temporary.contains(table.name())) {
            uses.add(new SqlFacts.Use(access, table));
        }
    }
}
