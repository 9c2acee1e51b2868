package dev.teem.server.endurance;

import static dev.teem.server.endurance.LoadRun.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.client.Batch;
import dev.teem.client.Point;
import dev.teem.protocol.v1.Chunk;
import dev.teem.protocol.v1.PutColumn;
import dev.teem.protocol.v1.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The heaviest edits of terrain that a host can make. */
final class TerrainLoads {
    private static final int COLUMNS_PER_BATCH = 16;

    private TerrainLoads() {}

    /** 1,024 pipelined batches, each of a thousand fills of one cell, in four hundred chunks. */
    static void smallFills(LoadRun run) {
        var acknowledged = run.pipeline(
                1024,
                1024,
                n -> run.send(run.batchOf(1000, (batch, i) -> {
                            Point cell = smallFillCell(n, i);
                            batch.fill("plain", cell, cell, "glass");
                        }))
                        .thenApply(LoadRun::succeeded));
        checkSamples(run, acknowledged, "plain", n -> smallFillCell(n, 999), "glass");
    }

    private static Point smallFillCell(int batch, int command) {
        return new Point(
                2048 + 16 * (command % 10) + batch % 16,
                128 + 16 * (command / 100 % 4) + batch / 256 + 4 * (command / 400),
                16 * (command / 10 % 10) + batch / 16 % 16);
    }

    /** Each batch draws a line of single cells through up to 16,384 columns of hills, which is the most it may touch. */
    static void wideFills(LoadRun run) {
        IntFunction<Point> end = n -> new Point(16 * Math.min(16_384, 64 << (n % 9)) - 1, 200, -100_000 - 16 * n);
        var acknowledged = run.pipeline(100, 8, n -> {
            Point to = end.apply(n);
            return run.send(run.host().batch().fill("highlands", new Point(0, to.y(), to.z()), to, "glass"))
                    .thenApply(LoadRun::succeeded);
        });
        checkSamples(run, acknowledged, "highlands", end, "glass");
    }

    /** The largest batches set whole columns to noise, which neither runs nor compression can shorten. */
    static void columns(LoadRun run) {
        var dice = new Random(1);
        var noise = new ArrayList<Chunk>();
        for (int y = 0; y < 16; y++) {
            var chunk = Chunk.newBuilder().addAllPalette(List.of("stone", "glass", "grass", "water", "air"));
            for (int cell = 0; cell < 4096; cell++) {
                chunk.addRuns(cell == 0 ? 0 : dice.nextInt(5)).addRuns(1);
            }
            noise.add(chunk.build());
        }
        var acknowledged = run.pipeline(
                400,
                8,
                n -> run.send(run.batchOf(COLUMNS_PER_BATCH, (batch, i) -> {
                            var origin = new Point(16 * n, 0, 16 * i);
                            var column =
                                    PutColumn.newBuilder().setSpace("canvas").setOrigin(origin.cell());
                            for (int y = 0; y < 16; y++) {
                                column.addChunks(noise.get(y).toBuilder()
                                        .setOrigin(origin.plus(0, 16 * y, 0).cell()));
                            }
                            batch.putColumn(column.build());
                        }))
                        .thenApply(LoadRun::succeeded));
        checkSamples(run, acknowledged, "canvas", n -> new Point(16 * n, 240, 16 * (COLUMNS_PER_BATCH - 1)), "stone");
    }

    /** Checks, after the restart, the last cell of each batch that succeeded. */
    private static void checkSamples(
            LoadRun run, List<Boolean> succeeded, String space, IntFunction<Point> lastCell, String block) {
        List<Point> cells = IntStream.range(0, succeeded.size())
                .filter(succeeded::get)
                .mapToObj(lastCell)
                .toList();
        run.afterRestart(restarted -> assertBlocks(restarted, space, cells, block));
    }

    /** A fill that expects the block that it sets reads the cell and changes nothing. */
    static void assertBlocks(LoadRun run, String space, List<Point> cells, String block) {
        Batch reads =
                run.batchOf(cells.size(), (batch, i) -> batch.fill(space, cells.get(i), cells.get(i), block, block));
        assertThat(await(run.send(reads))).hasSameSizeAs(cells).noneMatch(Result::hasFailure);
    }
}
