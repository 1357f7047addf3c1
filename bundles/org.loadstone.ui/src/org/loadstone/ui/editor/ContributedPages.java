package org.loadstone.ui.editor;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.core.runtime.Platform;
import org.eclipse.core.runtime.SafeRunner;
import org.loadstone.model.design.Kind;
import org.loadstone.ui.Ids;

/** Reads the {@code editorPages} extension point. */
final class ContributedPages {
    record Page(String label, ObjectPage part) {}

    private ContributedPages() {}

    /** New instances, in their order. A page that cannot be made is logged and left out. */
    static List<Page> create(Kind kind) {
        List<Page> pages = new ArrayList<>();
        Stream.of(Platform.getExtensionRegistry().getConfigurationElementsFor(Ids.EDITOR_PAGES))
                .filter(page ->
                        List.of(page.getAttribute("kinds").split("\\s+")).contains(kind.word()))
                .sorted(Comparator.comparingInt(page -> Integer.parseInt(page.getAttribute("order"))))
                .forEach(page -> SafeRunner.run(() -> pages.add(
                        new Page(page.getAttribute("label"), (ObjectPage) page.createExecutableExtension("class")))));
        return pages;
    }
}
