package org.loadstone.workspace;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.loadstone.model.Container;
import org.loadstone.model.LodeFactory;
import org.loadstone.model.ObjectLink;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Scope;

/** Changes which objects of other containers a container references or hides. */
public final class Links {
    private final Design design;
    private final Map<String, Container> copies = new TreeMap<>();

    public Links(Design design) {
        this.design = design;
    }

    public void add(ObjectRef original, String container) {
        Container copy = without(original.in(container));
        if (inBase(copy, original)
                .filter(member -> member.document() == design.require(original).document())
                .isEmpty()) {
            copy.getLinks().add(link(original, original.container()));
        }
    }

    void hide(ObjectRef reference) {
        Container copy = without(reference);
        if (inBase(copy, reference).isPresent()) {
            copy.getLinks().add(link(reference, null));
        }
    }

    /** The containers as they now are. */
    public List<Document> changed() {
        return copies.values().stream()
                .map(container -> Document.unsaved(ObjectRef.TOP_LEVEL, container))
                .toList();
    }

    private Optional<Scope.Member> inBase(Container container, ObjectRef ref) {
        return Optional.ofNullable(container.getBase()).flatMap(base -> design.member(ref.in(base)));
    }

    private Container without(ObjectRef ref) {
        Container copy = copies.computeIfAbsent(
                Names.key(ref.container()),
                key -> EcoreUtil.copy((Container) design.require(ObjectRef.topLevel(Kind.CONTAINER, ref.container()))
                        .document()
                        .object()));
        copy.getLinks().removeIf(link -> ObjectRef.of(ref.container(), link).equals(ref));
        return copy;
    }

    private static ObjectLink link(ObjectRef ref, String container) {
        ObjectLink link = LodeFactory.eINSTANCE.createObjectLink();
        link.setKind(ref.kind().label());
        link.setName(ref.name());
        link.setSource(container);
        return link;
    }
}
