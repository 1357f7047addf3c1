package org.loadstone.ui;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.eclipse.compare.IEncodedStreamContentAccessor;
import org.eclipse.compare.ITypedElement;
import org.eclipse.swt.graphics.Image;

/** One side of a comparison of texts. A null text is an empty one. */
public interface ComparedText extends ITypedElement, IEncodedStreamContentAccessor {
    String text();

    @Override
    default String getName() {
        return "source";
    }

    @Override
    default Image getImage() {
        return null;
    }

    @Override
    default String getType() {
        return TEXT_TYPE;
    }

    @Override
    default InputStream getContents() {
        return new ByteArrayInputStream(Objects.toString(text(), "").getBytes(StandardCharsets.UTF_8));
    }

    @Override
    default String getCharset() {
        return StandardCharsets.UTF_8.name();
    }
}
