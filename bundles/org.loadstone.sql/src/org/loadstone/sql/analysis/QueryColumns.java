package org.loadstone.sql.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.CastExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.AllTableColumns;
import net.sf.jsqlparser.statement.select.FunctionAllColumns;
import net.sf.jsqlparser.statement.select.IntersectOp;
import net.sf.jsqlparser.statement.select.OrderByElement;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.SelectItem;
import net.sf.jsqlparser.statement.select.SetOperation;
import net.sf.jsqlparser.statement.select.SetOperationList;
import net.sf.jsqlparser.statement.select.TableStatement;
import net.sf.jsqlparser.statement.select.UnionOp;
import net.sf.jsqlparser.statement.select.Values;
import net.sf.jsqlparser.statement.select.WithItem;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.sql.analysis.ColumnFacts.Field;

/** Follows the columns of queries. */
final class QueryColumns {
    private final Function<SqlTable, Relation> tables;
    private final BiFunction<Statement, Sight, Relation> changes;

    /** @param changes follows a statement in a WITH clause, and gives what that returns */
    QueryColumns(Function<SqlTable, Relation> tables, BiFunction<Statement, Sight, Relation> changes) {
        this.tables = tables;
        this.changes = changes;
    }

    Relation of(Select query, Sight outer) {
        Sight sight = with(query.getWithItemsList(), outer);
        if (query instanceof PlainSelect select) {
            return plain(select, sight);
        }
        Relation result;
        if (query instanceof ParenthesedSelect enclosed) {
            result = of(enclosed.getSelect(), sight);
        } else if (query instanceof SetOperationList set) {
            result = combined(set, sight);
        } else if (query instanceof Values values) {
            result = values(values, sight);
        } else if (query instanceof TableStatement whole) {
            result = table(whole.getTable(), sight);
        } else {
            throw new LoadstoneException("its columns depend on the data");
        }
        sight.from(result);
        return result.filtered(keys(ordering(query), result, sight, true).and(limits(query, sight)));
    }

    /** A new sight, with the common tables of a WITH clause, which may be null. */
    Sight with(List<WithItem<?>> items, Sight outer) {
        Sight sight = new Sight(outer);
        boolean recursive = Sight.orNone(items).stream().anyMatch(WithItem::isRecursive);
        for (WithItem<?> item : Sight.orNone(items)) {
            String name = Sight.name(item.getAliasName());
            List<String> columns = Sight.orNone(item.getWithItemList()).stream()
                    .map(column -> nameOf(column.getExpression()))
                    .toList();
            if (!(item.getParenthesedStatement() instanceof ParenthesedSelect query)) {
                sight.commonTable(
                        name,
                        changes.apply(item.getParenthesedStatement(), sight).renamed(columns));
            } else if (recursive && query.getSelect() instanceof SetOperationList set) {
                recurse(name, columns, set, sight);
            } else {
                sight.commonTable(name, of(query, sight).renamed(columns));
            }
        }
        return sight;
    }

    /** Goes round until no column gains an origin, since values may move from one column to another in each round. */
    private void recurse(String name, List<String> columns, SetOperationList set, Sight sight) {
        Relation known =
                of(set.getSelects().get(0), with(set.getWithItemsList(), sight)).renamed(columns);
        Relation before;
        do {
            before = known;
            sight.commonTable(name, known);
            Relation next = of(set, sight).renamed(columns);
            List<Field> fields = new ArrayList<>();
            for (Field field : next.fields()) {
                Feeds earlier = before.field(field.name())
                        .filter(any -> !field.name().isEmpty())
                        .orElse(Feeds.NONE);
                fields.add(new Field(field.name(), earlier.widened(field.feeds())));
            }
            known = new Relation(fields, next.open(), before.which().widened(next.which()));
        } while (size(known) > size(before));
        sight.commonTable(name, known);
    }

    private static int size(Relation relation) {
        return relation.fields().stream()
                        .mapToInt(field -> field.feeds().origins().size())
                        .sum()
                + relation.which().origins().size();
    }

