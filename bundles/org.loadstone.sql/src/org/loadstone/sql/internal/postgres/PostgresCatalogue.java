package org.loadstone.sql.internal.postgres;

import java.util.Optional;
import org.loadstone.sql.dialect.Catalogue;
import org.loadstone.sql.dialect.ColumnType;
import org.loadstone.sql.text.SqlStatement;

public final class PostgresCatalogue implements Catalogue {
    private static final String USERS_SCHEMA = "n.nspname !~ '^pg_' and n.nspname <> 'information_schema'";
    /** A type modifier counts the four bytes of a value's header. */
    private static final int HEADER = 4;

    @Override
    public String columns() {
        return """
                select n.nspname, c.relname, c.relkind in ('v', 'm'), a.attname,
                  coalesce(b.typname, t.typname) || ' ' || case when b.oid is null then a.atttypmod else t.typtypmod end,
                  a.attnotnull,
                  case when a.attidentity = '' then pg_get_expr(d.adbin, d.adrelid)
                    else format('nextval(%L)', pg_get_serial_sequence(c.oid::regclass::text, a.attname)) end,
                  e.description, c.relhassubclass or c.relkind = 'f' or c.oid in (select inhrelid from pg_inherits)
                from pg_class c
                join pg_namespace n on n.oid = c.relnamespace
                join pg_attribute a on a.attrelid = c.oid and a.attnum > 0 and not a.attisdropped
                join pg_type t on t.oid = a.atttypid
                left join pg_type b on b.oid = t.typbasetype
                left join pg_attrdef d on d.adrelid = c.oid and d.adnum = a.attnum
                left join pg_description e on e.objoid = c.oid and e.objsubid = a.attnum and e.classoid = c.tableoid
                where c.relkind in ('r', 'p', 'f', 'v', 'm') and has_schema_privilege(n.oid, 'usage') and\s""" + USERS_SCHEMA + " order by 1, 2, a.attnum";
    }

    @Override
    public String keys() {
        return """
                select n.nspname, c.relname, k.kind, k.name, a.attname, tn.nspname, tc.relname, ta.attname
                from (
                  select i.indrelid as owner, x.relname as name,
                    case when i.indisprimary then 'key' when i.indisunique then 'unique' else 'index' end as kind,
                    (i.indkey::int2[])[0:i.indnkeyatts - 1] as columns, null::oid as target, null::int2[] as target_columns
                  from pg_index i join pg_class x on x.oid = i.indexrelid
                  where i.indexprs is null and i.indpred is null
                  union all
                  select conrelid, conname, 'reference', conkey, confrelid, confkey from pg_constraint where contype = 'f'
                ) k
                cross join unnest(k.columns, k.target_columns) with ordinality as p(number, target_number, place)
                join pg_class c on c.oid = k.owner
                join pg_namespace n on n.oid = c.relnamespace
                join pg_attribute a on a.attrelid = k.owner and a.attnum = p.number
                left join pg_class tc on tc.oid = k.target
                left join pg_namespace tn on tn.oid = tc.relnamespace
                left join pg_attribute ta on ta.attrelid = k.target and ta.attnum = p.target_number
                where\s""" + USERS_SCHEMA + " order by 1, 2, 4, p.place";
    }

    @Override
    public String views() {
        return """
                select case when n.oid = pg_my_temp_schema() then 'temp' else n.nspname end, c.relname, pg_get_viewdef(c.oid, true)
                from pg_class c join pg_namespace n on n.oid = c.relnamespace
                where c.relkind = 'v' and (n.oid = pg_my_temp_schema() or\s""" + USERS_SCHEMA + ")";
    }

    @Override
    public ColumnType type(String printed) {
        int space = printed.lastIndexOf(' ');
        String name = printed.substring(0, space);
        int raw = Integer.parseInt(printed.substring(space + 1));
        if (name.startsWith("time") && raw >= 0) {
            return PostgresTypes.named(name, 0, 0).keepingDigits(raw);
        }
        int modifier = Math.max(0, raw - HEADER);
        return name.equals("numeric")
                ? PostgresTypes.named(name, modifier >> Short.SIZE, modifier & Character.MAX_VALUE)
                : PostgresTypes.named(name, modifier, 0);
    }

    @Override
    public String viewQuery(String definition) {
        return SqlStatement.split(definition).get(0).text();
    }

    @Override
    public Optional<String> identity() {
        return Optional.of("select extract(epoch from pg_postmaster_start_time()) || ' ' || current_database()");
    }
}
