package org.loadstone.ui.forms;

import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.eclipse.jface.bindings.keys.KeyStroke;
import org.eclipse.jface.fieldassist.ContentProposalAdapter;
import org.eclipse.jface.fieldassist.IContentProposal;
import org.eclipse.jface.fieldassist.IContentProposalListener;
import org.eclipse.jface.fieldassist.IContentProposalListener2;
import org.eclipse.jface.fieldassist.IControlContentAdapter;
import org.eclipse.jface.fieldassist.TextContentAdapter;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Text;
import org.loadstone.model.design.Names;
import org.loadstone.ui.Labels;

/** A list that drops from a text box, to complete the part of the text before the caret. */
final class Proposals extends ContentProposalAdapter {
    private static final int MOST_SHOWN = 200;

    /** @param start where the part that it replaces starts */
    record Offer(String text, int start, String getLabel) implements IContentProposal {
        @Override
        public String getContent() {
            return text;
        }

        @Override
        public int getCursorPosition() {
            return text.length();
        }

        @Override
        public String getDescription() {
            return null;
        }
    }

    private boolean unfiltered;
    /** Whether the text is SQL, of which the name before the caret is completed. */
    private boolean inSql;
    /** Whether the text last changed by a key, and not by a choice or an undo. */
    private boolean typing;

    /** @param triggers null to open on any key */
    private Proposals(Control box, IControlContentAdapter adapter, char[] triggers) {
        super(box, adapter, null, triggers == null ? null : KeyStroke.getInstance(SWT.CTRL, ' '), triggers);
        setProposalAcceptanceStyle(PROPOSAL_IGNORE);
        setPopupSize(new Point(340, 160));
    }

    /** Opens on Ctrl+Space. */
    static Proposals on(StyledText box, BiFunction<String, Integer, List<Offer>> offers) {
        Proposals proposals = new Proposals(box, new StyledContent(), new char[0]);
        proposals.setContentProposalProvider((text, caret) ->
                offers.apply(text, caret).stream().limit(MOST_SHOWN).toArray(IContentProposal[]::new));
        proposals.addContentProposalListener((IContentProposalListener) chosen -> {
            Offer offer = (Offer) chosen;
            box.replaceTextRange(offer.start(), Math.max(0, box.getCaretOffset() - offer.start()), offer.text());
            box.setCaretOffset(offer.start() + offer.text().length());
        });
        // The keys that work the list must not also edit the text.
        box.addVerifyKeyListener(event -> event.doit &= !(proposals.isProposalPopupOpen()
                && List.of((int) SWT.CR, SWT.ARROW_UP, SWT.ARROW_DOWN).contains(event.keyCode)));
        return proposals;
    }

    /** Opens as the user types. With {@code many}, it completes the last item of a list. */
    static Proposals on(Text box, boolean many, Supplier<List<String>> choices) {
        Proposals[] made = new Proposals[1];
        // Before the adapter's own listener, which would move the focus into the list where Tab should complete.
        box.addListener(SWT.Traverse, event -> {
            if (event.character == SWT.TAB && made[0].isProposalPopupOpen()) {
                Event enter = new Event();
                enter.character = SWT.CR;
                enter.keyCode = SWT.CR;
                box.notifyListeners(SWT.KeyDown, enter);
            }
        });
        Proposals proposals = new Proposals(box, new TextContentAdapter(), null);
        made[0] = proposals;
        box.addListener(SWT.KeyDown, key -> {
            proposals.typing = key.character != SWT.CR && (key.stateMask & SWT.MOD1) == 0;
            if (key.stateMask == SWT.CTRL && key.keyCode == ' ') {
                key.doit = false;
                proposals.showAll();
            }
        });
        proposals.setContentProposalProvider((text, caret) ->
                proposals.matching(proposals.inSql ? text.substring(0, caret) : text, many, choices.get()));
        proposals.addContentProposalListener((IContentProposalListener) chosen -> {
            proposals.typing = false;
            Offer offer = (Offer) chosen;
            if (proposals.inSql) {
                box.setSelection(offer.start(), box.getCaretPosition());
                box.insert(offer.text());
                return;
            }
            String kept = box.getText().substring(0, Math.min(offer.start(), box.getCharCount()));
            box.setText(kept + (kept.isEmpty() ? "" : " ") + offer.text());
            box.setSelection(box.getCharCount());
        });
        box.addListener(SWT.Modify, event -> proposals.unfiltered = false);
        return proposals;
    }

    void setInSql(boolean sql) {
        inSql = sql;
    }

    private IContentProposal[] matching(String text, boolean many, List<String> choices) {
        int start = inSql ? text.replaceFirst("[\\p{L}\\d_.]+$", "").length() : many ? text.lastIndexOf(',') + 1 : 0;
        String typed =
                unfiltered && !inSql ? "" : Names.fold(text.substring(start).strip());
        if (!unfiltered && (!typing || text.isEmpty() || (inSql && !typed.matches("\\p{L}.+")))) {
            // Enter must leave a box that was just emptied as it is.
            return new IContentProposal[0];
        }
        List<String> found = choices.stream().filter(Labels.filter(typed)).toList();
        boolean complete =
                found.size() == 1 && found.get(0).equals(text.substring(start).strip()) && !unfiltered;
        return found.stream()
                .filter(name -> !complete)
                .sorted(Comparator.comparing((String name) -> !Names.fold(name).equals(typed))
                        .thenComparing(name -> !Names.fold(name).startsWith(typed)))
                .limit(MOST_SHOWN)
                .map(name -> new Offer(name, start, name))
                .toArray(IContentProposal[]::new);
    }

    /** Opens with every choice, whatever the box holds. */
    void showAll() {
        getControl().setFocus();
        unfiltered = true;
        openProposalPopup();
    }

    /** Runs when the focus has gone elsewhere than into the list. */
    void onLeaving(Runnable action) {
        Control box = getControl();
        Runnable check = () -> box.getDisplay().asyncExec(() -> {
            if (!box.isDisposed() && !box.isFocusControl() && !isProposalPopupOpen()) {
                action.run();
            }
        });
        box.addListener(SWT.FocusOut, event -> check.run());
        addContentProposalListener(new IContentProposalListener2() {
            @Override
            public void proposalPopupOpened(ContentProposalAdapter adapter) {}

            @Override
            public void proposalPopupClosed(ContentProposalAdapter adapter) {
                if (!box.isDisposed()) {
                    check.run();
                }
            }
        });
    }

    private static final class StyledContent implements IControlContentAdapter {
        @Override
        public String getControlContents(Control box) {
            return ((StyledText) box).getText();
        }

        @Override
        public void setControlContents(Control box, String text, int caret) {
            ((StyledText) box).setText(text);
        }

        @Override
        public void insertControlContents(Control box, String text, int caret) {
            ((StyledText) box).insert(text);
        }

        @Override
        public int getCursorPosition(Control box) {
            return ((StyledText) box).getCaretOffset();
        }

        @Override
        public void setCursorPosition(Control box, int caret) {
            ((StyledText) box).setCaretOffset(caret);
        }

        @Override
        public Rectangle getInsertionBounds(Control box) {
            StyledText text = (StyledText) box;
            Point caret = text.getLocationAtOffset(text.getCaretOffset());
            return new Rectangle(caret.x, caret.y, 1, text.getLineHeight());
        }
    }
}
