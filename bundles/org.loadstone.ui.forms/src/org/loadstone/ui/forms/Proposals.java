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

    /** Which part of a box's text is completed. */
    enum Part {
        WHOLE,
        LAST_ITEM,
        WORD;

        String before(String text, int caret) {
            return this == WORD ? text.substring(0, caret) : text;
        }

        int start(String text) {
            return switch (this) {
                case WHOLE -> 0;
                case LAST_ITEM -> text.lastIndexOf(',') + 1;
                case WORD -> text.replaceFirst("[\\p{L}\\d_.]+$", "").length();
            };
        }
    }

    /** Whether the user asked for the list, and has not typed since. */
    private boolean asked;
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

    /** Opens as the user types, but in SQL only on Ctrl+Space. */
    static Proposals on(Text box, Part part, Supplier<List<String>> choices) {
        Proposals[] made = new Proposals[1];
        // Before the adapter's own listener, which would move the focus into the list.
        box.addListener(SWT.Traverse, event -> {
            if (event.character == SWT.TAB && made[0].isProposalPopupOpen()) {
                made[0].completeOrClose();
            }
        });
        Proposals proposals = new Proposals(box, new TextContentAdapter(), null);
        made[0] = proposals;
        box.addListener(SWT.KeyDown, key -> {
            proposals.typing = key.character != SWT.CR && (key.stateMask & SWT.MOD1) == 0 && part != Part.WORD;
            if (key.stateMask == SWT.CTRL && key.keyCode == ' ') {
                key.doit = false;
                proposals.showAll();
            }
        });
        proposals.setContentProposalProvider(
                (text, caret) -> proposals.matching(part.before(text, caret), part, choices));
        proposals.addContentProposalListener((IContentProposalListener) chosen -> {
            proposals.typing = false;
            Offer offer = (Offer) chosen;
            if (part == Part.WORD) {
                box.setSelection(offer.start(), box.getCaretPosition());
                box.insert(offer.text());
                return;
            }
            String kept = box.getText().substring(0, Math.min(offer.start(), box.getCharCount()));
            box.setText(kept + (kept.endsWith(",") ? " " : "") + offer.text());
            box.setSelection(box.getCharCount());
        });
        box.addListener(SWT.Modify, event -> proposals.asked = false);
        // The list opens a turn after the key. For a box that was left meanwhile, nothing would close it again.
        box.addListener(SWT.FocusOut, event -> proposals.typing &= proposals.isProposalPopupOpen());
        return proposals;
    }

    private void completeOrClose() {
        if (typing) {
            Event enter = new Event();
            enter.character = SWT.CR;
            enter.keyCode = SWT.CR;
            getControl().notifyListeners(SWT.KeyDown, enter);
        } else {
            closeProposalPopup();
        }
    }

    private IContentProposal[] matching(String text, Part part, Supplier<List<String>> choices) {
        int start = part.start(text);
        String written = text.substring(start).strip();
        if (!asked && (!typing || written.isEmpty())) {
            // Enter must leave a box that was just emptied as it is.
            return new IContentProposal[0];
        }
        String typed = Names.fold(written);
        List<String> found = choices.get().stream()
                .filter(Labels.filter(asked && part != Part.WORD ? "" : typed))
                .toList();
        return found.stream()
                .filter(name -> asked || !found.equals(List.of(written)))
                .sorted(Comparator.comparing((String name) -> !Names.fold(name).equals(typed))
                        .thenComparing(name -> !Names.fold(name).startsWith(typed)))
                .limit(MOST_SHOWN)
                .map(name -> new Offer(name, start, name))
                .toArray(IContentProposal[]::new);
    }

    /** Opens with every choice, whatever the box holds. */
    void showAll() {
        getControl().setFocus();
        asked = true;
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
