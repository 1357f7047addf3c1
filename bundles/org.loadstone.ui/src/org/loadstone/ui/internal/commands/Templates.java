package org.loadstone.ui.internal.commands;

import java.util.List;
import org.loadstone.lang.Lode;
import org.loadstone.model.DesignObject;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.Scope;

/** What a new object starts as: the usual lines of its kind, with names from the design where there are any. */
final class Templates {
    private Templates() {}

    static DesignObject of(Kind kind, Design design, String container) {
        Scope scope = design.scope(container).orElseThrow();
        List<String> locations = design.topLevel().names(Kind.LOCATION);
        String location = locations.isEmpty() ? "dw" : locations.get(0);
        String stem = (kind == Kind.TABLE ? location + "." : "") + "new_"
                + kind.word().replace('-', '_');
        String name = stem;
        for (int number = 2; scope.member(kind, name).isPresent(); number++) {
            name = stem + number;
        }
        String rest = switch (kind) {
            case CONFIGURATION ->
                "{\n// Connect each location to a JDBC URL or a folder.\nconnect " + location
                        + " \"jdbc:duckdb:warehouse.duckdb\" }";
            case PHASE -> "{ after stage }";
            case PARAMETER -> "varchar = \"\"";
            case TABLE -> "{ column id int key column name varchar(80) }";
            case TASK ->
                "{\n// Ctrl+Space completes keywords and names.\nquery " + location + " \"select 1 as id\" into "
                        + location + ".target_table replace }";
            case SUBJECT_AREA -> "{\n// Name the tables to load after 'facts'.\n}";
            case PLAN -> "{\n// Name what to run after 'subject areas' or 'tasks'.\n}";
            default -> "{ description \"\" }";
        };
        return Lode.read(kind.label() + " " + name + " " + rest);
    }
}
