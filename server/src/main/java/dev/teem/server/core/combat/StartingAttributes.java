package dev.teem.server.core.combat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.teem.content.Content;
import dev.teem.server.core.base.ContentHolder;
import dev.teem.server.core.entity.Bytes;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Converts the text attributes that the content gives a new creature to the bytes that an entity holds. Each map is
 * converted once for each version of the content, so that all creatures of a kind share one copy.
 */
final class StartingAttributes {
    private final ContentHolder contentHolder;
    private final IdentityHashMap<Map<String, String>, SortedMap<String, Bytes>> converted = new IdentityHashMap<>(2);
    private @Nullable Content convertedFrom;

    StartingAttributes(ContentHolder contentHolder) {
        this.contentHolder = contentHolder;
    }

    @SuppressWarnings("ReferenceEquality") // A reload creates a new Content object.
    SortedMap<String, Bytes> of(Map<String, String> texts) {
        if (convertedFrom != contentHolder.content()) {
            convertedFrom = contentHolder.content();
            converted.clear();
        }
        return converted.computeIfAbsent(texts, StartingAttributes::convert);
    }

    private static SortedMap<String, Bytes> convert(Map<String, String> texts) {
        var attributes = new TreeMap<String, Bytes>();
        texts.forEach((name, text) -> attributes.put(name, new Bytes(text.getBytes(UTF_8))));
        return Collections.unmodifiableSortedMap(attributes);
    }
}
