package dev.teem.content.format;

import dev.teem.content.Cell;
import dev.teem.content.NameSuggester;
import dev.teem.content.Range;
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
public final class NumberSchemas {
    /** The largest count or number of ticks. The sum of two still fits an int. */
    public static final int MAX_COUNT = 1_000_000_000;

    public static final ValueSchema<Integer> COUNT = integer(0, MAX_COUNT);
    public static final ValueSchema<Integer> POSITIVE = integer(1, MAX_COUNT);
    public static final ValueSchema<Double> FRACTION = number(0, 1);
    public static final ValueSchema<Integer> COORDINATE = integer(-Cell.MAX_COORDINATE, Cell.MAX_COORDINATE);
    public static final ValueSchema<Double> DISTANCE = number(0, 4.0 * Cell.MAX_COORDINATE);
    public static final ValueSchema<Double> REACH = number(0, 4096);
    public static final ValueSchema<Double> BLOCKS_PER_SECOND = number(0, 1_000_000);

    private static final int MAX_CHARACTERS = 64;
    private static final String DECIMAL = "[-+]?(?:[0-9][0-9_]*\\.?[0-9]*|\\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?";
    private static final Pattern NUMBER = Pattern.compile(DECIMAL);
    private static final Pattern HEXADECIMAL = Pattern.compile("0x[0-9a-fA-F]+");
    private static final Pattern OCTAL = Pattern.compile("0o[0-7]+");
    private static final Pattern TIME = Pattern.compile("(" + DECIMAL + ")\\h*([a-zA-Z]*)");
    private static final Map<String, Integer> MILLISECONDS =
            Map.of("ms", 1, "s", 1000, "m", 60_000, "h", 3_600_000, "d", 86_400_000);

    private NumberSchemas() {}

    public static ValueSchema<Integer> integer(int min, int max) {
        return longInteger(min, max).map(Long::intValue);
    }

    public static ValueSchema<Long> longInteger(long min, long max) {
        String expected = "a whole number from " + min + " to " + max;
        return ValueSchema.of(Json.object("type", "integer", "minimum", min, "maximum", max), value -> {
            BigDecimal number = parseBounded(value, BigDecimal.valueOf(min), BigDecimal.valueOf(max), expected);
            if (!isWhole(number)) {
                throw value.mustBe(expected);
            }
            return number.longValueExact();
        });
    }

    public static ValueSchema<Double> number(double min, double max) {
        return decimal(min, max).map(BigDecimal::doubleValue);
    }

    public static ValueSchema<BigDecimal> decimal(double min, double max) {
        String expected = "a number from " + format(min) + " to " + format(max);
        return ValueSchema.of(
                Json.object(
                        "type",
                        "number",
                        "minimum",
                        new BigDecimal(format(min)),
                        "maximum",
                        new BigDecimal(format(max))),
                value -> parseBounded(value, BigDecimal.valueOf(min), BigDecimal.valueOf(max), expected));
    }

    private static BigDecimal parseBounded(YamlValue value, BigDecimal min, BigDecimal max, String expected) {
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
    public static ValueSchema<Integer> time(int minTicks) {
        String pattern = "^[0-9]*\\.?[0-9]+ *([mM][sS]|[sSmMhHdD])?$";
        var schema = Json.object("type", List.of("integer", "string"), "minimum", minTicks, "pattern", pattern);
        return ValueSchema.of(schema, value -> {
            BigDecimal ticks = ticks(value);
            if (ticks.compareTo(BigDecimal.valueOf(minTicks)) < 0
                    || ticks.compareTo(BigDecimal.valueOf(MAX_COUNT)) > 0) {
                throw value.mustBe("a time from " + minTicks + " to " + MAX_COUNT + " ticks");
            }
            return ticks.intValueExact();
        });
    }

    private static BigDecimal ticks(YamlValue value) {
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
                amount.multiply(BigDecimal.valueOf((long) unit * value.context().tickRate(), 3));
        return ticks.setScale(0, ticks.compareTo(BigDecimal.ONE) < 0 ? RoundingMode.UP : RoundingMode.HALF_UP);
    }

    private static boolean isWhole(BigDecimal number) {
        return number.stripTrailingZeros().scale() <= 0;
    }

    /** Returns a schema that reads either a single value or a mapping with both {@code min} and {@code max}. */
    public static ValueSchema<Range> range(ValueSchema<Integer> end) {
        SchemaKey<Integer> min = SchemaKey.required("min", end, "The lowest value.");
        SchemaKey<Integer> max = SchemaKey.required("max", end, "The highest value.");
        var ends = new ObjectSchema<>(
                fields -> {
                    checkOrder(fields, min, max);
                    return new Range(fields.get(min), fields.get(max));
                },
                min,
                max);
        return ValueSchemas.oneOrMapping(end.map(Range::of), ends);
    }

    /**
     * Returns a schema that reads either a single value or a mapping with {@code min}, {@code max} or both. An end that
     * is left out is infinite.
     */
    public static <N extends Number> ValueSchema<Interval> interval(ValueSchema<N> end) {
        SchemaKey<N> min = SchemaKey.optional("min", end, "The lowest value.");
        SchemaKey<N> max = SchemaKey.optional("max", end, "The highest value.");
        var ends = new ObjectSchema<>(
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
        return ValueSchemas.oneOrMapping(end.map(only -> new Interval(only.doubleValue(), only.doubleValue())), ends);
    }

    private static <N extends Number> void checkOrder(ParsedFields fields, SchemaKey<N> min, SchemaKey<N> max) {
        N low = fields.find(min);
        N high = fields.find(max);
        if (low != null && high != null && low.doubleValue() > high.doubleValue()) {
            throw fields.refuse(min, "the min of " + NameSuggester.quote(fields.name()) + " is above its max");
        }
    }

    /** Formats a finite number without an exponent or trailing zeros. */
    public static String format(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
