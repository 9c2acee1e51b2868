package dev.teem.content.format;

import dev.teem.content.Cell;
import dev.teem.content.Range;
import dev.teem.content.Spelling;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Schemas for the numbers, times and ranges in content files. Each has bounds, so no value that is read is NaN or
 * infinite, or can overflow.
 */
public final class Numbers {
    /** The largest count or number of ticks. The sum of two still fits an int. */
    public static final int MAX_COUNT = 1_000_000_000;

    public static final Type<Integer> COUNT = whole(0, MAX_COUNT);
    public static final Type<Integer> POSITIVE = whole(1, MAX_COUNT);
    public static final Type<Double> SHARE = number(0, 1);
    public static final Type<Integer> COORDINATE = whole(-Cell.MAX_COORDINATE, Cell.MAX_COORDINATE);
    public static final Type<Double> DISTANCE = number(0, 4.0 * Cell.MAX_COORDINATE);

    private static final int MAX_CHARACTERS = 64;
    private static final String DECIMAL = "[-+]?(?:[0-9][0-9_]*\\.?[0-9]*|\\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?";
    private static final Pattern NUMBER = Pattern.compile(DECIMAL);
    private static final Pattern HEXADECIMAL = Pattern.compile("0x[0-9a-fA-F]+");
    private static final Pattern OCTAL = Pattern.compile("0o[0-7]+");
    private static final Pattern TIME = Pattern.compile("(" + DECIMAL + ")\\h*([a-zA-Z]*)");
    private static final Map<String, Integer> MILLISECONDS =
            Map.of("ms", 1, "s", 1000, "m", 60_000, "h", 3_600_000, "d", 86_400_000);

    private Numbers() {}

    public static Type<Integer> whole(int min, int max) {
        return wholeLong(min, max).map(Long::intValue);
    }

    public static Type<Long> wholeLong(long min, long max) {
        String expected = "a whole number from " + min + " to " + max;
        return Type.of(Json.object("type", "integer", "minimum", min, "maximum", max), value -> {
            BigDecimal number = within(value, BigDecimal.valueOf(min), BigDecimal.valueOf(max), expected);
            if (!isWhole(number)) {
                throw value.mustBe(expected);
            }
            return number.longValueExact();
        });
    }

    public static Type<Double> number(double min, double max) {
        return decimal(min, max).map(BigDecimal::doubleValue);
    }

    public static Type<BigDecimal> decimal(double min, double max) {
        String expected = "a number from " + show(min) + " to " + show(max);
        return Type.of(
                Json.object(
                        "type", "number", "minimum", new BigDecimal(show(min)), "maximum", new BigDecimal(show(max))),
                value -> within(value, BigDecimal.valueOf(min), BigDecimal.valueOf(max), expected));
    }

    private static BigDecimal within(Value value, BigDecimal min, BigDecimal max, String expected) {
        String text = inDecimal(value.text(expected).strip());
        if (text.length() <= MAX_CHARACTERS && NUMBER.matcher(text).matches()) {
            var number = new BigDecimal(text.replace("_", ""));
            if (number.compareTo(min) >= 0 && number.compareTo(max) <= 0) {
                return number;
            }
        }
        throw value.mustBe(expected);
    }

    /** Rewrites YAML 1.2's hexadecimal and octal integers in decimal, and returns any other text as it is. */
    private static String inDecimal(String text) {
        if (text.length() > MAX_CHARACTERS) {
            return text;
        }
        if (HEXADECIMAL.matcher(text).matches()) {
            return new BigInteger(text.substring(2), 16).toString();
        }
        return OCTAL.matcher(text).matches() ? new BigInteger(text.substring(2), 8).toString() : text;
    }

    /**
     * Returns a schema that reads a time as ticks. A time with a unit is rounded to the nearest tick, but never down to
     * zero.
     */
    public static Type<Integer> time(int minTicks) {
        String pattern = "^[0-9]*\\.?[0-9]+ *([mM][sS]|[sSmMhHdD])?$";
        var schema = Json.object("type", List.of("integer", "string"), "minimum", minTicks, "pattern", pattern);
        return Type.of(schema, value -> {
            BigDecimal ticks = ticks(value);
            if (ticks.compareTo(BigDecimal.valueOf(minTicks)) < 0
                    || ticks.compareTo(BigDecimal.valueOf(MAX_COUNT)) > 0) {
                throw value.mustBe("a time from " + minTicks + " to " + MAX_COUNT + " ticks");
            }
            return ticks.intValueExact();
        });
    }

    private static BigDecimal ticks(Value value) {
        String expected = "a whole number of ticks, or a time with a unit (ms, s, m, h or d) such as 0.5s";
        String text = inDecimal(value.text(expected).strip());
        Matcher time = TIME.matcher(text);
        if (text.length() > MAX_CHARACTERS || !time.matches()) {
            throw value.mustBe(expected);
        }
        var amount = new BigDecimal(time.group(1).replace("_", ""));
        if (time.group(2).isEmpty() && isWhole(amount)) {
            return amount;
        }
        Integer unit = MILLISECONDS.get(time.group(2).toLowerCase(Locale.ROOT));
        if (unit == null) {
            throw value.mustBe(expected);
        }
        BigDecimal ticks =
                amount.multiply(BigDecimal.valueOf((long) unit * value.scope().tickRate(), 3));
        return ticks.setScale(0, ticks.compareTo(BigDecimal.ONE) < 0 ? RoundingMode.UP : RoundingMode.HALF_UP);
    }

    private static boolean isWhole(BigDecimal number) {
        return number.stripTrailingZeros().scale() <= 0;
    }

    /** Returns a schema that reads either a single value or a mapping with both {@code min} and {@code max}. */
    public static Type<Range> range(Type<Integer> end) {
        Key<Integer> min = Key.required("min", end, "The lowest value.");
        Key<Integer> max = Key.required("max", end, "The highest value.");
        var ends = new Form<>(
                fields -> {
                    checkOrder(fields, min, max);
                    return new Range(fields.get(min), fields.get(max));
                },
                min,
                max);
        return Types.oneOrMapping(end.map(Range::of), ends);
    }

    /**
     * Returns a schema that reads either a single value or a mapping with {@code min}, {@code max} or both. An end that
     * is left out is infinite.
     */
    public static <N extends Number> Type<Interval> interval(Type<N> end) {
        Key<N> min = Key.optional("min", end, "The lowest value.");
        Key<N> max = Key.optional("max", end, "The highest value.");
        var ends = new Form<>(
                fields -> {
                    checkOrder(fields, min, max);
                    N low = fields.find(min);
                    N high = fields.find(max);
                    return new Interval(
                            low == null ? Double.NEGATIVE_INFINITY : low.doubleValue(),
                            high == null ? Double.POSITIVE_INFINITY : high.doubleValue());
                },
                min,
                max);
        return Types.oneOrMapping(end.map(only -> new Interval(only.doubleValue(), only.doubleValue())), ends);
    }

    private static <N extends Number> void checkOrder(Fields fields, Key<N> min, Key<N> max) {
        N low = fields.find(min);
        N high = fields.find(max);
        if (low != null && high != null && low.doubleValue() > high.doubleValue()) {
            throw fields.refuse(min, "the min of " + Spelling.quote(fields.name()) + " is above its max");
        }
    }

    /** Formats a finite number without an exponent or trailing zeros. */
    public static String show(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
