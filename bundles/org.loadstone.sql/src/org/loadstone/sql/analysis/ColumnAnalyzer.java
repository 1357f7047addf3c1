package org.loadstone.sql.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.statement.alter.Alter;
import net.sf.jsqlparser.statement.alter.AlterExpression;
import net.sf.jsqlparser.statement.alter.AlterOperation;
import net.sf.jsqlparser.statement.create.index.CreateIndex;
import net.sf.jsqlparser.statement.create.table.CreateTable;
import net.sf.jsqlparser.statement.create.view.CreateView;
import net.sf.jsqlparser.statement.drop.Drop;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.truncate.Truncate;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.TableName;
import org.loadstone.sql.analysis.ColumnFacts.Field;
import org.loadstone.sql.text.SqlLexer;
import org.loadstone.sql.text.SqlStatement;
import org.loadstone.sql.text.SqlToken;

/** Works out the {@link ColumnFacts} of a query or a script, statement by statement. */
final class ColumnAnalyzer {
    private static final Pattern BY_NAME = Pattern.compile("(?is)\\binsert\\s+into\\s+\\S+\\s+by\\s+name\\b");
    private static final Pattern INSERT_OR = Pattern.compile("(?is)\\binsert\\s+or\\s+(replace|ignore)\\b");
    /** The parser takes these words for an alias. */
    private static final Pattern SEMI_JOIN = Pattern.compile("(?i)(\\bleft\\s+)?\\b(semi|anti)\\s+join\\b");

    private static final Pattern POSITIONAL_JOIN = Pattern.compile("(?i)\\bpositional\\s+join\\b");
    private static final Pattern INTO_TEMPORARY = Pattern.compile("(?i)\\binto\\s+temp(orary)?\\s+(?!from\\b)");
    private static final Set<String> HARMLESS =
            Set.of("vacuum", "checkpoint", "pragma", "refresh", "reindex", "cluster");

    private final ScriptTables tables;
    private ColumnFacts.Rows result = ColumnFacts.Rows.NONE;
    private Feeds untraced = Feeds.NONE;

    private ColumnAnalyzer(ScriptTables tables) {
        this.tables = tables;
    }

    static ColumnFacts analyze(
            String sql, String location, Set<String> catalogs, Function<TableName, TableShape> design) {
        ColumnAnalyzer analyzer = new ColumnAnalyzer(new ScriptTables(table -> table.at(location, catalogs), design));
        for (SqlStatement statement : SqlStatement.split(sql)) {
            String word = statement.opening().get(0);
            if (statement.controlsTransaction() || SqlAnalyzer.NEUTRAL.contains(word) || HARMLESS.contains(word)) {
                continue;
            }
            try {
                analyzer.follow(statement);
            } catch (LoadstoneException e) {
                analyzer.giveUp(statement, e.getMessage());
            } catch (RuntimeException | StackOverflowError e) {
                // The parser takes the SQL of many databases, and gives some of it shapes that ours never have.
                analyzer.giveUp(statement, "it is not understood");
            }
        }
        return new ColumnFacts(analyzer.result, analyzer.tables.writes(), analyzer.untraced);
    }

    private void follow(SqlStatement written) {
        String code = INSERT_OR.matcher(withWholeNames(written.code())).replaceFirst("insert");
        code = POSITIONAL_JOIN
                .matcher(SEMI_JOIN.matcher(code).replaceAll("left semi join"))
                .replaceAll("cross join");
        Statement statement = SqlAnalyzer.parse(new SqlStatement(code, code)).statement();
        Changes changes = new Changes(tables, BY_NAME.matcher(code).find());
        boolean temporary = isTemporary(written);
        if (statement instanceof Select query) {
            Relation rows = changes.queries().of(query, null);
            result = rows.rows();
            if (query instanceof PlainSelect select) {
                Sight.orNone(select.getIntoTables())
                        .forEach(table -> tables.create(SqlTable.of(table), temporary, rows));
            }
        } else if (statement instanceof CreateTable create) {
            tables.create(SqlTable.of(create.getTable()), temporary, contents(create, changes.queries()));
        } else if (statement instanceof CreateView create) {
            List<String> names = Sight.orNone(create.getColumnNames()).stream()
                    .map(QueryColumns::nameOf)
                    .toList();
            tables.create(
                    SqlTable.of(create.getView()),
                    temporary,
                    changes.queries().of(create.getSelect(), null).renamed(names));
        } else if (statement instanceof Drop drop) {
            drop.getNames().forEach(table -> tables.drop(SqlTable.of(table)));
        } else if (statement instanceof Truncate truncate) {
            truncate.getTables().forEach(table -> tables.clear(SqlTable.of(table)));
        } else if (statement instanceof Alter alter) {
            alter.getAlterExpressions().forEach(change -> altered(alter.getTable(), change));
        } else if (!(statement instanceof CreateIndex)) {
            changes.follow(statement, null);
        }
    }

