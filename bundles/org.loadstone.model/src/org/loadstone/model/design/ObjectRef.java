package org.loadstone.model.design;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.loadstone.model.DesignObject;
import org.loadstone.model.ObjectLink;

/** Names a document, as {@code kind:name} or {@code kind:container/name}. Equality ignores case. */
public final class ObjectRef implements Comparable<ObjectRef> {
    /** The container of objects that stand at the top level. */
    public static final String TOP_LEVEL = "";

    /** The end of a sentence that tells how to write one. */
    public static final String FORMS =
            "kind:name or kind:container/name, such as plan:nightly or task:retail/load_sales.";

    private static final Pattern SYNTAX = Pattern.compile("([^:]+):(?:((?:`[^`]*`|[^`/])+)/)?(.+)");

    private final Kind kind;
    private final String container;
    private final String name;
    private final String key;

    public ObjectRef(Kind kind, String container, String name) {
        this.kind = kind;
        this.container = container;
        this.name = name;
        this.key = format(kind, Names.key(container), Names.key(name));
    }

    public static ObjectRef topLevel(Kind kind, String name) {
        return new ObjectRef(kind, TOP_LEVEL, name);
    }

    public static ObjectRef of(String container, DesignObject object) {
        return new ObjectRef(Kind.of(object), container, object.getName());
    }

    /** The object that a link of the container brings in or hides, as that container sees it. */
    public static ObjectRef of(String container, ObjectLink link) {
        return new ObjectRef(Kind.parse(link.getKind()), container, link.getName());
    }

    public static ObjectRef parse(String text) {
        Matcher parts = SYNTAX.matcher(text);
        if (!parts.matches()) {
            throw new LoadstoneException("'" + text + "' does not name an object. Write " + FORMS);
        }
        return new ObjectRef(
                Kind.parse(parts.group(1)), Objects.requireNonNullElse(parts.group(2), TOP_LEVEL), parts.group(3));
    }

    public Kind kind() {
        return kind;
    }

    public String container() {
        return container;
    }

    public String name() {
        return name;
    }

    public boolean isTopLevel() {
        return container.isEmpty();
    }

    /** The one spelling shared by all equal references. */
    public String key() {
        return key;
    }

    public ObjectRef in(String otherContainer) {
        return new ObjectRef(kind, otherContainer, name);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof ObjectRef ref && key.equals(ref.key);
    }

    @Override
    public int hashCode() {
        return key.hashCode();
    }

    @Override
    public int compareTo(ObjectRef other) {
        return kind == other.kind ? key.compareTo(other.key) : kind.compareTo(other.kind);
    }

    @Override
    public String toString() {
        return format(kind, container, name);
    }

    private static String format(Kind kind, String container, String name) {
        return kind.word() + ":" + (container.isEmpty() ? "" : container + "/") + name;
    }
}
