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
    private boolean emptied;

    private Proposals(Control box, IControlContentAdapter adapter, char[] triggers) {
        super(box, adapter, null, KeyStroke.getInstance(SWT.CTRL, ' '), triggers);
        setProposalAcceptanceStyle(PROPOSAL_IGNORE);
        setPopupSize(new Point(340, 200));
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
        // Before the adapter's own listener, which would take Tab into the list.
        box.addListener(SWT.Traverse, event -> {
            if (event.character == SWT.TAB) {
                made[0].closeProposalPopup();
            }
        });
        Proposals proposals = new Proposals(box, new TextContentAdapter(), null);
        made[0] = proposals;
        proposals.setContentProposalProvider((text, caret) -> proposals.matching(text, many, choices.get()));
        proposals.addContentProposalListener((IContentProposalListener) chosen -> {
            Offer offer = (Offer) chosen;
            String kept = box.getText().substring(0, Math.min(offer.start(), box.getCharCount()));
            box.setText(kept + (kept.isEmpty() ? "" : " ") + offer.text());
            box.setSelection(box.getCharCount());
        });
        box.addListener(SWT.Modify, event -> {
            proposals.unfiltered = false;
            proposals.emptied = box.getCharCount() == 0;
        });
        return proposals;
    }

    private IContentProposal[] matching(String text, boolean many, List<String> choices) {
        int start = many ? text.lastIndexOf(',') + 1 : 0;
        String typed = unfiltered ? "" : Names.fold(text.substring(start).strip());
        if (text.isEmpty() && !unfiltered && emptied) {
            // Enter must leave a box that was just emptied as it is.
            return new IContentProposal[0];
        }
        return choices.stream()
                .filter(Labels.filter(typed))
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
