package org.loadstone.model.design;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.loadstone.model.Container;

/** All documents at one moment, with their names resolved per container. Immutable. */
public final class Design {
    private final Map<ObjectRef, Document> documents = new HashMap<>();
    private final Map<EObject, Document> byObject = new IdentityHashMap<>();
    private final Map<String, Scope> containers = new TreeMap<>();
    private final Scope topLevel;

    public Design(Collection<Document> all) {
        all.forEach(document -> documents.put(document.ref(), document));
        Map<String, List<Document>> byContainer = new HashMap<>();
        for (Document document : documents.values()) {
            byObject.put(document.object(), document);
            byContainer
                    .computeIfAbsent(Names.key(document.ref().container()), key -> new ArrayList<>())
                    .add(document);
        }
        topLevel = new Scope(ObjectRef.TOP_LEVEL, List.of(), byContainer.getOrDefault(ObjectRef.TOP_LEVEL, List.of()));
        for (Container container : topLevel.all(Container.class)) {
            Scope scope = null;
            List<Container> lineage = lineage(container);
            Collections.reverse(lineage);
            for (Container next : lineage) {
                List<Document> own = byContainer.getOrDefault(Names.key(next.getName()), List.of());
                scope = new Scope(next.getName(), scope == null ? List.of() : scope.members(), own);
            }
            containers.put(Names.key(container.getName()), scope);
        }
    }

    /** The container and then its bases, stopping at an unknown base or before a cycle closes. */
    public List<Container> lineage(Container container) {
        List<Container> lineage = new ArrayList<>();
        Container next = container;
        while (next != null && !lineage.contains(next)) {
            lineage.add(next);
            next = next.getBase() == null
                    ? null
                    : topLevel.find(Container.class, next.getBase()).orElse(null);
        }
        return lineage;
    }

    public Scope topLevel() {
        return topLevel;
    }

    /** By name. */
    public Collection<Scope> containers() {
        return Collections.unmodifiableCollection(containers.values());
    }

    public Optional<Scope> scope(String container) {
        return container.isEmpty() ? Optional.of(topLevel) : Optional.ofNullable(containers.get(Names.key(container)));
    }

    /** Every object of every scope, references included. */
    public List<Scope.Member> members() {
        return Stream.concat(Stream.of(topLevel), containers.values().stream())
                .flatMap(scope -> scope.members().stream())
                .sorted(Comparator.comparing(Scope.Member::ref))
                .toList();
    }

    public List<Document> documents() {
        return documents.values().stream()
                .sorted(Comparator.comparing(Document::ref))
                .toList();
    }

    /** Finds references too. */
    public Optional<Scope.Member> member(ObjectRef ref) {
        return scope(ref.container()).flatMap(scope -> scope.member(ref.kind(), ref.name()));
    }

    /** Finds what a user named. The container may be left out where only one has such an object. */
    public Scope.Member require(ObjectRef ref) {
        return member(ref).orElseGet(() -> {
            List<Scope.Member> ofKind = members().stream()
                    .filter(member -> member.ref().kind() == ref.kind())
                    .toList();
            List<Scope.Member> named = ofKind.stream()
                    .filter(member -> Names.same(member.ref().name(), ref.name()))
                    .toList();
            if (ref.isTopLevel() && named.size() == 1) {
                return named.get(0);
            }
            String remedy = named.isEmpty()
                    ? suggest(ref, ofKind)
                    : "Did you mean "
                            + named.stream()
                                    .map(member -> member.ref().toString())
                                    .collect(Collectors.joining(" or ")) + "?";
            throw new LoadstoneException("There is no " + ref + ". " + remedy);
        });
    }

    private static String suggest(ObjectRef ref, List<Scope.Member> ofKind) {
        Map<String, ObjectRef> byName = new TreeMap<>();
        ofKind.forEach(member -> byName.putIfAbsent(member.ref().name(), member.ref()));
        return Suggestions.closest(ref.name(), byName.keySet())
                .map(name -> "Did you mean " + byName.get(name) + "?")
                .orElse("'loadstone list " + ref.kind().word() + "' shows what there is.");
    }

    /** The document that holds an object or one of its children. */
    public Document documentOf(EObject object) {
        for (EObject next = object; next != null; next = next.eContainer()) {
            Document document = byObject.get(next);
            if (document != null) {
                return document;
            }
        }
        throw new IllegalArgumentException(object + " is not part of this design");
    }

    /** What the design would be after a change. */
    public Design with(Collection<Document> saved, Collection<ObjectRef> deleted) {
        Map<ObjectRef, Document> changed = new HashMap<>(documents);
        deleted.forEach(changed::remove);
        saved.forEach(document -> changed.put(document.ref(), document));
        return new Design(changed.values());
    }
}
