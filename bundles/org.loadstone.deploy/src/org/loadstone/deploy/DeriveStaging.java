package org.loadstone.deploy;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.loadstone.model.Copy;
import org.loadstone.model.DesignObject;
import org.loadstone.model.Load;
import org.loadstone.model.LoadType;
import org.loadstone.model.LodeFactory;
import org.loadstone.model.Table;
import org.loadstone.model.TableRole;
import org.loadstone.model.Task;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Scope;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Tables;
import org.loadstone.workspace.Edit;
import org.loadstone.workspace.SaveDesign;
import org.loadstone.workspace.Workspace;

/** Makes a staging table for each source table, with the task that copies the source into it. */
public final class DeriveStaging {
    public static final String PREFIX = "stg_";

    private final Workspace workspace;

    /**
     * @param sources tables; the new objects go into their containers
     * @param location where the staging tables are
     * @param prefix what goes before a source's name
     */
    public record Request(List<ObjectRef> sources, String location, String prefix) {}

    public DeriveStaging(Workspace workspace) {
        this.workspace = workspace;
    }

    /** Saves all or nothing, and never over an existing object. */
    public List<ObjectRef> run(Request request) {
        Design design = workspace.design();
        List<Document> documents = preview(design, request);
        new SaveDesign(workspace).applyTo(design, new Edit(documents, List.of()));
        return documents.stream().map(Document::ref).toList();
    }

    public static List<Document> preview(Design design, Request request) {
        String location = design.require(ObjectRef.topLevel(Kind.LOCATION, request.location()))
                .ref()
                .name();
        Map<ObjectRef, Document> made = new LinkedHashMap<>();
        for (ObjectRef ref : request.sources()) {
            Scope.Member member = design.require(ref);
            if (!(member.document().object() instanceof Table source)
                    || Tables.columns(source).isEmpty()) {
                throw new LoadstoneException(
                        member.ref() + " has no columns to stage. Name a table that declares some.");
            }
            SaveDesign.checkWritable(design, member.ref());
            String stem = Names.fold(TableName.of(source).name());
            Table staging = LodeFactory.eINSTANCE.createTable();
            staging.setName(location + "." + legal(request.prefix() + stem));
            staging.setRole(TableRole.STAGING);
            Tables.columns(source).forEach(column -> staging.getColumns().add(Tables.columnLike(column)));
            for (DesignObject object : List.of(staging, task(legal("stage_" + stem), source, staging))) {
                Document document = Document.unsaved(member.ref().container(), object);
                if (design.member(document.ref()).isPresent() || made.put(document.ref(), document) != null) {
                    throw new LoadstoneException("The name " + document.ref() + " is taken. Leave " + source.getName()
                            + " out, or rename the other object.");
                }
            }
        }
        return List.copyOf(made.values());
    }

    private static String legal(String name) {
        if (!Names.isLegal(Names.legal(name))) {
            throw new LoadstoneException("A name cannot hold a line break. Choose another prefix.");
        }
        return Names.legal(name);
    }

    private static Task task(String name, Table source, Table staging) {
        Copy copy = LodeFactory.eINSTANCE.createCopy();
        copy.setTable(source.getName());
        Load load = LodeFactory.eINSTANCE.createLoad();
        load.setTable(staging.getName());
        load.setType(LoadType.REPLACE);
        Task task = LodeFactory.eINSTANCE.createTask();
        task.setName(name);
        task.setPhase("extract");
        task.setWork(copy);
        task.setLoad(load);
        return task;
    }
}
