package dev.teem.content.terrainfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.teem.content.Cell;
import dev.teem.content.NameSuggester;
import dev.teem.content.format.ReadBudget;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The scene graph of a MagicaVoxel file, which says where the file's models stand. Only the first frame of an animation
 * is used.
 */
final class VoxScene {
    private static final int MAX_DEPTH = 256;
    private static final int MAX_VISITS = 500_000;
    private static final int MAX_TRANSLATION = 1_000_000;
    private static final int WORK_PER_VISIT = 64;
    private static final int BYTES_PER_INSTANCE = 192;
    private static final int NONE = -1;
    private static final Set<String> ATTRIBUTES = Set.of("_hidden", "_r", "_t", "_f");

    /**
     * A rotation by right angles, perhaps mirrored, followed by a translation. The rotation is given as the rows of its
     * matrix.
     */
    record Transform(Cell rowX, Cell rowY, Cell rowZ, Cell translation) {
        static final Transform IDENTITY =
                new Transform(new Cell(1, 0, 0), new Cell(0, 1, 0), new Cell(0, 0, 1), Cell.ORIGIN);

        Cell rotate(Cell v) {
            return new Cell(dot(rowX, v), dot(rowY, v), dot(rowZ, v));
        }

        /** Returns the transform that applies {@code child} first and then this transform. */
        Transform compose(Transform child) {
            return new Transform(
                    child.row(rowX),
                    child.row(rowY),
                    child.row(rowZ),
                    rotate(child.translation).plus(translation));
        }

        /** Returns a row of the parent's matrix multiplied by this matrix. */
        private Cell row(Cell of) {
            return new Cell(
                    dot(of, new Cell(rowX.x(), rowY.x(), rowZ.x())),
                    dot(of, new Cell(rowX.y(), rowY.y(), rowZ.y())),
                    dot(of, new Cell(rowX.z(), rowY.z(), rowZ.z())));
        }

        private static int dot(Cell a, Cell b) {
            return a.x() * b.x() + a.y() * b.y() + a.z() * b.z();
        }
    }

    /** One placed copy of a model. It rotates about its {@code pivot}, which is a corner between voxels. */
    record Instance(int model, Cell pivot, Transform transform) {
        Cell place(Cell voxel) {
            // Work in half blocks, so that the voxel's center is what rotates.
            Cell center = transform.rotate(new Cell(
                    2 * (voxel.x() - pivot.x()) + 1, 2 * (voxel.y() - pivot.y()) + 1, 2 * (voxel.z() - pivot.z()) + 1));
            return transform.translation().plus(center.x() >> 1, center.y() >> 1, center.z() >> 1);
        }
    }

    /** What a node holds in one frame of an animation. */
    private record Keyframe(int number, Transform transform, int model) {
        static final Keyframe EMPTY = new Keyframe(0, Transform.IDENTITY, NONE);
    }

    /** Keyframes may be stored in any order, so the {@code earliest} need not be the one that is stored first. */
    @SuppressWarnings("ArrayRecordComponent") // Nodes are never compared.
    private record SceneNode(boolean hidden, int layer, int[] children, Keyframe earliest, Keyframe storedFirst) {}

    private interface KeyframeReader {
        Keyframe read(ByteBuffer chunk) throws IOException;
    }

    private final ReadBudget budget;
    private final Map<Integer, SceneNode> nodes = new HashMap<>();
    private final Set<Integer> hiddenLayers = new HashSet<>();
    private boolean keyframesInOrder = true;

    VoxScene(ReadBudget budget) {
        this.budget = budget;
    }

    /** Adds a scene graph chunk. Chunks of other kinds are ignored. */
    void add(String id, ByteBuffer chunk) throws IOException {
        if (!Set.of("nTRN", "nGRP", "nSHP", "LAYR").contains(id)) {
            return;
        }
        budget.reserve(chunk.limit());
        int number = chunk.getInt();
        boolean hidden = "1".equals(dictionary(chunk).get("_hidden"));
        switch (id) {
            case "nTRN" -> {
                int child = chunk.getInt();
                chunk.getInt(); // Reserved.
                int layer = chunk.getInt();
                nodes.put(number, animatedNode(hidden, layer, new int[] {child}, chunk, VoxScene::transformFrame));
            }
            case "nGRP" -> {
                int[] children = childrenIn(chunk);
                nodes.put(number, new SceneNode(hidden, NONE, children, Keyframe.EMPTY, Keyframe.EMPTY));
            }
            case "nSHP" -> nodes.put(number, animatedNode(hidden, NONE, new int[0], chunk, VoxScene::shapeFrame));
            default -> {
                if (hidden && number != NONE) {
                    hiddenLayers.add(number);
                }
            }
        }
    }

    private static int[] childrenIn(ByteBuffer chunk) {
        var numbers = VoxFile.nextSlice(chunk, 4L * Math.max(0, chunk.getInt())).asIntBuffer();
        int[] children = new int[numbers.limit()];
        numbers.get(children);
        return children;
    }

    private SceneNode animatedNode(boolean hidden, int layer, int[] children, ByteBuffer chunk, KeyframeReader reader)
            throws IOException {
        int frames = chunk.getInt();
        Keyframe storedFirst = frames > 0 ? reader.read(chunk) : Keyframe.EMPTY;
        Keyframe earliest = storedFirst;
        for (int i = 1; i < frames && earliest.number() > 0; i++) {
            Keyframe next = reader.read(chunk);
            if (next.number() < earliest.number()) {
                earliest = next;
                keyframesInOrder = false;
            }
        }
        return new SceneNode(hidden, layer, children, earliest, storedFirst);
    }

    private static Keyframe transformFrame(ByteBuffer chunk) throws IOException {
        Map<String, String> attributes = dictionary(chunk);
        return new Keyframe(frameNumber(attributes), transform(attributes), NONE);
    }

