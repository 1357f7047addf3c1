package org.loadstone.sql.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import net.sf.jsqlparser.expression.Alias;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.select.FromItem;
import net.sf.jsqlparser.statement.select.Join;
import net.sf.jsqlparser.statement.select.LateralSubSelect;
import net.sf.jsqlparser.statement.select.ParenthesedFromItem;
import net.sf.jsqlparser.statement.select.Pivot;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.SelectItem;
import net.sf.jsqlparser.statement.select.TableFunction;
import net.sf.jsqlparser.statement.select.UnPivot;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.sql.analysis.ColumnFacts.Field;
import org.loadstone.sql.text.SqlToken;

/** Brings the inputs of a query, and their joins, into its sight. */
final class FromClause {
    /** The table functions that make their rows from their arguments alone. Any other may read tables. */
    private static final String PURE =
            "unnest|range|generate_(series|subscripts)|(string|regexp_split)_to_table|regexp_matches"
                    + "|jsonb?_(each|array_elements|object_keys|to_record|populate_record|path_query|tree).*";

    private final QueryColumns queries;
    private final Sight sight;

    FromClause(QueryColumns queries, Sight sight) {
        this.queries = queries;
        this.sight = sight;
    }

    /** Either may be null. */
    void add(FromItem first, List<Join> joins) {
        if (first != null) {
            Relation before = sight.from();
            sight.from(before.beside(joined(first, joins)));
        }
    }

    private Relation joined(FromItem first, List<Join> joins) {
        Relation before = sight.from();
        Relation left = input(first);
        for (Join join : Sight.orNone(joins)) {
            sight.from(before.beside(left));
            if (join.isSimple()) {
                // A comma binds less tightly than JOIN, so a later USING does not look at what stands before it.
                List<Join> rest = joins.subList(joins.indexOf(join) + 1, joins.size());
                return left.beside(joined(join.getFromItem(), rest));
            }
            Relation right = input(join.getFromItem());
            Relation both = merged(left, right, join);
            sight.from(before.beside(both));
            for (Expression condition : join.getOnExpressions()) {
                both = both.filtered(ExpressionFeeds.condition(condition, queries, sight));
            }
            left = join.isSemi() ? left.filtered(both.which()) : both;
        }
        sight.from(before);
        return left;
    }

    /** With one column for each that USING or NATURAL names. */
    private static Relation merged(Relation left, Relation right, Join join) {
        List<String> shared = join.isNatural()
                ? left.fields().stream()
                        .map(Field::name)
                        .filter(name -> right.field(name).isPresent())
                        .toList()
                : Sight.orNone(join.getUsingColumns()).stream()
                        .map(QueryColumns::nameOf)
                        .toList();
        List<Field> fields = new ArrayList<>();
        Feeds compared = Feeds.NONE;
        for (String name : shared) {
            Feeds both = left.column(name).and(right.column(name));
            fields.add(new Field(name, join.isLeft() ? left.column(name) : join.isRight() ? right.column(name) : both));
            compared = compared.and(both.through("using (" + name + ")"));
        }
        if (join.isNatural() && !(left.isPositional() && right.isPositional())) {
            Feeds why = Feeds.unknown(
                    "a natural join goes by columns that are not declared",
                    left.which().and(right.which()).values());
            return left.beside(right)
                    .map(feeds -> feeds.and(why), left.which().and(right.which()))
                    .filtered(why);
        }
        return new Relation(fields, List.of(), Feeds.NONE)
                .beside(left.without(shared))
                .beside(right.without(shared))
                .filtered(compared);
    }

    private Relation input(FromItem item) {
        Alias alias = item.getAlias();
        Relation relation = unlabelled(item).renamed(columnNames(alias));
        if (item instanceof Table table && alias == null) {
            sight.input(Sight.name(table.getName()), relation);
            if (table.getSchemaName() != null) {
                sight.input(Sight.name(table.getSchemaName()) + "." + Sight.name(table.getName()), relation);
                sight.input(Sight.wholeName(table), relation);
            }
        } else if (alias != null) {
            sight.input(Sight.name(alias.getName()), relation);
        }
        if (item.getPivot() != null) {
            return labelled(pivoted(relation, item.getPivot()), item.getPivot().getAlias());
        }
        return item.getUnPivot() == null
                ? relation
                : labelled(
                        unpivoted(relation, item.getUnPivot()),
                        item.getUnPivot().getAlias());
    }

    private Relation labelled(Relation relation, Alias alias) {
        Relation renamed = relation.renamed(columnNames(alias));
        if (alias != null) {
            sight.input(Sight.name(alias.getName()), renamed);
        }
        return renamed;
    }

