package org.loadstone.ui.internal.navigator;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Problem;
import org.loadstone.model.design.Scope;
import org.loadstone.ui.Labels;
import org.loadstone.ui.SessionState;

/** Builds the navigator's rows for a design and a filter. */
final class Branches {
    private static final List<Kind> FIRST = List.of(Kind.PLAN, Kind.SUBJECT_AREA, Kind.TABLE, Kind.TASK);

    private final Design design;
    private final Predicate<String> filter;
    private final Map<ObjectRef, Problem.Severity> worst = new HashMap<>();

    Branches(SessionState state, String typed) {
        design = state.design();
        filter = Labels.filter(typed);
        for (Problem problem : state.problems().orElse(List.of())) {
            worst.merge(problem.subject(), problem.severity(), BinaryOperator.minBy(Comparator.naturalOrder()));
        }
    }

    List<Branch> roots() {
        List<Branch> roots = new ArrayList<>();
        for (Scope scope : design.containers()) {
            Scope.Member container =
                    design.topLevel().member(Kind.CONTAINER, scope.name()).orElseThrow();
            List<Branch> folders = folders(scope);
            if (!folders.isEmpty() || filter.test(scope.name())) {
                roots.add(object(container, scope.name(), folders));
            }
        }
        roots.addAll(folders(design.topLevel()));
        return roots;
    }

    private List<Branch> folders(Scope scope) {
        Map<Kind, List<Branch>> byKind = new TreeMap<>(Comparator.<Kind>comparingInt(
                kind -> FIRST.contains(kind) ? FIRST.indexOf(kind) : FIRST.size() + kind.ordinal()));
        for (Scope.Member member : scope.members()) {
            if (member.ref().kind() != Kind.CONTAINER
                    && filter.test(member.ref().name())) {
                byKind.computeIfAbsent(member.ref().kind(), kind -> new ArrayList<>())
                        .add(object(member, scope.name(), List.of()));
            }
        }
        List<Branch> folders = new ArrayList<>();
        byKind.forEach((kind, objects) -> folders.add(new Branch(
                scope.name() + "/" + kind,
                Labels.title(kind) + "s",
                scope.name(),
                Optional.empty(),
                worstOf(null, objects),
                objects)));
        return folders;
    }

    private Branch object(Scope.Member member, String container, List<Branch> children) {
        ObjectRef ref = member.ref();
        Problem.Severity own =
                worst.getOrDefault(ref, worst.get(member.document().ref()));
        return new Branch(ref.key(), ref.name(), container, Optional.of(member), worstOf(own, children), children);
    }

    private static Optional<Problem.Severity> worstOf(Problem.Severity own, List<Branch> children) {
        return Stream.concat(Stream.ofNullable(own), children.stream().flatMap(child -> child.worst().stream()))
                .min(Comparator.naturalOrder());
    }
}
