package dev.teem.server.admin.logging;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import dev.teem.server.auth.UserText;
import java.io.PrintStream;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;
import tools.jackson.core.io.JsonStringEncoder;

/**
 * A Logback appender that writes each event as one line of text or JSON. In the text format, a stack trace follows on
 * indented lines. Tokens are redacted, and text is sanitized so that one event cannot forge another.
 */
final class LogLineAppender extends UnsynchronizedAppenderBase<ILoggingEvent> {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    /**
     * Matches a JWT. Nothing logs a token on purpose, but an operator may paste one anywhere, and a library may quote
     * one.
     */
    private static final Pattern TOKEN = Pattern.compile("eyJ[\\w-]{7,}+(\\.[\\w-]*+){0,2}");

    private final Logs.Format format;
    private final PrintStream out;

    LogLineAppender(Logs.Format format, PrintStream out) {
        this.format = format;
        this.out = out;
        start();
    }

    /** Does nothing, because this appender is still used after the asynchronous queue that feeds it has stopped. */
    @Override
    public void stop() {}

    @Override
    protected void append(ILoggingEvent event) {
        byte[] line = (format == Logs.Format.JSON ? json(event) : text(event)).getBytes(UTF_8);
        out.write(line, 0, line.length);
        out.flush();
    }

    private static String text(ILoggingEvent event) {
        String logger = event.getLoggerName();
        var text = new StringBuilder(String.format(
                "%s %-5s %s: %s\n",
                TIME.format(event.getInstant()),
                event.getLevel(),
                logger.substring(logger.lastIndexOf('.') + 1),
                UserText.escaped(messageOf(event))));
        stackOf(event)
                .lines()
                .forEach(line -> text.append("    ")
                        .append(UserText.escaped(line.strip()))
                        .append('\n'));
        return text.toString();
    }

    private static String json(ILoggingEvent event) {
        var json = new StringBuilder("{");
        field(json, "time", TIME.format(event.getInstant()));
        field(json, "level", event.getLevel().toString());
        field(json, "logger", event.getLoggerName());
        field(json, "thread", event.getThreadName());
        field(json, "message", messageOf(event));
        if (event.getThrowableProxy() != null) {
            field(json, "exception", stackOf(event));
        }
        return UserText.escaped(json.toString()) + "}\n";
    }

    private static void field(StringBuilder json, String name, String value) {
        json.append(json.length() > 1 ? ",\"" : "\"").append(name).append("\":\"");
        JsonStringEncoder.getInstance().quoteAsString(value, json);
        json.append('"');
    }

    private static String messageOf(ILoggingEvent event) {
        return withoutTokens(String.valueOf(event.getFormattedMessage()));
    }

    private static String stackOf(ILoggingEvent event) {
        var thrown = event.getThrowableProxy();
        return thrown == null ? "" : withoutTokens(ThrowableProxyUtil.asString(thrown));
    }

    private static String withoutTokens(String text) {
        return TOKEN.matcher(text).replaceAll("[token]");
    }
}