    private static Keyframe shapeFrame(ByteBuffer chunk) {
        int model = chunk.getInt();
        return new Keyframe(chunk.hasRemaining() ? frameNumber(dictionary(chunk)) : 0, Transform.IDENTITY, model);
    }

    private static int frameNumber(Map<String, String> attributes) {
        String number = attributes.getOrDefault("_f", "0");
        return number.matches("[0-9]{1,9}") ? Integer.parseInt(number) : 0;
    }

    /**
     * Returns the model instances that are visible in the first frame, given the models' sizes.
     *
     * @param animated whether the file has a PACK chunk, which makes each model a frame unless there is a scene
     */
    List<Instance> firstFrame(List<Cell> sizes, boolean animated) throws IOException {
        boolean modelsAreFrames = animated && nodes.isEmpty() && !sizes.isEmpty();
        return instances(modelsAreFrames ? sizes.subList(0, 1) : sizes, SceneNode::earliest);
    }

    /**
     * Returns the instances that Teem's release 1 placed: every model of a PACK, and the keyframes that are stored
     * first.
     */
    List<Instance> asStored(List<Cell> sizes) throws IOException {
        return instances(sizes, SceneNode::storedFirst);
    }

    /** Whether {@link #asStored} is sure to give the same as {@link #firstFrame}. */
    boolean isFirstFrameAsStored(boolean animated) {
        return nodes.isEmpty() ? !animated : keyframesInOrder;
    }

    /** Returns the visible instances. In a file without a scene, all models share one lowest corner. */
    private List<Instance> instances(List<Cell> sizes, Function<SceneNode, Keyframe> frameOf) throws IOException {
        if (nodes.isEmpty()) {
            return IntStream.range(0, sizes.size())
                    .mapToObj(model -> new Instance(model, Cell.ORIGIN, Transform.IDENTITY))
                    .toList();
        }
        var walk = new Walk(sizes, frameOf);
        walk.visit(0, Transform.IDENTITY, 0);
        return walk.instances;
    }

    /** One pass over the scene, from its root. */
    private final class Walk {
        private final List<Cell> sizes;
        private final Function<SceneNode, Keyframe> frameOf;
        private final List<Instance> instances = new ArrayList<>();
        private int visits;

        Walk(List<Cell> sizes, Function<SceneNode, Keyframe> frameOf) {
            this.sizes = sizes;
            this.frameOf = frameOf;
        }

        void visit(int number, Transform parent, int depth) throws IOException {
            SceneNode node = nodes.get(number);
            Keyframe frame = node == null ? Keyframe.EMPTY : frameOf.apply(node);
            if (node == null || frame.model() < NONE || frame.model() >= sizes.size()) {
                throw new IOException("is damaged: scene node " + number + " or its model is missing");
            }
            if (depth > MAX_DEPTH || ++visits > MAX_VISITS) {
                throw new IOException("has a scene that contains itself, or is past the limit of " + MAX_DEPTH
                        + " levels or " + MAX_VISITS + " nodes");
            }
            budget.chargeWork(WORK_PER_VISIT);
            if (node.hidden() || hiddenLayers.contains(node.layer())) {
                return;
            }
            Transform transform = parent.compose(frame.transform());
            if (frame.model() != NONE) {
                budget.reserve(BYTES_PER_INSTANCE);
                Cell size = sizes.get(frame.model());
                instances.add(
                        new Instance(frame.model(), new Cell(size.x() / 2, size.y() / 2, size.z() / 2), transform));
            }
            for (int child : node.children()) {
                visit(child, transform, depth + 1);
            }
        }
    }

    private static Transform transform(Map<String, String> frame) throws IOException {
        // Two bits each say where the first two rows are not zero; three more give the rows' signs.
        int bits = numbers(frame.getOrDefault("_r", "4"), 1)[0];
        int first = bits & 3;
        int second = (bits >> 2) & 3;
        if (first == second || first == 3 || second == 3) {
            throw new IOException("is damaged: " + bits + " is not a rotation");
        }
        int[] move = numbers(frame.getOrDefault("_t", "0 0 0"), 3);
        return new Transform(
                row(first, bits & 16),
                row(second, bits & 32),
                row(3 - first - second, bits & 64),
                new Cell(move[0], move[1], move[2]));
    }

    private static Cell row(int column, int signBit) {
        int one = signBit == 0 ? 1 : -1;
        return new Cell(column == 0 ? one : 0, column == 1 ? one : 0, column == 2 ? one : 0);
    }

    private static int[] numbers(String text, int count) throws IOException {
        if (text.strip().matches("-?[0-9]{1,7}( +-?[0-9]{1,7}){" + (count - 1) + "}")) {
            int[] numbers = Arrays.stream(text.strip().split(" +", -1))
                    .mapToInt(Integer::parseInt)
                    .toArray();
            if (Arrays.stream(numbers).allMatch(number -> number >= -MAX_TRANSLATION && number <= MAX_TRANSLATION)) {
                return numbers;
            }
        }
        throw new IOException("is damaged: " + NameSuggester.quote(text) + " is not a move or a rotation");
    }

    /** Reads an attribute dictionary, keeping only the entries that this class uses. */
    private static Map<String, String> dictionary(ByteBuffer chunk) {
        var entries = new HashMap<String, String>();
        for (int left = chunk.getInt(); left > 0; left--) {
            String key = UTF_8.decode(VoxFile.nextSlice(chunk, chunk.getInt())).toString();
            ByteBuffer value = VoxFile.nextSlice(chunk, chunk.getInt());
            if (ATTRIBUTES.contains(key)) {
                entries.put(key, UTF_8.decode(value).toString());
            }
        }
        return entries;
    }
}
