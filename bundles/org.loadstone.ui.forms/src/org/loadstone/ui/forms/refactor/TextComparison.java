package org.loadstone.ui.forms.refactor;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.eclipse.compare.CompareConfiguration;
import org.eclipse.compare.IEncodedStreamContentAccessor;
import org.eclipse.compare.ITypedElement;
import org.eclipse.compare.contentmergeviewer.TextMergeViewer;
import org.eclipse.compare.structuremergeviewer.DiffNode;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Composite;

/** Two texts side by side, read-only, with their differences marked. */
final class TextComparison {
    private final CompareConfiguration sides = new CompareConfiguration();
    private final TextMergeViewer viewer;

    private record Side(String text) implements ITypedElement, IEncodedStreamContentAccessor {
        @Override
        public String getName() {
            return "source";
        }

        @Override
        public Image getImage() {
            return null;
        }

        @Override
        public String getType() {
            return TEXT_TYPE;
        }

        @Override
        public InputStream getContents() {
            return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
        }

        @Override
        public String getCharset() {
            return StandardCharsets.UTF_8.name();
        }
    }

    TextComparison(Composite parent) {
        sides.setLeftEditable(false);
        sides.setRightEditable(false);
        // The viewer colours its left side as the newer.
        sides.setProperty(CompareConfiguration.MIRRORED, true);
        viewer = new TextMergeViewer(parent, SWT.BORDER, sides);
        viewer.getControl().addDisposeListener(event -> sides.dispose());
    }

    void show(String olderTitle, String older, String newerTitle, String newer) {
        sides.setLeftLabel(newerTitle);
        sides.setRightLabel(olderTitle);
        viewer.setInput(new DiffNode(new Side(newer), new Side(older)));
    }
}