    private static List<String> columnNames(Alias alias) {
        return alias == null
                ? List.of()
                : Sight.orNone(alias.getAliasColumns()).stream()
                        .map(column -> Sight.name(column.name))
                        .toList();
    }

    private Relation unlabelled(FromItem item) {
        if (item instanceof Table table) {
            return queries.table(table, sight);
        }
        if (item instanceof Select query) {
            return queries.of(query, item instanceof LateralSubSelect ? sight : sight.withoutInputs());
        }
        if (item instanceof ParenthesedFromItem enclosed) {
            return joined(enclosed.getFromItem(), enclosed.getJoins());
        }
        if (item instanceof TableFunction call && !call.isRowsFrom()) {
            return called(call);
        }
        throw new LoadstoneException("its FROM clause is not understood");
    }

    private Relation called(TableFunction call) {
        Function function = call.getFunction();
        String name = Sight.name(function.getName());
        Feeds feeds = ExpressionFeeds.value(function, queries, sight);
        if (!name.matches(PURE)) {
            feeds = Feeds.unknown("the function " + name + " may read anything", feeds);
        }
        List<String> names = new ArrayList<>(columnNames(call.getAlias()));
        boolean single = Set.of("unnest", "range", "generate_series").contains(name);
        if (names.isEmpty() && single) {
            // The databases name the one column differently: after the alias, or after the function.
            names.add(
                    call.getAlias() == null ? name : Sight.name(call.getAlias().getName()));
        } else if (names.isEmpty() && name.matches("jsonb?_(each|array_elements)(_text)?")) {
            names.addAll(name.contains("each") ? List.of("key", "value") : List.of("value"));
        }
        Feeds which = feeds.as(name.matches(PURE) ? Role.FILTER : Role.UNKNOWN);
        if (names.isEmpty()) {
            return Relation.opaque(feeds, which);
        }
        List<Field> fields = new ArrayList<>();
        List<? extends Expression> arrays = name.equals("unnest") ? Sight.orNone(function.getParameters()) : List.of();
        for (int i = 0; i < names.size(); i++) {
            boolean own = arrays.size() > 1 && i < arrays.size();
            fields.add(new Field(
                    names.get(i),
                    own ? ExpressionFeeds.value(arrays.get(i), queries, sight).through("unnest") : feeds));
        }
        return new Relation(fields, List.of(), which);
    }

    private Relation pivoted(Relation input, Pivot pivot) {
        if (pivot.getFunctionItems().size() > 1
                || pivot.getFunctionItems().get(0).getAlias() != null
                || pivot.getSingleInItems() == null) {
            Feeds why = Feeds.unknown("the names of a pivot's columns differ between databases", input.everything());
            return Relation.opaque(why, input.which());
        }
        Function aggregate = pivot.getFunctionItems().get(0).getExpression();
        Feeds value = over(input, aggregate);
        Feeds picked = over(input, pivot.getForColumns()).as(Role.FILTER);
        // The columns that it names are used up, and it groups by the others.
        List<String> used = SqlToken.of(aggregate.getParameters() + " " + pivot.getForColumns()).stream()
                .map(SqlToken::folded)
                .toList();
        List<Field> fields = pivot.getSingleInItems().stream()
                .map(item -> new Field(
                        Sight.name(item.getAlias() == null ? item.toString().replace("'", "") : item.getAliasName()),
                        value.and(picked)))
                .toList();
        return input.without(used).beside(new Relation(fields, List.of(), Feeds.NONE));
    }

    private Relation unpivoted(Relation input, UnPivot unpivot) {
        List<Expression> spread = unpivot.getUnPivotInClause().stream()
                .<Expression>map(SelectItem::getExpression)
                .toList();
        Feeds values = Feeds.all(
                        spread.stream().map(column -> over(input, column)).toList())
                .through("unpivot");
        List<Field> fields = new ArrayList<>();
        unpivot.getUnPivotForClause()
                .forEach(column -> fields.add(
                        new Field(QueryColumns.nameOf(column), Feeds.generated("the name of an unpivoted column"))));
        boolean one = unpivot.getUnPivotClause().size() == 1;
        unpivot.getUnPivotClause()
                .forEach(column -> fields.add(new Field(
                        QueryColumns.nameOf(column),
                        one ? values : Feeds.unknown("it unpivots several values", values))));
        return input.without(spread.stream().map(QueryColumns::nameOf).toList())
                .beside(new Relation(fields, List.of(), Feeds.NONE));
    }

    private Feeds over(Relation input, Expression expression) {
        Sight inner = new Sight(sight);
        inner.from(input);
        return ExpressionFeeds.value(expression, queries, inner);
    }
}
