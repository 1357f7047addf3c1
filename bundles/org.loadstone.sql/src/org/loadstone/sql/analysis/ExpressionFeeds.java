package org.loadstone.sql.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.DateUnitExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.LambdaExpression;
import net.sf.jsqlparser.expression.TranscodingFunction;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.relational.ExistsExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.AllTableColumns;
import net.sf.jsqlparser.statement.select.Select;
import org.loadstone.model.design.Names;

/** Finds what an expression's value comes from. */
final class ExpressionFeeds {
    private final QueryColumns queries;
    private final Sight sight;
    private final List<Feeds> found = new ArrayList<>();
    private final List<String> lambdaParameters = new ArrayList<>();

    private ExpressionFeeds(QueryColumns queries, Sight sight) {
        this.queries = queries;
        this.sight = sight;
    }

    static Feeds value(Expression expression, QueryColumns queries, Sight sight) {
        ExpressionFeeds walker = new ExpressionFeeds(queries, sight);
        walker.walk(expression, Role.VALUE);
        Feeds feeds = Feeds.all(walker.found);
        if (feeds.values().isEmpty()) {
            feeds = feeds.and(Feeds.generated(""));
        } else if (columnName(expression)
                .filter(name -> !name.startsWith(Origin.PARAMETER_MARK))
                .isPresent()) {
            return feeds;
        }
        return feeds.through(expression.toString().replace(SqlTable.DOT, '.'));
    }

    /** Each column gets the part of the condition that it stands in. @param condition null for none */
    static Feeds condition(Expression condition, QueryColumns queries, Sight sight) {
        List<Feeds> parts = new ArrayList<>();
        Expression rest = condition;
        while (rest instanceof ParenthesedExpressionList<?> enclosed && enclosed.size() == 1) {
            rest = enclosed.get(0);
        }
        while (rest instanceof AndExpression both) {
            parts.add(0, value(both.getRightExpression(), queries, sight));
            rest = both.getLeftExpression();
        }
        if (rest != null) {
            parts.add(0, value(rest, queries, sight));
        }
        return Feeds.all(parts).as(Role.FILTER);
    }

    /** The name, if the expression is nothing but a column. */
    static Optional<String> columnName(Expression expression) {
        if (expression instanceof DateUnitExpression unit) {
            // The parser takes a column named day or year for the unit.
            return Optional.of(Names.fold(unit.toString()));
        }
        return expression instanceof Column column && column.getArrayConstructor() == null
                ? Optional.of(Sight.name(column.getColumnName()))
                : Optional.empty();
    }

    private void walk(Object node, Role role) {
        if (node instanceof Column column) {
            found.add(column(column).as(role));
            walk(column.getArrayConstructor(), role);
        } else if (node instanceof DateUnitExpression unit) {
            found.add(bare(Names.fold(unit.toString())).as(role));
        } else if (node instanceof ExistsExpression exists && exists.getRightExpression() instanceof Select query) {
            found.add(queries.of(query, sight).which().as(role));
        } else if (node instanceof Select query) {
            Relation result = queries.of(query, sight);
            found.add(result.everything().as(role).and(result.which().as(Role.FILTER)));
        } else if (node instanceof AllColumns all) {
            found.add(star(all).as(role));
        } else if (node instanceof LambdaExpression lambda) {
            List<String> names =
                    lambda.getIdentifiers().stream().map(Sight::name).toList();
            lambdaParameters.addAll(names);
            walk(lambda.getExpression(), role);
            names.forEach(lambdaParameters::remove);
        } else if (node instanceof AnalyticExpression window) {
            window(window, role);
        } else if (node instanceof Function function) {
            function(function, role);
        } else if (node instanceof TranscodingFunction convert && convert.getColDataType() != null) {
            // The parser takes the first argument of convert(a, b) for a type.
            found.add(bare(Sight.name(convert.getColDataType().toString())).as(role));
            walk(convert.getExpression(), role);
        } else if (node != null) {
            SyntaxParts.of(node).forEach(part -> walk(part, role));
        }
    }

    private void window(AnalyticExpression window, Role role) {
        for (Object part : SyntaxParts.of(window)) {
            walk(part, part == window.getFilterExpression() ? Role.FILTER : role);
        }
        if (window.getWindowName() != null) {
            walk(sight.windows().get(Sight.name(window.getWindowName())), role);
        }
    }

    private void function(Function function, Role role) {
        List<String> name = Sight.orNone(function.getMultipartName());
        if (name.size() == 1 && Set.of("columns", "query", "query_table").contains(Sight.name(name.get(0)))) {
            found.add(Feeds.unknown(
                            name.get(0) + "(…) picks its columns when it runs",
                            sight.from().everything())
                    .as(role));
            return;
        }
        if (name.size() == 1
                && Sight.name(name.get(0)).equals("count")
                && Sight.orNone(function.getParameters()).isEmpty()) {
            found.add(sight.from().which().values().as(role));
        }
        if (name.size() > 1) {
            // DuckDB reads a.upper() as upper(a).
            String receiver = Sight.name(name.get(name.size() - 2));
            (name.size() > 2
                            ? sight.input(Sight.name(name.get(0))).map(input -> input.column(receiver))
                            : sight.declared(receiver))
                    .ifPresent(feeds -> found.add(feeds.as(role)));
        }
        SyntaxParts.of(function).stream()
                .filter(part -> !(part instanceof Column) || part != function.getAttribute())
                .forEach(part -> walk(part, role));
    }

    /** As in {@code count(*)}, which takes the rows and none of their columns. */
    private Feeds star(AllColumns all) {
        return all instanceof AllTableColumns ofOne
                ? queries.labelled(ofOne.getTable(), sight).everything()
                : sight.from().which().values();
    }

    private Feeds column(Column column) {
        String name = Sight.name(column.getColumnName());
        if (column.getTable() == null || column.getTable().getName() == null) {
            return ExpressionAnalyzer.CONSTANTS.contains(Names.fold(column.getColumnName())) ? Feeds.NONE : bare(name);
        }
        String qualifier = Sight.name(column.getTable().getName());
        if (lambdaParameters.contains(qualifier)) {
            return Feeds.NONE;
        }
        Optional<String> schema =
                Optional.ofNullable(column.getTable().getSchemaName()).map(Sight::name);
        // What is no table may be a column, whose field is picked.
        return schema.flatMap(first ->
                        sight.input(Sight.wholeName(column.getTable())).or(() -> sight.input(first + "." + qualifier)))
                .map(input -> input.column(name))
                .or(() -> schema.flatMap(sight::input).flatMap(input -> input.field(qualifier)))
                .or(() -> sight.input(qualifier).map(input -> input.column(name)))
                .or(() -> sight.declared(schema.orElse(qualifier)))
                .orElseGet(() -> Feeds.unknown("'" + qualifier + "' is no table in sight", Feeds.NONE));
    }

    private Feeds bare(String name) {
        if (name.startsWith(Origin.PARAMETER_MARK)) {
            return Feeds.of(Origin.PARAMETERS, name.substring(Origin.PARAMETER_MARK.length()));
        }
        return lambdaParameters.contains(name) ? Feeds.NONE : sight.column(name);
    }
}
