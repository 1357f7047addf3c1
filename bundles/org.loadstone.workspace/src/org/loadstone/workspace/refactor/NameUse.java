package org.loadstone.workspace.refactor;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.loadstone.model.Container;
import org.loadstone.model.DesignObject;
import org.loadstone.model.LodePackage.Literals;
import org.loadstone.model.ObjectLink;
import org.loadstone.model.Table;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;

/**
 * A name in a design that stands for another object.
 *
 * @param target in the container where the name is looked up
 * @param start with {@code end}, which of the value's dotted parts are that name
 */
public record NameUse(EObject owner, EAttribute feature, int index, ObjectRef target, int start, int end) {
    private static final Map<EAttribute, Kind> KINDS = kinds();

    private static Map<EAttribute, Kind> kinds() {
        Map<EAttribute, Kind> kinds = new HashMap<>();
        Stream.of(
                        Literals.COLUMN__REFERENCES,
                        Literals.COPY__TABLE,
                        Literals.LOAD__TABLE,
                        Literals.LOAD__REJECTS,
                        Literals.TASK__READS,
                        Literals.TASK__WRITES,
                        Literals.SUBJECT_AREA__FACTS,
                        Literals.SOURCE_OPERATOR__TABLE,
                        Literals.LOOKUP_OPERATOR__TABLE)
                .forEach(feature -> kinds.put(feature, Kind.TABLE));
        Stream.of(
                        Literals.TASK__AFTER,
                        Literals.SUBJECT_AREA__TASKS,
                        Literals.SUBJECT_AREA__EXCLUDED_TASKS,
                        Literals.PLAN__TASKS)
                .forEach(feature -> kinds.put(feature, Kind.TASK));
        kinds.put(Literals.OBJECT_LINK__SOURCE, Kind.CONTAINER);
        kinds.putAll(Map.of(
                Literals.BINDING__LOCATION,
                Kind.LOCATION,
                Literals.SQL_WORK__LOCATION,
                Kind.LOCATION,
                Literals.TASK__TAGS,
                Kind.TAG,
                Literals.SUBJECT_AREA__TAGS,
                Kind.TAG,
                Literals.TASK__PHASE,
                Kind.PHASE,
                Literals.PHASE__AFTER,
                Kind.PHASE,
                Literals.PLAN__SUBJECT_AREAS,
                Kind.SUBJECT_AREA,
                Literals.CONTAINER__BASE,
                Kind.CONTAINER,
                Literals.SUB_MAPPING_OPERATOR__MAPPING,
                Kind.MAPPING));
        return kinds;
    }

    /** All in an object of the given container, those in its SQL apart. */
    public static List<NameUse> in(DesignObject object, String container) {
        List<NameUse> uses = new ArrayList<>();
        if (object instanceof Table table) {
            for (EAttribute feature : List.of(Literals.ELEMENT__NAME, Literals.TABLE__RENAMED_FROM)) {
                List<String> names = Values.of(table, feature);
                IntStream.range(0, names.size())
                        .forEach(i -> uses.add(new NameUse(
                                table,
                                feature,
                                i,
                                ObjectRef.topLevel(
                                        Kind.LOCATION, Names.split(names.get(i)).get(0)),
                                0,
                                1)));
            }
        }
        for (ObjectLink link : object instanceof Container holder ? holder.getLinks() : List.<ObjectLink>of()) {
            ObjectRef linked = ObjectRef.of(object.getName(), link);
            List<String> parts = Names.split(link.getName());
            uses.add(new NameUse(
                    link,
                    Literals.OBJECT_LINK__NAME,
                    0,
                    linked.in(Objects.requireNonNullElse(
                            link.getSource(),
                            ((Container) object).getBase() == null
                                    ? object.getName()
                                    : ((Container) object).getBase())),
                    0,
                    parts.size()));
            if (linked.kind() == Kind.TABLE) {
                uses.add(new NameUse(
                        link, Literals.OBJECT_LINK__NAME, 0, ObjectRef.topLevel(Kind.LOCATION, parts.get(0)), 0, 1));
            }
        }
        EcoreUtil.<EObject>getAllContents(List.of(object)).forEachRemaining(owner -> {
            for (EAttribute feature : owner.eClass().getEAllAttributes()) {
                List<String> values = KINDS.containsKey(feature) ? Values.of(owner, feature) : List.of();
                for (int i = 0; i < values.size(); i++) {
                    add(owner, feature, i, Names.split(values.get(i)), container, uses);
                }
            }
        });
        return uses;
    }

    private static void add(
            EObject owner, EAttribute feature, int index, List<String> parts, String container, List<NameUse> uses) {
        Kind kind = KINDS.get(feature);
        if (parts.size() > 1) {
            uses.add(new NameUse(
                    owner,
                    feature,
                    index,
                    ObjectRef.topLevel(kind == Kind.TABLE ? Kind.LOCATION : Kind.CONTAINER, parts.get(0)),
                    0,
                    1));
        }
        int start = kind == Kind.TABLE ? 0 : parts.size() - 1;
        String home = !kind.needsContainer() ? ObjectRef.TOP_LEVEL : start > 0 ? parts.get(0) : container;
        if (!parts.get(parts.size() - 1).equals("*")) {
            uses.add(new NameUse(
                    owner,
                    feature,
                    index,
                    new ObjectRef(kind, home, String.join(".", parts.subList(start, parts.size()))),
                    start,
                    parts.size()));
        }
    }

    void replaceWith(String name) {
        List<String> parts =
                new ArrayList<>(Names.split(Values.of(owner, feature).get(index)));
        parts.subList(start, end).clear();
        parts.add(start, name);
        Values.set(owner, feature, index, String.join(".", parts));
    }
}
