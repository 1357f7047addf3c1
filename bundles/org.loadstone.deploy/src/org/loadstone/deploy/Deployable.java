package org.loadstone.deploy;

import java.util.List;
import java.util.Optional;
import org.loadstone.model.Table;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.TableName;

/**
 * The declaration that counts for one physical table.
 *
 * @param inputs what it reads, if it is a view
 * @param rival another container's declaration that contradicts it
 */
record Deployable(ObjectRef ref, Table table, TableName name, List<TableName> inputs, Optional<ObjectRef> rival) {}
