package dev.teem.content.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;

/** Decodes a file as UTF-8, or as UTF-16 if it has a BOM, with every kind of line end made a line feed. */
final class FileText {
    private static final String BOM = "\uFEFF";

    private FileText() {}

    static String decode(String file, byte[] bytes, Faults faults) {
        Charset charset = hasUtf16Bom(bytes) ? StandardCharsets.UTF_16 : UTF_8;
        CharBuffer chars = CharBuffer.allocate(bytes.length);
        CoderResult result = charset.newDecoder().decode(ByteBuffer.wrap(bytes), chars, true);
        String text = chars.flip().toString().replace("\r\n", "\n").replace('\r', '\n');
        text = text.startsWith(BOM) ? text.substring(1) : text;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == 0) {
                throw refuse(file, text, i, "a zero byte; save the file as UTF-8, or as UTF-16 with a BOM", faults);
            }
            if ((Character.isISOControl(c) && c != '\n' && c != '\t') || c >= 0xFFFE) {
                throw refuse(file, text, i, String.format("the character U+%04X is not allowed", (int) c), faults);
            }
        }
        if (result.isError()) {
            throw refuse(file, text, text.length(), "not valid " + charset + "; save the file as UTF-8", faults);
        }
        return text;
    }

    private static boolean hasUtf16Bom(byte[] bytes) {
        int first = bytes.length < 2 ? 0 : ByteBuffer.wrap(bytes).getChar();
        return first == 0xFEFF || first == 0xFFFE;
    }

    private static Abandoned refuse(String file, String text, int index, String message, Faults faults) {
        int line = 1 + (int) text.chars().limit(index).filter(c -> c == '\n').count();
        faults.addUnreadable(new Place(file, line, index - text.lastIndexOf('\n', index - 1)), message);
        return new Abandoned();
    }
}