    private static boolean isTemporary(SqlStatement statement) {
        List<String> opening = statement.opening();
        return opening.get(0).equals("create")
                ? (opening.contains("temp") || opening.contains("temporary")) && opening.indexOf("table") != 1
                : INTO_TEMPORARY.matcher(statement.code()).find();
    }

    private Relation contents(CreateTable create, QueryColumns queries) {
        List<String> names = new ArrayList<>(Sight.orNone(create.getColumns()));
        Sight.orNone(create.getColumnDefinitions()).forEach(column -> names.add(column.getColumnName()));
        names.replaceAll(Sight::name);
        if (create.getSelect() != null) {
            return queries.of(create.getSelect(), null).renamed(names);
        }
        if (create.getLikeTable() != null) {
            tables.read(SqlTable.of(create.getLikeTable())).fields().forEach(field -> names.add(field.name()));
        }
        return new Relation(
                names.stream().map(name -> new Field(name, Feeds.NONE)).toList(), List.of(), Feeds.NONE);
    }

    private void altered(Table table, AlterExpression change) {
        SqlTable old = SqlTable.of(table);
        if (change.getOperation() == AlterOperation.RENAME_TABLE) {
            Relation rows = tables.read(old);
            boolean temporary = tables.isTemporary(old);
            tables.drop(old);
            tables.create(
                    new SqlTable(old.catalog(), old.schema(), SqlTable.physical(change.getNewTableName())),
                    temporary,
                    rows);
        } else if (tables.isTemporary(old) && change.getOperation() != AlterOperation.ADD) {
            throw new LoadstoneException("it alters a temporary table");
        }
    }

    /** Keeps what the words alone make certain: the table that the statement writes, and that it may read those it names. */
    private void giveUp(SqlStatement statement, String reason) {
        List<SqlToken> tokens = SqlToken.of(statement.code());
        List<Feeds> named = new ArrayList<>();
        for (int i = 1; i < tokens.size(); i++) {
            if (Set.of("from", "join", "using", "pivot", "unpivot", ",")
                    .contains(tokens.get(i - 1).folded())) {
                tableAt(tokens, i)
                        .map(tables::read)
                        .filter(table -> !table.fields().isEmpty())
                        .ifPresent(table -> named.add(table.which().values()));
            }
        }
        Feeds why = Feeds.unknown("the SQL cannot be followed: " + reason, Feeds.all(named));
        untraced = untraced.and(why);
        result = ColumnFacts.Rows.unknown(why);
        target(tokens).ifPresent(table -> {
            if (statement.opening().get(0).equals("create")) {
                tables.create(table, isTemporary(statement), Relation.opaque(why, why));
            } else {
                tables.write(table, Relation.opaque(why, Feeds.NONE));
            }
        });
    }

    private static Optional<SqlTable> target(List<SqlToken> all) {
        List<SqlToken> tokens = all.subList(afterCommonTables(all), all.size());
        String verb = tokens.isEmpty() ? "" : tokens.get(0).folded();
        String before = switch (verb) {
            case "insert", "merge" -> "into";
            case "create", "alter" -> "table";
            case "delete" -> "from";
            case "update", "copy" -> verb;
            default -> "";
        };
        boolean exports = verb.equals("copy") && tokens.stream().anyMatch(token -> token.is("to"));
        for (int i = 0; !exports && i < Math.min(5, tokens.size() - 1); i++) {
            if (tokens.get(i).is(before)) {
                return tableAt(tokens, tokens.get(i + 1).is("if") ? i + (verb.equals("create") ? 4 : 3) : i + 1);
            }
        }
        return Optional.empty();
    }

    /** Where a change starts that has a WITH clause before it. */
    private static int afterCommonTables(List<SqlToken> tokens) {
        for (int i = 1; i < tokens.size() && tokens.get(0).is("with"); i++) {
            if (tokens.get(i - 1).is(")")
                    && Stream.of("insert", "update", "delete", "merge").anyMatch(tokens.get(i)::is)) {
                return i;
            }
        }
        return 0;
    }

    private static Optional<SqlTable> tableAt(List<SqlToken> tokens, int at) {
        if (at >= tokens.size() || !tokens.get(at).isName()) {
            return Optional.empty();
        }
        SqlTable table = new SqlTable(null, tokens.get(at).folded());
        for (int next = at + 2; next < tokens.size() && tokens.get(next - 1).is("."); next += 2) {
            table = new SqlTable(table.schema(), table.name(), tokens.get(next).folded());
        }
        return Optional.of(table);
    }

    private static String withWholeNames(String code) {
        return SqlLexer.pieces(code).stream()
                .map(piece -> piece.type() == SqlLexer.Type.QUOTED_NAME
                        ? piece.text().replace('.', SqlTable.DOT)
                        : piece.text())
                .collect(Collectors.joining());
    }
}
