package org.loadstone.ui;

import java.util.List;
import org.loadstone.model.design.ObjectRef;

/** A view or a row that stands for several objects, such as a folder or the matches of a filter. */
public interface ObjectList {
    List<ObjectRef> listed();
}
