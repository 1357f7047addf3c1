package org.loadstone.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.Stream;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.TableName;

/** Kept apart so that a command without {@code --json} never loads Jackson. */
final class Json {
    private Json() {}

    static String text(Object value) {
        SimpleModule asText = new SimpleModule();
        Stream.of(ObjectRef.class, TableName.class, Instant.class, Path.class)
                .forEach(type -> asText.addSerializer(type, ToStringSerializer.instance));
        try {
            return JsonMapper.builder()
                    .addModule(asText)
                    .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
                    .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
                    .build()
                    .writerWithDefaultPrettyPrinter()
                    .writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
