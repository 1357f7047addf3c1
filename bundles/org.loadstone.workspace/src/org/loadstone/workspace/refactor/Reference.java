package org.loadstone.workspace.refactor;

import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Place;

/**
 * A place that refers to an object or a column.
 *
 * @param description as a phrase
 */
public record Reference(Place place, ObjectRef holder, String description) {}