    Relation table(Table table, Sight sight) {
        if (table.getName().startsWith("'")) {
            Feeds file = Feeds.unknown("it reads the file " + table.getName() + ", which is no table", Feeds.NONE);
            return Relation.opaque(file, file);
        }
        Optional<Relation> common =
                table.getSchemaName() == null ? sight.commonTable(Sight.name(table.getName())) : Optional.empty();
        return common.orElseGet(() -> tables.apply(SqlTable.of(table)));
    }

    /** The input before {@code .*}. */
    Relation labelled(Table label, Sight sight) {
        String name = Sight.name(label.getName());
        return Optional.ofNullable(label.getSchemaName())
                .flatMap(schema ->
                        sight.input(Sight.wholeName(label)).or(() -> sight.input(Sight.name(schema) + "." + name)))
                .or(() -> sight.input(name))
                .orElseGet(() -> Relation.opaque(
                        sight.declared(name)
                                .orElseGet(() -> Feeds.unknown("'" + name + "' is no table in sight", Feeds.NONE)),
                        Feeds.NONE));
    }

    private Relation plain(PlainSelect select, Sight sight) {
        new FromClause(this, sight).add(select.getFromItem(), select.getJoins());
        Sight.orNone(select.getWindowDefinitions())
                .forEach(window -> sight.windows().put(Sight.name(window.getWindowName()), window));
        Relation result = items(select.getSelectItems(), sight);
        List<Feeds> conditions = new ArrayList<>();
        conditions.add(ExpressionFeeds.condition(select.getWhere(), this, sight));
        if (select.getGroupBy() != null) {
            List<Expression> keys =
                    new ArrayList<>(Sight.orNone(select.getGroupBy().getGroupByExpressionList()));
            Sight.orNone(select.getGroupBy().getGroupingSets()).forEach(keys::addAll);
            conditions.add(keys(keys, result, sight, false));
        }
        conditions.add(ExpressionFeeds.condition(select.getHaving(), this, sight));
        conditions.add(ExpressionFeeds.condition(select.getQualify(), this, sight));
        List<Expression> ordering = new ArrayList<>(ordering(select));
        if (select.getDistinct() != null) {
            Sight.orNone(select.getDistinct().getOnSelectItems()).forEach(item -> ordering.add(item.getExpression()));
        }
        conditions.add(keys(ordering, result, sight, true));
        conditions.add(limits(select, sight));
        return result.filtered(Feeds.all(conditions));
    }

    private Feeds limits(Select query, Sight sight) {
        return Feeds.all(Stream.of(
                        query.getLimit() == null ? null : query.getLimit().getRowCount(),
                        query.getOffset() == null ? null : query.getOffset().getOffset(),
                        query.getFetch() == null ? null : query.getFetch().getExpression())
                .map(count -> ExpressionFeeds.condition(count, this, sight))
                .toList());
    }

    private static List<Expression> ordering(Select query) {
        return Sight.orNone(query.getOrderByElements()).stream()
                .map(OrderByElement::getExpression)
                .toList();
    }

    /** What a query groups or sorts by, which may be its own results by number or by name. */
    private Feeds keys(List<Expression> keys, Relation result, Sight sight, boolean resultsFirst) {
        List<Feeds> all = new ArrayList<>();
        for (Expression key : keys) {
            Optional<Feeds> named = resultsFirst && !key.toString().contains(".")
                    ? ExpressionFeeds.columnName(key).flatMap(result::field)
                    : Optional.empty();
            if (key instanceof LongValue number) {
                all.add(result.at((int) Math.max(0, number.getValue() - 1)));
            } else if (!key.toString().equalsIgnoreCase("all")) {
                all.add(named.orElseGet(() -> ExpressionFeeds.value(key, this, sight)));
            }
        }
        return Feeds.all(all);
    }

