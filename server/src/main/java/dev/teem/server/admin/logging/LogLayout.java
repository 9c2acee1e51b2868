package dev.teem.server.admin.logging;

import ch.qos.logback.classic.pattern.DateConverter;
import ch.qos.logback.classic.pattern.LevelConverter;
import ch.qos.logback.classic.pattern.LoggerConverter;
import ch.qos.logback.classic.pattern.MessageConverter;
import ch.qos.logback.classic.pattern.ThreadConverter;
import ch.qos.logback.classic.pattern.ThrowableProxyConverter;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.Context;
import ch.qos.logback.core.pattern.CompositeConverter;
import ch.qos.logback.core.pattern.DynamicConverter;
import ch.qos.logback.core.pattern.PatternLayoutBase;
import dev.teem.server.auth.UserText;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.core.io.JsonStringEncoder;

/**
 * The Logback patterns of the text and JSON log formats. Both redact tokens, and escape text so that one event cannot
 * forge another. JSON is a pattern too, because the fields of Logback's own JSON encoder cannot be renamed or redacted.
 */
final class LogLayout extends PatternLayoutBase<ILoggingEvent> {
    private static final String TIME = "%date{yyyy-MM-dd'T'HH:mm:ss.SSSX, UTC}";

    private static final String TEXT =
            TIME + " %-5level %logger{0}: %escape(%redact(%message))\n%indent(%redact(%exception))";

    /** The empty braces separate two words, since Logback reads a percent sign right after a parenthesis as text. */
    private static final String JSON = "{\"time\":\"" + TIME + "\",\"level\":\"%level\",\"logger\":%json(%logger),"
            + "\"thread\":%json(%thread),\"message\":%json(%redact(%message)){}%exceptionField(%redact(%exception))}\n";

    /**
     * Matches a JWT. Nothing logs a token on purpose, but an operator may paste one anywhere, and a library may quote
     * one.
     */
    private static final Pattern TOKEN = Pattern.compile("eyJ[\\w-]{7,}+(\\.[\\w-]*+){0,2}");

    LogLayout(Context context, Logs.Format format) {
        setContext(context);
        setPattern(format == Logs.Format.JSON ? JSON : TEXT);
        start();
    }

    @Override
    public String doLayout(ILoggingEvent event) {
        return writeLoopOnConverters(event);
    }

    /** Lists only the words that the patterns use, because loading all of Logback's would slow every start. */
    @Override
    @SuppressWarnings("rawtypes") // Logback declares the raw type.
    protected Map<String, Supplier<DynamicConverter>> getDefaultConverterSupplierMap() {
        return Map.ofEntries(
                Map.entry("date", DateConverter::new),
                Map.entry("level", LevelConverter::new),
                Map.entry("logger", LoggerConverter::new),
                Map.entry("thread", ThreadConverter::new),
                Map.entry("message", MessageConverter::new),
                Map.entry("exception", ThrowableProxyConverter::new),
                Map.entry("redact", () -> converter(text -> TOKEN.matcher(text).replaceAll("[token]"))),
                Map.entry("escape", () -> converter(UserText::escaped)),
                Map.entry("indent", () -> converter(LogLayout::indentedLines)),
                Map.entry("json", () -> converter(LogLayout::jsonString)),
                Map.entry("exceptionField", () -> converter(LogLayout::exceptionField)));
    }

    /** Returns a converter for {@code %word(...)}, which applies a function to the text in the parentheses. */
    private static CompositeConverter<ILoggingEvent> converter(UnaryOperator<String> function) {
        return new CompositeConverter<>() {
            @Override
            protected String transform(ILoggingEvent event, String text) {
                return function.apply(text);
            }
        };
    }

    private static String indentedLines(String text) {
        return text.lines()
                .map(line -> "    " + UserText.escaped(line.strip()) + "\n")
                .collect(Collectors.joining());
    }

    private static String jsonString(String text) {
        var quoted = new StringBuilder();
        JsonStringEncoder.getInstance().quoteAsString(text, quoted);
        return '"' + UserText.escaped(quoted.toString()) + '"';
    }

    private static String exceptionField(String stackTrace) {
        return stackTrace.isEmpty() ? "" : ",\"exception\":" + jsonString(stackTrace);
    }
}
