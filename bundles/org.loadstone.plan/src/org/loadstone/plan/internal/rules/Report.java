package org.loadstone.plan.internal.rules;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.loadstone.model.Binding;
import org.loadstone.model.Container;
import org.loadstone.model.DesignObject;
import org.loadstone.model.Element;
import org.loadstone.model.Location;
import org.loadstone.model.LodePackage.Literals;
import org.loadstone.model.Table;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Place;
import org.loadstone.model.design.Problem;
import org.loadstone.model.design.Scope;
import org.loadstone.model.design.Suggestions;
import org.loadstone.model.design.Tables;
import org.loadstone.plan.Flows;

/** Collects one object's problems, and words the ones that all kinds of object share. */
public final class Report {
    private final Design design;
    private final Scope.Member subject;
    private final List<Problem> problems = new ArrayList<>();

    public Report(Design design, Scope.Member subject) {
        this.design = design;
        this.subject = subject;
    }

    public List<Problem> problems() {
        return problems;
    }

    Design design() {
        return design;
    }

    /** @param feature null for the object as a whole */
    public void error(EObject at, EStructuralFeature feature, String message) {
        error(at, feature, 0, message);
    }

    void error(EObject at, EStructuralFeature feature, int index, String message) {
        add(Problem.Severity.ERROR, at, feature, index, message);
    }

    /** An error that declaring a parameter would mend. */
    void undeclared(String parameter, EObject at, EStructuralFeature feature, int index, String message) {
        problems.add(new Problem(
                Problem.Severity.ERROR,
                subject.ref(),
                Place.of(subject.document(), at, feature, index),
                message,
                Optional.of(parameter)));
    }

    /** An error of a connection that holds up one object, which its database cannot serve. */
    void unserved(Binding binding, ObjectRef object, String message) {
        Place place = Place.of(subject.document(), binding, Literals.BINDING__ADDRESS, 0);
        problems.add(new Problem(
                Problem.Severity.ERROR, subject.ref(), place, message, Optional.empty(), Optional.of(object)));
    }

    void warning(EObject at, EStructuralFeature feature, int index, String message) {
        add(Problem.Severity.WARNING, at, feature, index, message);
    }

    void add(Problem.Severity severity, EObject at, EStructuralFeature feature, int index, String message) {
        problems.add(new Problem(severity, subject.ref(), Place.of(subject.document(), at, feature, index), message));
    }

    static String unknown(String what, String name, Collection<String> known, String otherwise) {
        return "Unknown " + what + " '" + name + "'. " + Suggestions.didYouMean(name, known, otherwise);
    }

    /** Finds an object that a name refers to, or reports that there is none. */
    <T extends DesignObject> Optional<T> find(
            Scope scope, Class<T> type, String name, EObject at, EStructuralFeature feature, int index) {
        Optional<T> found = scope.find(type, name);
        if (found.isEmpty()) {
            Kind kind = Kind.of(type);
            String where = scope.name().isEmpty() ? "" : " in container " + scope.name();
            error(
                    at,
                    feature,
                    index,
                    unknown(kind.label(), name, scope.names(kind), "Declare it" + where + ", or correct the name."));
        }
        return found;
    }

    /** As {@link #find}, for what may also stand at the top level. */
    <T extends DesignObject> Optional<T> nearest(
            Scope scope, Class<T> type, String name, EObject at, EStructuralFeature feature, int index) {
        Optional<T> found = scope.nearest(type, name);
        if (found.isEmpty()) {
            Kind kind = Kind.of(type);
            List<String> known = new ArrayList<>(scope.names(kind));
            known.addAll(design.topLevel().names(kind));
            error(at, feature, index, unknown(kind.label(), name, known, "Declare it, or correct the name."));
        }
        return found;
    }

    <T extends DesignObject> void findAll(
            Scope scope, Class<T> type, List<String> names, EObject at, EStructuralFeature feature) {
        for (int i = 0; i < names.size(); i++) {
            find(scope, type, names.get(i), at, feature, i);
        }
    }

    void location(String name, EObject at, EStructuralFeature feature) {
        find(design.topLevel(), Location.class, name, at, feature, 0)
                .filter(Location::isInactive)
                .ifPresent(location -> error(
                        at,
                        feature,
                        "Location '" + name + "' is inactive. Make it active, or make this inactive too."));
    }

    Optional<Scope> container(String name, EObject at, EStructuralFeature feature, int index) {
        return find(design.topLevel(), Container.class, name, at, feature, index)
                .flatMap(found -> design.scope(name));
    }

    /** Finds an active table, or reports why there is none. */
    Optional<Table> table(Flows flows, String name, EObject at, EStructuralFeature feature, int index) {
        Optional<Table> found =
                flows.declared(name).or(() -> find(flows.scope(), Table.class, name, at, feature, index));
        if (found.filter(Table::isInactive).isPresent()) {
            error(at, feature, index, "Table " + name + " is inactive. Make it active, or make this inactive too.");
            return Optional.empty();
        }
        return found;
    }

    void columns(Table table, List<String> names, EObject at, EStructuralFeature feature) {
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            if (Tables.column(table, name).isEmpty()) {
                error(
                        at,
                        feature,
                        i,
                        unknown(
                                "column",
                                name,
                                Tables.columnNames(table),
                                "Declare it in " + table.getName() + ", or correct the name."));
            } else if (!seen.add(Names.key(name))) {
                error(at, feature, i, "Column '" + name + "' is named twice. Remove one.");
            }
        }
    }

    void duplicates(List<? extends Element> elements, String what) {
        Set<String> seen = new HashSet<>();
        for (Element element : elements) {
            if (!seen.add(Names.key(element.getName()))) {
                error(
                        element,
                        null,
                        "Duplicate " + what + " '" + element.getName() + "'. Names ignore case; rename or remove one.");
            }
        }
    }
}
