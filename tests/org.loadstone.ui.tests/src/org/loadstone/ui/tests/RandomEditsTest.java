package org.loadstone.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.eclipse.emf.common.command.CommandStack;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.junit.jupiter.api.Test;
import org.loadstone.lang.Lode;
import org.loadstone.model.DesignObject;
import org.loadstone.model.JoinOperator;
import org.loadstone.model.LookupOperator;
import org.loadstone.model.Operator;
import org.loadstone.model.SetOperator;
import org.loadstone.model.SplitOperator;
import org.loadstone.model.SubMapping;
import org.loadstone.model.TargetOperator;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.Operators;
import org.loadstone.sql.mapping.FlowColumn;
import org.loadstone.ui.diagram.edit.ColumnEdits;
import org.loadstone.ui.diagram.edit.MappingEdits;
import org.loadstone.ui.diagram.edit.OperatorKind;
import org.loadstone.ui.diagram.edit.Renames;
import org.loadstone.ui.editor.EditedObject;

/** Any sequence of a diagram's edits has a text that reads back as the same model, and can be undone and redone. */
class RandomEditsTest extends WorkbenchTest {
    private static final int SEQUENCES = 8;
    private static final int EDITS = 40;
    private static final List<String> NAMES =
            List.of("a", "B", "all", "from", "at", "`x y`", "`a``b`", "`p.q`", "größe");
    private static final List<String> TABLES = List.of("files.sales", "dw.sales_f", "dw.store_d", "dw.`no such`");

    private Random random;
    private MappingEdits edits;

    @Test
    void inATask() throws IOException {
        saveElsewhere("container more extends retail { task t { copy files.stores into dw.store_d merge } }");
        check(open("task:more/t").edited());
    }

    @Test
    void inASubMapping() throws IOException {
        saveElsewhere("container more extends retail { mapping m { } }");
        check(open("mapping:more/m").edited());
    }

    private void check(EditedObject edited) {
        edits = new MappingEdits(edited.object(), other.design().scope("more").orElseThrow());
        for (int seed = 0; seed < SEQUENCES; seed++) {
            random = new Random(seed);
            String name = "seed " + seed;
            Ui.run(() -> checkSequence(edited, name));
        }
    }

    private void checkSequence(EditedObject edited, String seed) {
        CommandStack stack = edited.domain().getCommandStack();
        List<String> texts = new ArrayList<>(List.of(edited.source()));
        for (int i = 0; i < EDITS; i++) {
            edited.change("Edit", () -> edit(edited.object()));
            String text = edited.source();
            assertThat(EcoreUtil.equals(Lode.read(text), edited.object()))
                    .as("%s reads back:%n%s", seed, text)
                    .isTrue();
            for (Operator operator : edits.graph().getOperators()) {
                assertThat(operator.getInputs())
                        .as("%s connects only what exists:%n%s", seed, text)
                        .isSubsetOf(outputs());
            }
            if (!text.equals(texts.get(texts.size() - 1))) {
                texts.add(text);
            }
        }
        assertThat(texts.size()).as(seed).isGreaterThan(EDITS / 4);
        undoAll(edited, texts, seed);
        for (String text : texts.subList(1, texts.size())) {
            stack.redo();
            assertThat(Lode.print(edited.object())).as(seed).isEqualTo(text);
        }
        undoAll(edited, texts, seed);
    }

    private static void undoAll(EditedObject edited, List<String> texts, String seed) {
        for (int i = texts.size() - 2; i >= 0; i--) {
            edited.domain().getCommandStack().undo();
            assertThat(Lode.print(edited.object())).as(seed).isEqualTo(texts.get(i));
        }
        assertThat(edited.domain().getCommandStack().canUndo()).as(seed).isFalse();
    }

    private List<String> outputs() {
        return edits.graph().getOperators().stream()
                .flatMap(operator -> Operators.outputs(operator).stream())
                .toList();
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private List<Operator> some() {
        return edits.graph().getOperators().stream()
                .filter(operator -> random.nextInt(4) == 0)
                .toList();
    }

    private void edit(DesignObject object) {
        int choice = outputs().isEmpty() ? 0 : random.nextInt(14);
        if (choice < 3) {
            OperatorKind kind = any(OperatorKind.offeredIn(object));
            edits.add(
                    kind,
                    any(kind == OperatorKind.SUB_MAPPING ? NAMES : TABLES),
                    random.nextInt(-99, 999),
                    random.nextInt(-99, 999));
            return;
        }
        Operator operator = any(edits.graph().getOperators());
        switch (choice) {
            case 3 -> edits.delete(some());
            case 4 -> edits.paste((SubMapping) Lode.read(MappingEdits.copy(some())));
            case 5 -> MappingEdits.place(operator, random.nextInt(-999, 999), random.nextInt(-999, 999));
            case 6 -> operator.getInputs().stream().findFirst().ifPresent(input -> edits.disconnect(input, operator));
            case 7 -> rename(operator, any(NAMES));
            case 8, 9 -> dragColumn(operator);
            case 10 -> edits.feed(any(outputs()), operator);
            case 11 -> insert(any(outputs()));
            default -> edits.connect(any(outputs()), operator);
        }
    }

    private void insert(String input) {
        Operator added = edits.add(any(List.of(OperatorKind.FILTER, OperatorKind.SPLIT)), null, 0, 0);
        edits.feed(input, added);
        edits.interpose(added, input);
        edits.makeRoom(added, 0);
    }

    private void rename(Operator operator, String name) {
        if (operator instanceof SplitOperator split && random.nextBoolean()) {
            Renames.branch(split.getBranches().get(0), name);
        } else if (operator.getName() != null
                && Operators.producer(edits.graph(), name).isEmpty()
                && !(operator instanceof SetOperator && name.equals("all"))) {
            Renames.operator(operator, name);
        }
    }

    private void dragColumn(Operator operator) {
        String name = Names.physical(any(NAMES.subList(0, 7)));
        FlowColumn column = new FlowColumn(
                name, name, Set.of(), Optional.of(DataType.parse(any(List.of("int", "decimal(8,2)")))), null);
        String qualified = ColumnEdits.qualified(any(outputs()), column);
        if (operator instanceof TargetOperator target) {
            ColumnEdits.fill(target, any(NAMES), column);
        } else if (operator instanceof JoinOperator join) {
            ColumnEdits.joinOn(join, random.nextInt(1, 4), qualified, column.sql());
        } else if (operator instanceof LookupOperator lookup) {
            ColumnEdits.matchOn(lookup, qualified, any(NAMES));
        } else {
            ColumnEdits.use(operator, column);
        }
    }

    @Test
    void aRenameFollowsQualifiedUsesButNotTextOrASubquerysOwnNames() {
        SubMapping mapping = (SubMapping) Lode.read("""
                mapping m {
                  source s from dw.a
                  filter f from s where "S.x > 1 and note = 's.x' and other.s.y"
                  aggregate g from f by s.x, s { n = "(select max(s.x) from dw.b s)" }
                  filter apart where "s.x"
                }""");
        Renames.operator(mapping.getOperators().get(0), "sold");
        assertThat(Lode.print(mapping))
                .contains(
                        "from sold where \"sold.x > 1 and note = 's.x' and other.s.y\"",
                        "by sold.x, s",
                        "max(s.x)",
                        "apart where \"s.x\"");
    }
}
