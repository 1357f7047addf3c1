package org.loadstone.deploy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.emf.common.util.ECollections;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.loadstone.model.Column;
import org.loadstone.model.LodeFactory;
import org.loadstone.model.Table;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.Scope;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Tables;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.file.CsvFile;
import org.loadstone.sql.file.SourceFiles;
import org.loadstone.sql.file.TypeGuesses;

/** Declares the CSV files of a folder. A declared column keeps its type, which its designer may have corrected. */
final class FolderTables {
    static final String FILES = "*.{csv,CSV,tsv,TSV}";

    private final Session session;
    private final Path folder;
    private final Scope scope;
    private final List<String> notes = new ArrayList<>();

    FolderTables(Session session, Path folder, Scope scope) {
        this.session = session;
        this.folder = folder;
        this.scope = scope;
    }

    ReverseEngineer.Found read() {
        Set<Path> undeclared = new LinkedHashSet<>(SourceFiles.matching(folder, FILES));
        Map<Table, Path> samples = new LinkedHashMap<>();
        for (Table table : scope.all(Table.class)) {
            if (table.getFile() != null && TableName.of(table).location().equals(session.location())) {
                List<Path> files = SourceFiles.present(table, folder);
                files.forEach(undeclared::remove);
                files.stream()
                        .reduce((earlier, later) -> later)
                        .ifPresent(last -> samples.put(EcoreUtil.copy(table), last));
            }
        }
        Set<String> taken =
                scope.names(Kind.TABLE).stream().map(Names::key).collect(Collectors.toCollection(HashSet::new));
        undeclared.forEach(file -> samples.put(newTable(file, taken), file));
        if (samples.isEmpty()) {
            throw new LoadstoneException("There is no .csv or .tsv file in " + folder
                    + ". Check the folder of location '" + session.location() + "'.");
        }
        List<Table> tables = new ArrayList<>();
        samples.forEach((table, file) -> {
            try {
                declareColumns(table, file);
                tables.add(table);
            } catch (LoadstoneException e) {
                notes.add(table.getName() + ": left out. " + e.getMessage());
            }
        });
        return new ReverseEngineer.Found(tables, List.of(), notes);
    }

    private Table newTable(Path file, Set<String> taken) {
        String fileName = file.getFileName().toString();
        String stem = Names.fold(fileName.substring(0, fileName.lastIndexOf('.')))
                .replaceAll("[^\\p{L}\\d]+", "_")
                .replaceAll("^_|_$", "");
        String name = session.location() + "." + Names.legal(stem.isEmpty() ? "file" : stem);
        for (int number = 2; !taken.add(Names.key(name)); number++) {
            name = session.location() + "." + Names.legal(stem + "_" + number);
        }
        Table table = LodeFactory.eINSTANCE.createTable();
        table.setName(name);
        table.setFile(fileName);
        return table;
    }

    private void declareColumns(Table table, Path path) {
        Table options = EcoreUtil.copy(table);
        options.getColumns().clear();
        try (CsvFile file = CsvFile.open(options, path, session)) {
            List<String> header = file.layout().header();
            if (header.isEmpty()) {
                throw new LoadstoneException(path + " is empty.");
            }
            List<DataType> types = TypeGuesses.of(file, session);
            List<Column> columns = new ArrayList<>();
            for (int i = 0; i < header.size(); i++) {
                int index = i;
                if (!header.get(i).isEmpty()) {
                    Column column = table.getColumns().stream()
                            .filter(known -> file.layout().indexOf(known, path) == index)
                            .findFirst()
                            .orElseGet(() -> newColumn(header.get(index), types.get(index)));
                    file.layout().indexOf(column, path);
                    columns.add(column);
                }
            }
            ECollections.setEList(table.getColumns(), columns);
        }
    }

    private static Column newColumn(String name, DataType type) {
        return Tables.newColumn(Names.legal(name.replaceAll("\\s+", " ")), type);
    }
}
