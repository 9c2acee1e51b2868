package dev.teem.content.format;

import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Optional;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;

/** Turns the YAML library's exceptions into content errors that have a location and say what to do. */
final class SyntaxErrors {
    private final String file;
    private final Charset encoding;
    private final String text;

    /** {@code encoding} is the charset in which the library read the bytes. */
    SyntaxErrors(String file, byte[] bytes, Charset encoding) {
        this.file = file;
        this.encoding = encoding;
        this.text = new String(bytes, encoding).replaceFirst("^\uFEFF", "");
    }

    void report(RuntimeException error, ErrorCollector errors) {
        if (error instanceof MarkedYamlEngineException marked) {
            errors.addUnreadable(locationOf(file, marked.getProblemMark()), explain(marked));
        } else if (error instanceof ReaderException unprintable) {
            int character = unprintable.getCodePoint();
            errors.addUnreadable(
                    locationOfFirst(character),
                    character == 0
                            ? "a zero byte; save the file as UTF-8, or as UTF-16 with a BOM"
                            : String.format("the character U+%04X is not allowed", character));
        } else if (error.getCause() instanceof CharacterCodingException) {
            // The text has the replacement character where the bytes are wrong.
            errors.addUnreadable(locationOfFirst(0xFFFD), "not valid " + encoding + "; save the file as UTF-8");
        } else {
            errors.addUnreadable(SourceLocation.startOf(file), "not valid YAML: " + error.getMessage());
        }
    }

    private String explain(MarkedYamlEngineException e) {
        SourceLocation location = locationOf(file, e.getProblemMark());
        String line = text.lines().skip(location.line() - 1L).findFirst().orElse("");
        if (line.substring(0, line.length() - line.stripLeading().length()).contains("\t")) {
            return "a tab in the indentation; YAML indents with spaces";
        }
        String hint = text.indexOf('\u00A0') < 0
                ? ""
                : "; line " + locationOfFirst('\u00A0').line()
                        + " has a no-break space, which YAML does not count as a space";
        SourceLocation context = locationOf(file, e.getContextMark());
        boolean startedEarlier = e.getContextMark().isPresent() && context.line() != location.line();
        return "not valid YAML: " + e.getProblem()
                + (startedEarlier ? " (" + e.getContext() + " from line " + context.line() + ")" : "") + hint;
    }

    private SourceLocation locationOfFirst(int character) {
        int index = text.indexOf(character);
        if (index < 0) {
            return SourceLocation.startOf(file);
        }
        int lineEnd = Math.max(text.lastIndexOf('\n', index), text.lastIndexOf('\r', index));
        return new SourceLocation(
                file, (int) text.substring(0, index + 1).lines().count(), index - lineEnd);
    }

    static SourceLocation locationOf(String file, Optional<Mark> mark) {
        return mark.map(at -> new SourceLocation(file, at.getLine() + 1, at.getColumn() + 1))
                .orElseGet(() -> SourceLocation.startOf(file));
    }
}
