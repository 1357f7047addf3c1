package org.loadstone.ui.patch;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.compare.CompareConfiguration;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.ui.PlatformUI;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.patch.compare.Comparison;
import org.loadstone.patch.compare.Conflict;
import org.loadstone.patch.compare.Difference;
import org.loadstone.patch.compare.HtmlReport;
import org.loadstone.patch.compare.ObjectDifference;
import org.loadstone.patch.compare.Parts;
import org.loadstone.ui.Background;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.Palette;
import org.loadstone.ui.TextComparison;
import org.loadstone.ui.diagram.mapping.MappingChanges;

/** A comparison as a tree over its texts, in which conflicts are settled. The compare editor and the Apply wizard show it. */
final class ComparisonPane {
    private final Settlements settlements;
    private final String theirName;
    private final Runnable compareAgain;
    private final SashForm upper;
    private final Composite settling;
    private final List<Button> forSelection = new ArrayList<>();
    private final Button edit;
    private final ChangeTree tree;
    private final StyledText remarks;
    private final CTabFolder tabs;
    private final TextComparison texts;
    private final Composite diagramPage;
    private CTabItem diagramTab;
    private Comparison comparison;

    /** A comparison that is ready to be shown. Make it in a job. */
    record Prepared(Comparison comparison, List<ChangeRow> rows) {
        Prepared(Comparison comparison) {
            this(comparison, ChangeRow.of(comparison));
        }
    }

    /**
     * @param theirName what is merged in, as in "the patch"
     * @param compareAgain runs when the settlements have changed
     */
    ComparisonPane(Composite parent, Settlements settlements, String theirName, Runnable compareAgain) {
        this.settlements = settlements;
        this.theirName = theirName;
        this.compareAgain = compareAgain;
        SashForm halves = Controls.filling(new SashForm(parent, SWT.VERTICAL));
        Composite top = Controls.panel(halves, 1);
        upper = Controls.filling(new SashForm(top, SWT.HORIZONTAL));
        tree = new ChangeTree(upper, settlements, theirName, this::showSelection);
        remarks = new StyledText(upper, SWT.BORDER | SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL);
        remarks.setMargins(8, 6, 8, 6);
        remarks.setAlwaysShowScrollBars(false);
        Palette.TEXT.onPaper(remarks);
        upper.setWeights(74, 26);
        settling = Controls.bar(top);
        forSelection.add(Controls.button(settling, "Take &Ours", () -> take(Conflict.Side.OURS)));
        forSelection.add(Controls.button(settling, "Take &Theirs", () -> take(Conflict.Side.THEIRS)));
        edit = Controls.button(settling, "Edit Res&ult…", this::edit);
        Controls.label(settling, "For every conflict:");
        Controls.button(settling, "All Ours", () -> takeAll(Conflict.Side.OURS));
        Controls.button(settling, "All Theirs", () -> takeAll(Conflict.Side.THEIRS));
        tabs = new CTabFolder(halves, SWT.BOTTOM | SWT.FLAT);
        texts = new TextComparison(Controls.tab(tabs, "Text"));
        Controls.filling(texts.control());
        diagramPage = Controls.panel(tabs, 1);
        diagramPage.setVisible(false);
        tabs.setSelection(0);
        tabs.addListener(SWT.Selection, event -> showSelection());
        halves.setWeights(44, 56);
    }

    /** Returns false, and asks for another comparison, if this one rests on decisions that no longer hold. */
    boolean show(Prepared prepared) {
        if (settlements.dropOutdated(prepared.comparison())) {
            compareAgain.run();
            return false;
        }
        comparison = prepared.comparison();
        Controls.setShown(
                settling,
                comparison.objects().stream()
                        .anyMatch(object -> !object.conflicts().isEmpty()));
        showRemarks();
        tree.show(prepared.rows());
        showSelection();
        return true;
    }

    private void showRemarks() {
        remarks.setText("");
        comparison.remarks().forEach((heading, lines) -> {
            int start = remarks.getCharCount();
            remarks.append(heading + "\n• " + String.join("\n• ", lines) + "\n\n");
            remarks.setStyleRange(new StyleRange(start, heading.length(), null, null, SWT.BOLD));
        });
        upper.setMaximizedControl(comparison.remarks().isEmpty() ? upper.getChildren()[0] : null);
    }

