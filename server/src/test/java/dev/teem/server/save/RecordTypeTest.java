package dev.teem.server.save;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.teem.content.Block;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.SavedRecord;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.player.Account;
import dev.teem.server.core.terrain.Chunk;
import dev.teem.server.core.terrain.Column;
import dev.teem.server.core.terrain.SavedColumn;
import dev.teem.storage.v1.ColumnRecord;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RecordTypeTest {
    private static final String SPACE = "glade";

    private final Random random = new Random(1);

    static List<RecordType<?>> recordTypes() {
        return RecordType.ALL;
    }

    @Test
    void everyKindOfRecordHasARecordType() {
        var kinds = new ClassFileImporter()
                        .withImportOption(new ImportOption.DoNotIncludeTests())
                        .importPackages("dev.teem.server.core", "dev.teem.server.save")
                        .stream()
                        .filter(type -> !type.isInterface() && type.isAssignableTo(SavedRecord.class))
                        .map(type -> type.getName())
                        .toList();

        assertThat(RecordType.ALL)
                .map(recordType -> recordType.type().getName())
                .containsExactlyInAnyOrderElementsOf(kinds);
    }

    /** The records are filled by reflection, so a component that its codec ignores fails here. */
    @ParameterizedTest(name = "{index}")
    @MethodSource("recordTypes")
    void aRecordComesBackAsItWasSaved(RecordType<?> recordType) throws Exception {
        for (int round = 0; round < (recordType.type() == SavedColumn.class ? 20 : 300); round++) {
            var saved = (SavedRecord) anyRecord(recordType.type());

            var loaded = recordType
                    .decoder()
                    .decode(recordType.encode(saved), new RecordType.DecodeContext(SPACE, RecordTypeTest::block));

            assertThat(loaded).isEqualTo(saved);
        }
    }

    @Test
    void columnsSortByXThenZOnBothSidesOfZero() {
        int[] rising = {-250_000, -257, -256, -65, -64, -17, -16, -1, 0, 1, 255, 256, 250_000};
        var keys = new ArrayList<RecordKey>();
        for (int x : rising) {
            for (int z : rising) {
                keys.add(RecordKey.column(SPACE, x, z));
            }
        }

        assertThat(keys).isSorted().doesNotHaveDuplicates();
    }

    /** The saved world of {@link OldWorldsTest} pins every other kind of key. */
    @Test
    void aTokenHoldersKeyNeverChanges() {
        assertThat(RecordKey.account(new Account("änn", false))).hasToString("At%00%00%00%04%c3%a4nn");
    }

    @Test
    void aColumnThatNoReleaseWritesIsRefused() {
        var chunk = ColumnRecord.Chunk.newBuilder().addPalette("stone").addAllRuns(List.of(Chunk.CELLS, 0));
        var twice = ColumnRecord.newBuilder().addChunks(chunk).addChunks(chunk).build();
        var odd = ColumnRecord.newBuilder().addChunks(chunk.addRuns(1)).build();

        assertThatThrownBy(() -> ColumnCodec.decode(twice, SPACE, RecordTypeTest::block))
                .hasMessageContaining("twice");
        assertThatThrownBy(() -> ColumnCodec.decode(odd, SPACE, RecordTypeTest::block))
                .hasMessageContaining("pairs");
    }

    @Test
    void tilesRoundDown() {
        assertThat(EditedTiles.markOf(SPACE, -1, -8))
                .isEqualTo(RecordKey.tiles(SPACE).coordinates(-1, -1));
        assertThat(EditedTiles.markOf(SPACE, -9, 7))
                .isEqualTo(RecordKey.tiles(SPACE).coordinates(-2, 0));
    }

    @Test
    void noNameIsAPrefixOfAnother() {
        var names = List.of("", "a", "ac", "a\0", "a/c", "home-1", "home-10", "ä");
        for (String name : names) {
            for (String other : names) {
                assertThat(RecordKey.creatures(other).id(1).startsWith(RecordKey.space(name)))
                        .isEqualTo(name.equals(other));
                assertThat(RecordKey.account(new Account(other, true))
                                .startsWith(RecordKey.account(new Account(name, true))))
                        .isEqualTo(name.equals(other));
            }
        }
    }

    private static Block block(String name) {
        return name.equals("air") ? Block.AIR : new Block(name, true, true, false, false, 0, 0);
    }

    private Object anyRecord(Class<?> type) throws ReflectiveOperationException {
        if (type == SavedColumn.class) {
            return anyColumn();
        }
        var values = new ArrayList<Object>();
        for (var component : type.getRecordComponents()) {
            values.add(anyValueOf(component));
        }
        var types = Arrays.stream(type.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new);
        return type.getDeclaredConstructor(types).newInstance(values.toArray());
    }

    private Object anyValueOf(RecordComponent component) throws ReflectiveOperationException {
        return switch (component.getDeclaringRecord().getSimpleName() + "." + component.getName()) {
            case "SavedSpace.name", "SavedSpawner.space", "SavedBuilding.space", "SavedCreature.space" -> SPACE;
            case "SavedWorld.idLeaseEnd" -> random.nextLong(1, 1L << 53);
            default -> any(component.getAnnotatedType());
        };
    }

    private Object any(AnnotatedType type) throws ReflectiveOperationException {
        if (type.isAnnotationPresent(Nullable.class) && random.nextInt(4) == 0) {
            return null;
        }
        if (!(type instanceof AnnotatedParameterizedType generic)) {
            return any((Class<?>) type.getType());
        }
        var arguments = generic.getAnnotatedActualTypeArguments();
        var list = new ArrayList<Object>();
        var map = new TreeMap<String, Object>();
        for (int left = random.nextInt(4); left > 0; left--) {
            var value = any(arguments[arguments.length - 1]);
            list.add(value);
            map.put(anyText(), value);
        }
        return ((ParameterizedType) type.getType()).getRawType() == List.class ? list : map;
    }

    private Object any(Class<?> type) throws ReflectiveOperationException {
        if (type.isEnum()) {
            return type.getEnumConstants()[random.nextInt(type.getEnumConstants().length)];
        }
        // A zero must come back as a zero, and not as something left unset.
        int scale = Math.min(1, random.nextInt(5));
        return switch (type.getSimpleName()) {
            case "int", "Integer" -> scale * random.nextInt();
            case "long" -> scale * random.nextLong();
            case "float", "Float" -> scale * (random.nextFloat() - 0.5f);
            case "boolean", "Boolean" -> random.nextBoolean();
            case "String" -> anyText();
            case "Bytes" -> new Bytes(new byte[] {(byte) random.nextInt(), 0, (byte) 0xFF});
            case "Path" -> anyPath();
            default -> anyRecord(type);
        };
    }

    private String anyText() {
        return random.nextInt(8) == 0 ? "" : "ü\0🐗" + random.nextInt(1000);
    }

    private Path anyPath() {
        long tick = random.nextLong(1L << 40);
        if (random.nextBoolean()) {
            return Path.standing(anyPosition(), tick, random.nextFloat(), random.nextFloat());
        }
        return Path.builder(anyPosition(), tick)
                .to(anyPosition(), 1)
                .to(anyPosition(), random.nextInt(1, 999))
                .build(random.nextFloat());
    }

    private Position anyPosition() {
        int reach = Position.WORLD_BLOCKS * Position.BLOCK;
        return new Position(random.nextInt(-reach, reach), random.nextInt(65536), random.nextInt(-reach, reach));
    }

    private SavedColumn anyColumn() {
        var chunks = new HashMap<Integer, Chunk>();
        int editedMask = 0;
        for (int kinds : new int[] {1, 2, 300}) {
            var cells = new Block[Chunk.CELLS];
            Arrays.setAll(cells, cell -> block("block-" + random.nextInt(kinds)));
            int chunkY = random.nextInt(Column.CHUNKS);
            chunks.put(chunkY, Chunk.of(cells));
            editedMask |= 1 << chunkY;
        }
        return new SavedColumn(SPACE, random.nextInt(), random.nextInt(), editedMask, Column.AIR.with(chunks));
    }
}
