package org.loadstone.ui;

import org.eclipse.compare.CompareConfiguration;
import org.eclipse.compare.contentmergeviewer.TextMergeViewer;
import org.eclipse.compare.structuremergeviewer.DiffNode;
import org.eclipse.compare.structuremergeviewer.Differencer;
import org.eclipse.jface.text.TextViewer;
import org.eclipse.jface.text.source.SourceViewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.loadstone.ui.internal.source.ColouredSource;

/** Texts side by side, read-only and coloured, with their differences marked. A null text is an empty one. */
public final class TextComparison {
    /** The viewer has no public way to show its third pane. */
    private static final String ANCESTOR_VISIBLE = "org.eclipse.compare.AncestorVisible";

    private final CompareConfiguration sides = new CompareConfiguration();
    private final TextMergeViewer viewer;

    private record Side(String text) implements ComparedText {}

    public TextComparison(Composite parent) {
        sides.setLeftEditable(false);
        sides.setRightEditable(false);
        // The viewer colours its left side as the newer.
        sides.setProperty(CompareConfiguration.MIRRORED, true);
        viewer = new TextMergeViewer(parent, SWT.BORDER, sides) {
            @Override
            protected void configureTextViewer(TextViewer pane) {
                ((SourceViewer) pane).configure(new ColouredSource());
            }
        };
        viewer.getControl().addDisposeListener(event -> sides.dispose());
    }

    public Control control() {
        return viewer.getControl();
    }

    public void setIgnoreWhiteSpace(boolean ignore) {
        sides.setProperty(CompareConfiguration.IGNORE_WHITESPACE, ignore);
    }

    public void show(String olderTitle, String older, String newerTitle, String newer) {
        show(olderTitle, newerTitle, new DiffNode(new Side(newer), new Side(older)));
    }

    /** Shows two texts under the one that both come from. */
    public void show(String base, String ourTitle, String ours, String theirTitle, String theirs) {
        sides.setAncestorLabel("Common ancestor");
        show(
                ourTitle,
                theirTitle,
                new DiffNode(
                        Differencer.CONFLICTING | Differencer.CHANGE,
                        new Side(base),
                        new Side(theirs),
                        new Side(ours)));
    }

    private void show(String leftTitle, String rightTitle, DiffNode texts) {
        sides.setLeftLabel(rightTitle);
        sides.setRightLabel(leftTitle);
        viewer.setInput(texts);
        sides.setProperty(ANCESTOR_VISIBLE, texts.getAncestor() != null);
    }
}
