package org.loadstone.sql.mapping;

import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.loadstone.model.design.Problem;

/**
 * Something wrong with an operator.
 *
 * @param at the operator, or one of its formulas or branches
 * @param feature null for the whole
 */
public record MappingFault(
        Problem.Severity severity, EObject at, EStructuralFeature feature, int index, String message) {}
