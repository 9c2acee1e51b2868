package dev.teem.server.replay;

import dev.teem.server.core.TickOutput;
import dev.teem.server.core.World;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.base.SeededRandom;
import dev.teem.server.core.command.CommandResponse;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.space.SpaceSystems;
import dev.teem.server.core.terrain.ChunkEdit;
import org.jspecify.annotations.Nullable;

/**
 * Computes the hash by which a replay detects that it has diverged from its recording. The hash covers what a tick did
 * and, once a second, every entity, claim and inventory. It uses no {@code hashCode} that may differ between runs or
 * JDKs, and no encoded bytes.
 */
final class StateHash {
    private long hash;

    private StateHash() {}

    static long of(World world, TickOutput output) {
        var state = new StateHash();
        var services = world.services();
        state.add(
                output.tick(),
                services.ids().peek(),
                services.rayBudget().total(),
                services.cellBudget().total(),
                services.pathNodeBudget().total());
        state.add(
                output.spaceEvents().size(),
                output.sessionEvents().size(),
                output.loads().size());
        output.responses().forEach(state::add);
        for (var space : output.spaces()) {
            space.entities().forEach(change -> state.add(change.entity()));
            space.chunks().forEach(state::add);
        }
        if (output.tick() % services.clock().tickRate() == 0) {
            output.spaces().forEach(space -> state.add(space.space().systems()));
            for (var onlinePlayer : world.players().playerCache().online()) {
                state.add(
                        onlinePlayer.player().id(),
                        onlinePlayer.warp().id(),
                        onlinePlayer.player().inventory().items().hashCode());
            }
        }
        return state.hash;
    }

    private void add(SpaceSystems systems) {
        systems.entities().all().forEach(this::add);
        systems.reservations()
                .all()
                .forEach(claim -> add(claim.holder(), claim.key().target(), claim.expiresTick()));
        add(
                systems.population().queued(),
                systems.occupancy().size(),
                systems.terrain().columnCount());
    }

    private void add(Entity entity) {
        var path = entity.path();
        add(
                entity.id(),
                entity.region(),
                entity.health(),
                entity.owner(),
                entity.count(),
                entity.attributes().hashCode());
        add(
                entity.type().hashCode(),
                entity.variant().hashCode(),
                entity.activity().hashCode(),
                entity.name().hashCode());
        add(path.from().x(), path.from().y(), path.from().z(), path.startTick(), Float.floatToIntBits(path.yaw()));
        for (int leg = 0; leg < path.legCount(); leg++) {
            add(path.dx(leg), path.dy(leg), path.dz(leg), path.ticks(leg));
        }
    }

    private void add(ChunkEdit edit) {
        add(edit.chunkX(), edit.chunkY(), edit.chunkZ());
        for (var block : edit.after().cells()) {
            add(block.name().hashCode());
        }
    }

    private void add(CommandResponse response) {
        add(response.session(), response.requestId(), codeOf(response.refusal()));
        response.results()
                .forEach(result -> add(
                        result.id(),
                        codeOf(result.refusal()),
                        result.inventory().hashCode()));
    }

    private static int codeOf(@Nullable Refusal refusal) {
        return refusal == null ? 0 : refusal.code().name().hashCode();
    }

    private void add(long... numbers) {
        for (long number : numbers) {
            hash = SeededRandom.hash(hash, number);
        }
    }
}
