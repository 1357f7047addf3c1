package org.loadstone.ui.diagram.edit;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.loadstone.model.Branch;
import org.loadstone.model.DesignObject;
import org.loadstone.model.LodeFactory;
import org.loadstone.model.LodePackage.Literals;
import org.loadstone.model.LookupOperator;
import org.loadstone.model.Operator;
import org.loadstone.model.SequenceOperator;
import org.loadstone.model.SetOperator;
import org.loadstone.model.SetType;
import org.loadstone.model.SourceOperator;
import org.loadstone.model.SplitOperator;
import org.loadstone.model.SubMapping;
import org.loadstone.model.SubMappingOperator;
import org.loadstone.model.TargetOperator;
import org.loadstone.model.UnpivotOperator;
import org.loadstone.model.design.Names;
import org.loadstone.ui.Labels;

/** The operators that a designer can add, in the palette's order. */
public enum OperatorKind {
    SOURCE(Literals.SOURCE_OPERATOR, "source", "Reads a table, a view or a file"),
    TARGET(Literals.TARGET_OPERATOR, "target", "Loads a table"),
    INPUT(Literals.INPUT_OPERATOR, "input", "The rows that this sub-mapping is given"),
    OUTPUT(Literals.OUTPUT_OPERATOR, "output", "The rows that this sub-mapping gives back"),
    JOIN(Literals.JOIN_OPERATOR, "joined", "Puts matching rows of several inputs side by side"),
    LOOKUP(Literals.LOOKUP_OPERATOR, "lookup", "Adds columns from the one matching row of a table"),
    FILTER(Literals.FILTER_OPERATOR, "filtered", "Keeps the rows that meet a condition"),
    EXPRESSION(Literals.EXPRESSION_OPERATOR, "computed", "Computes columns"),
    AGGREGATE(Literals.AGGREGATE_OPERATOR, "totals", "Groups rows, and sums or counts them"),
    SET(Literals.SET_OPERATOR, "combined", "The union, intersection or difference of its inputs"),
    SPLIT(Literals.SPLIT_OPERATOR, "split", "Sends rows down branches by condition"),
    DEDUPLICATE(Literals.DEDUPLICATE_OPERATOR, "deduplicated", "Keeps one of equal rows, or the latest for each key"),
    SORT(Literals.SORT_OPERATOR, "sorted", "Orders rows, and may keep only the first"),
    PIVOT(Literals.PIVOT_OPERATOR, "pivoted", "Turns rows into columns"),
    UNPIVOT(Literals.UNPIVOT_OPERATOR, "unpivoted", "Turns columns into rows"),
    SEQUENCE(Literals.SEQUENCE_OPERATOR, "numbered", "Numbers the rows"),
    CONSTANT(Literals.CONSTANT_OPERATOR, "constants", "Makes one row of fixed values, or adds them to every row"),
    SUB_MAPPING(Literals.SUB_MAPPING_OPERATOR, "submapping", "Uses a reusable mapping");

    private final EClass type;
    private final String stem;
    private final String purpose;

    OperatorKind(EClass type, String stem, String purpose) {
        this.type = type;
        this.stem = stem;
        this.purpose = purpose;
    }

    public static OperatorKind of(Operator operator) {
        return Stream.of(values())
                .filter(kind -> kind.type == operator.eClass())
                .findFirst()
                .orElseThrow();
    }

    /** Only a task has targets, and only a sub-mapping has inputs and an output. */
    public static List<OperatorKind> offeredIn(DesignObject object) {
        Set<OperatorKind> barred = object instanceof SubMapping ? Set.of(TARGET) : Set.of(INPUT, OUTPUT);
        return Stream.of(values()).filter(kind -> !barred.contains(kind)).toList();
    }

    public String label() {
        return this == SET ? "Set operation" : Labels.capital(Names.fold(name()).replace('_', '-'));
    }

    public String purpose() {
        return purpose;
    }

    public boolean takesInput() {
        return this != SOURCE && this != INPUT;
    }

    public boolean givesRows() {
        return this != TARGET && this != OUTPUT;
    }

    /** Whether it is made for a table or a sub-mapping. */
    public boolean needsSubject() {
        return this == SOURCE || this == TARGET || this == LOOKUP || this == SUB_MAPPING;
    }

    /** @param subject the name of its table or sub-mapping, if it {@link #needsSubject needs one} */
    Operator create(String subject) {
        Operator operator = (Operator) EcoreUtil.create(type);
        operator.setName(this == TARGET ? null : stem);
        if (operator instanceof SourceOperator source) {
            source.setTable(subject);
            source.setName(lastPart(subject, ""));
        } else if (operator instanceof LookupOperator lookup) {
            lookup.setTable(subject);
            lookup.setName(lastPart(subject, "_lookup"));
        } else if (operator instanceof SubMappingOperator use) {
            use.setMapping(subject);
            use.setName(subject);
        } else if (operator instanceof TargetOperator target) {
            target.setTable(subject);
        } else if (operator instanceof SetOperator set) {
            set.setType(SetType.UNION_ALL);
        } else if (operator instanceof SplitOperator split) {
            split.getBranches().addAll(List.of(branch("matching", "true"), branch("rest", null)));
        } else if (operator instanceof SequenceOperator sequence) {
            sequence.setColumn("row_no");
        } else if (operator instanceof UnpivotOperator unpivot) {
            unpivot.setNameColumn("name");
            unpivot.setValueColumn("value");
        }
        return operator;
    }

    private static String lastPart(String table, String suffix) {
        List<String> parts = Names.split(table);
        return Names.legal(Names.bare(parts.get(parts.size() - 1)) + suffix);
    }

    /** @param condition null for the remainder */
    public static Branch branch(String name, String condition) {
        Branch branch = LodeFactory.eINSTANCE.createBranch();
        branch.setName(name);
        branch.setCondition(condition);
        return branch;
    }
}
