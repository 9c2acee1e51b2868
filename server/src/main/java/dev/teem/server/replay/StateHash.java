package dev.teem.server.replay;

import dev.teem.server.core.Changes;
import dev.teem.server.core.World;
import dev.teem.server.core.base.Dice;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Answer;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.space.Parts;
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

    static long of(World world, Changes changes) {
        var state = new StateHash();
        var commons = world.commons();
        state.add(
                changes.tick(),
                commons.ids().peek(),
                commons.rays().total(),
                commons.cells().total(),
                commons.pathNodes().total());
        state.add(
                changes.events().size(),
                changes.notices().size(),
                changes.loads().size());
        changes.answers().forEach(state::add);
        for (var space : changes.spaces()) {
            space.entities().forEach(change -> state.add(change.entity()));
            space.chunks().forEach(state::add);
        }
        if (changes.tick() % commons.clock().tickRate() == 0) {
            changes.spaces().forEach(space -> state.add(space.space().parts()));
            for (var visit : world.players().roster().online()) {
                state.add(
                        visit.player().id(),
                        visit.warp().id(),
                        visit.player().inventory().items().hashCode());
            }
        }
        return state.hash;
    }

    private void add(Parts parts) {
        parts.entities().all().forEach(this::add);
        parts.reservations()
                .all()
                .forEach(claim -> add(claim.holder(), claim.key().target(), claim.expiresTick()));
        add(
                parts.population().queued(),
                parts.lodgings().size(),
                parts.terrain().columnCount());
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

    private void add(Answer answer) {
        add(answer.session(), answer.requestId(), codeOf(answer.refusal()));
        answer.results()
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
            hash = Dice.hash(hash, number);
        }
    }
}