    private void showSelection() {
        Optional<ChangeRow> row = tree.selected();
        forSelection.forEach(button -> button.setEnabled(
                row.filter(found -> !found.conflicts().isEmpty()).isPresent()));
        edit.setEnabled(
                row.filter(found -> !found.object().conflicts().isEmpty()).isPresent());
        row.ifPresentOrElse(this::showTexts, () -> texts.show(comparison.leftName(), "", comparison.rightName(), ""));
        showDiagram(row.map(ChangeRow::object).filter(MappingChanges::canShow));
    }

    private void showTexts(ChangeRow row) {
        ObjectDifference object = row.object();
        String ours = "Ours: " + Names.fold(comparison.leftName());
        String theirs = "Theirs: " + theirName;
        if (row.conflict() != null) {
            texts.show(
                    row.conflict().base(),
                    ours,
                    row.conflict().ours(),
                    theirs,
                    row.conflict().theirs());
        } else if (row.part() != null) {
            texts.show(
                    comparison.leftName(),
                    row.part().left(),
                    comparison.rightName(),
                    row.part().right());
        } else if (object.change() == Difference.Change.CONFLICT
                && object.threeWay().isPresent()) {
            ObjectDifference.ThreeWay others = object.threeWay().get();
            texts.show(Parts.text(others.base()), ours, Parts.text(object.left()), theirs, Parts.text(others.theirs()));
        } else {
            texts.show(
                    comparison.leftName(),
                    Parts.text(object.left()),
                    comparison.rightName(),
                    Parts.text(object.right()));
        }
    }

    private void showDiagram(Optional<ObjectDifference> mapping) {
        if (mapping.isPresent() && diagramTab == null) {
            diagramTab = new CTabItem(tabs, SWT.NONE);
            diagramTab.setText("Diagram");
            diagramTab.setControl(diagramPage);
        } else if (mapping.isEmpty() && diagramTab != null) {
            tabs.setSelection(0);
            diagramTab.dispose();
            diagramTab = null;
        }
        if (mapping.isPresent() && tabs.getSelection() == diagramTab && diagramPage.getData() != mapping.get()) {
            // A new canvas fits its diagram into the room that it has.
            Stream.of(diagramPage.getChildren()).forEach(Control::dispose);
            diagramPage.setData(mapping.get());
            new MappingChanges(diagramPage, PlatformUI.getWorkbench()).show(mapping.get());
            diagramPage.layout();
        }
    }

    private void take(Conflict.Side side) {
        tree.selected().filter(row -> mayReplace(List.of(row.object()))).ifPresent(row -> {
            settlements.take(row.object(), row.conflicts(), side);
            compareAgain.run();
        });
    }

    private void takeAll(Conflict.Side side) {
        if (mayReplace(comparison.objects())) {
            comparison.objects().stream()
                    .filter(object -> !object.conflicts().isEmpty())
                    .forEach(object -> settlements.take(object, object.conflicts(), side));
            compareAgain.run();
        }
    }

    private boolean mayReplace(List<ObjectDifference> objects) {
        List<String> written = objects.stream()
                .map(ObjectDifference::ref)
                .filter(settlements::isWritten)
                .map(ObjectRef::toString)
                .toList();
        return written.isEmpty()
                || Dialogs.confirm("Take a Side", "Discard the result that you edited?", written, "Discard");
    }

    private void edit() {
        tree.selected()
                .map(ChangeRow::object)
                .ifPresent(object -> new ResultDialog(object, text -> {
                            settlements.write(object, text);
                            compareAgain.run();
                        })
                        .open());
    }

    void exportHtml() {
        FileDialog dialog = new FileDialog(tabs.getShell(), SWT.SAVE);
        dialog.setText("Export as HTML");
        dialog.setFilterExtensions(new String[] {"*.html"});
        dialog.setFileName("changes.html");
        dialog.setOverwrite(true);
        Comparison shown = comparison;
        Optional.ofNullable(dialog.open())
                .map(Path::of)
                .ifPresent(file -> Background.run(
                        "Exporting the Comparison",
                        monitor -> {
                            HtmlReport.write(shown, file);
                            return file;
                        },
                        written -> {}));
    }

    boolean step(boolean next) {
        return tree.step(next);
    }

    void followWhiteSpaceOf(CompareConfiguration editor) {
        Runnable follow = () -> texts.setIgnoreWhiteSpace(
                Boolean.TRUE.equals(editor.getProperty(CompareConfiguration.IGNORE_WHITESPACE)));
        editor.addPropertyChangeListener(event -> follow.run());
        follow.run();
    }
}