    /** A select list, or what follows RETURNING. */
    Relation items(List<SelectItem<?>> items, Sight sight) {
        List<Field> fields = new ArrayList<>();
        List<Relation.Open> open = new ArrayList<>();
        for (SelectItem<?> item : items) {
            Expression expression = item.getExpression();
            if (expression instanceof AllColumns all) {
                Relation expanded = star(all, sight);
                fields.addAll(expanded.fields());
                open.addAll(expanded.open());
                continue;
            }
            Feeds feeds = ExpressionFeeds.value(expression, this, sight);
            if (item.getAlias() != null) {
                fields.add(new Field(Sight.name(item.getAlias().getName()), feeds));
                sight.alias(Sight.name(item.getAlias().getName()), feeds);
            } else if (nameOf(expression).equals("columns")
                    && ExpressionFeeds.columnName(expression).isEmpty()) {
                open.addAll(Relation.opaque(feeds, Feeds.NONE).open());
            } else {
                fields.add(new Field(nameOf(expression), feeds));
            }
        }
        return new Relation(fields, open, sight.from().which());
    }

    private Relation star(AllColumns all, Sight sight) {
        if (all instanceof FunctionAllColumns call) {
            return Relation.opaque(ExpressionFeeds.value(call.getFunction(), this, sight), Feeds.NONE);
        }
        Relation whole = all instanceof AllTableColumns ofOne ? labelled(ofOne.getTable(), sight) : sight.from();
        Relation kept = whole.without(Sight.orNone(all.getExceptColumns()).stream()
                .map(QueryColumns::nameOf)
                .toList());
        List<Field> fields = new ArrayList<>(kept.fields());
        for (SelectItem<?> item : Sight.orNone(all.getReplaceExpressions())) {
            Field other = new Field(
                    Sight.name(item.getAliasName()), ExpressionFeeds.value(item.getExpression(), this, sight));
            fields.replaceAll(field -> field.name().equals(other.name()) ? other : field);
            if (!fields.contains(other)) {
                fields.add(other);
            }
        }
        return new Relation(fields, kept.open(), kept.which());
    }

    /** The name of a result without an alias, as PostgreSQL gives it. */
    static String nameOf(Expression expression) {
        if (expression instanceof CastExpression cast) {
            return nameOf(cast.getLeftExpression());
        }
        if (expression instanceof ParenthesedExpressionList<?> enclosed && enclosed.size() == 1) {
            return nameOf(enclosed.get(0));
        }
        if (expression instanceof net.sf.jsqlparser.expression.Function function && function.getName() != null) {
            return Sight.name(function.getName());
        }
        return expression instanceof AnalyticExpression window
                ? Sight.name(window.getName())
                : ExpressionFeeds.columnName(expression).orElse("");
    }

    private Relation combined(SetOperationList set, Sight sight) {
        // INTERSECT binds tighter than the others, so its operands share the fate of the first of them.
        Relation result = of(set.getSelects().get(0), sight);
        boolean removing = false;
        for (int i = 1; i < set.getSelects().size(); i++) {
            SetOperation operation = set.getOperations().get(i - 1);
            Relation next = of(set.getSelects().get(i), sight);
            removing = operation instanceof IntersectOp ? removing : !(operation instanceof UnionOp);
            if (removing) {
                result = result.filtered(next.everything().through("except").and(next.which()));
            } else {
                result = operation.toString().contains("BY NAME") ? result.aboveByName(next) : result.above(next);
            }
        }
        return result;
    }

    private Relation values(Values values, Sight sight) {
        List<? extends Expression> rows = values.getExpressions() instanceof ParenthesedExpressionList<?> only
                ? List.of(only)
                : values.getExpressions();
        return rows.stream()
                .map(row -> row(row instanceof ParenthesedExpressionList<?> list ? list : List.of(row), sight))
                .reduce(Relation::above)
                .orElse(Relation.EMPTY);
    }

    Relation row(List<? extends Expression> values, Sight sight) {
        return new Relation(
                IntStream.range(0, values.size())
                        .mapToObj(i -> new Field("column" + (i + 1), ExpressionFeeds.value(values.get(i), this, sight)))
                        .toList(),
                List.of(),
                Feeds.NONE);
    }
}
