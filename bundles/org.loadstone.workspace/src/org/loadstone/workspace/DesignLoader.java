package org.loadstone.workspace;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.resource.impl.BinaryResourceImpl;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.loadstone.lang.Lode;
import org.loadstone.model.DesignObject;
import org.loadstone.model.LodePackage;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.repository.Revision;
import org.loadstone.repository.Revisions;

/** Keeps the design in step with the repository, parsing only the revisions that it has not seen. */
final class DesignLoader {
    private final Revisions revisions;
    private final CacheFile cache;
    private final AtomicReference<State> state = new AtomicReference<>();
    private final Map<String, DesignObject> justSaved = new ConcurrentHashMap<>();
    private volatile State cached;

    /** @param mark identifies the revision at {@code position}, in case the repository was swapped for another */
    private record State(long position, String mark, Design design) {}

    DesignLoader(Revisions revisions, CacheFile cache) {
        this.revisions = revisions;
        this.cache = cache;
    }

    /** Takes no lock, since its callers may hold the repository's. */
    Design current() {
        State known = state.get();
        if (known == null) {
            cache.read(in -> cached = read(in));
            known = cached;
        }
        Optional<Revision> latest = revisions.latest();
        if (known == null || !known.mark().equals(mark(latest))) {
            boolean continues = known != null && known.mark().equals(mark(revisions.find(known.position())));
            known = advance(continues ? known : new State(0, mark(Optional.empty()), new Design(List.of())));
        }
        State fresh = known;
        return state.updateAndGet(other -> other != null && other.mark().equals(fresh.mark()) ? other : fresh)
                .design();
    }

    /** Spares parsing a text that was printed from this object a moment ago. The caller gives the object up. */
    void offer(Revision revision, DesignObject object) {
        justSaved.put(mark(Optional.of(revision)), object);
    }

    private State advance(State from) {
        List<Revision> heads = revisions.headsAfter(from.position());
        if (heads.isEmpty()) {
            return from;
        }
        List<Document> saved = new ArrayList<>();
        List<ObjectRef> deleted = new ArrayList<>();
        for (Revision head : heads) {
            if (head.isDeletion()) {
                deleted.add(head.ref());
            } else {
                DesignObject object = justSaved.remove(mark(Optional.of(head)));
                saved.add(new Document(head.ref(), object == null ? Lode.read(head.text()) : object, head.id()));
            }
        }
        Revision last = heads.get(heads.size() - 1);
        return new State(last.id(), mark(Optional.of(last)), from.design().with(saved, deleted));
    }

    private static String mark(Optional<Revision> revision) {
        return revision.map(found -> found.id() + " " + found.savedAt().toEpochMilli() + " " + found.hash())
                .orElse("");
    }

    void saveCache() {
        State known = state.get();
        if (known != null && known != cached) {
            cache.write(out -> write(known, out));
        }
    }

    private static void write(State state, DataOutputStream out) throws IOException {
        List<Document> documents = state.design().documents();
        out.writeLong(state.position());
        out.writeUTF(state.mark());
        out.writeInt(documents.size());
        Resource resource = new BinaryResourceImpl();
        for (Document document : documents) {
            out.writeUTF(document.ref().container());
            out.writeLong(document.revision());
            resource.getContents().add(EcoreUtil.copy(document.object()));
        }
        resource.save(out, Map.of());
    }

    private static State read(DataInputStream in) throws IOException {
        long position = in.readLong();
        String mark = in.readUTF();
        String[] containers = new String[in.readInt()];
        long[] ids = new long[containers.length];
        for (int i = 0; i < containers.length; i++) {
            containers[i] = in.readUTF();
            ids[i] = in.readLong();
        }
        LodePackage.eINSTANCE.eClass();
        Resource resource = new BinaryResourceImpl();
        resource.load(in, Map.of());
        List<Document> documents = new ArrayList<>();
        for (EObject loaded : resource.getContents()) {
            DesignObject object = (DesignObject) loaded;
            documents.add(
                    new Document(ObjectRef.of(containers[documents.size()], object), object, ids[documents.size()]));
        }
        return new State(position, mark, new Design(documents));
    }
}
