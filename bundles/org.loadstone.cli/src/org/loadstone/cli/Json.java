package org.loadstone.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializerBase;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.Stream;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.TableName;

/** Kept apart so that a command without {@code --json} never loads Jackson. */
final class Json {
    private Json() {}

    static String text(Object value) {
        SimpleModule asText = new SimpleModule();
        Stream.of(ObjectRef.class, TableName.class, Instant.class, Path.class)
                .forEach(type -> asText.addSerializer(type, ToStringSerializer.instance));
        // Jackson's own lower-casing goes by the machine's locale.
        ToStringSerializerBase lowerCase = new ToStringSerializerBase(Object.class) {
            private static final long serialVersionUID = 1L;

            @Override
            public String valueToString(Object constant) {
                return Names.fold(constant.toString());
            }
        };
        asText.addSerializer(Enum.class, lowerCase);
        try {
            return JsonMapper.builder()
                    .addModule(asText)
                    .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
                    .build()
                    .writerWithDefaultPrettyPrinter()
                    .writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
