package dev.teem.server.cluster.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.protocol.v1.Welcome;
import dev.teem.server.storage.TestDatabase;
import dev.teem.storage.v1.HoldingRecord;
import dev.teem.storage.v1.PlayerRecord;
import dev.teem.storage.v1.SpaceRecord;
import dev.teem.storage.v1.SystemRecord;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The records of a world as of one moment, read straight from its table by the keys that records.proto lists. */
final class SavedRecords {
    private final Map<Long, PlayerRecord> players = new HashMap<>();
    private final List<HoldingRecord> holdings = new ArrayList<>();
    private final Map<String, Long> holdingCounts = new HashMap<>();
    private final List<Map.Entry<Long, String>> homeworlds = new ArrayList<>();
    private final List<Map.Entry<Long, String>> creatures = new ArrayList<>();
    private final List<Long> ids = new ArrayList<>();

    SavedRecords(TestDatabase database) {
        try (var connection = database.connect();
                var statement = connection.createStatement();
                var rows = statement.executeQuery("SELECT key, value FROM teem.records")) {
            while (rows.next()) {
                read(ByteBuffer.wrap(rows.getBytes(1)), rows.getBytes(2));
            }
        } catch (SQLException | IOException e) {
            throw new AssertionError(e);
        }
    }

    private void read(ByteBuffer key, byte[] value) throws IOException {
        switch (key.get()) {
            case 'P' -> {
                var player = PlayerRecord.parseFrom(value);
                players.put(player.getAvatar().getId(), player);
                ids.add(player.getAvatar().getId());
                player.getPetsList().forEach(pet -> ids.add(pet.getId()));
            }
            case 'O' -> {
                var holding = HoldingRecord.parseFrom(value);
                holdings.add(holding);
                ids.add(holding.getId());
            }
            case 'Y' -> {
                var system = SystemRecord.parseFrom(value);
                holdingCounts.put(system.getSystem().getId(), (long) system.getHoldings());
            }
            case 'S' -> readOfSpace(key, value);
            default -> {}
        }
    }

    private void readOfSpace(ByteBuffer key, byte[] value) throws IOException {
        byte[] name = new byte[key.getInt()];
        key.get(name);
        String space = new String(name, UTF_8);
        byte kind = key.get();
        if (kind == 'm') {
            var instance = SpaceRecord.parseFrom(value);
            ids.add(instance.getId());
            homeworlds.add(Map.entry(instance.getOwner(), space));
        } else if (kind == 'c') {
            long id = key.getLong() ^ Long.MIN_VALUE;
            ids.add(id);
            creatures.add(Map.entry(id, space));
        }
    }

    Map<String, Integer> inventoryOf(long player) {
        return players.get(player).getInventoryMap();
    }

    /** Returns the players who are saved as never having been in a space. */
    List<String> subjectsWithoutSpace() {
        return players.values().stream()
                .filter(player -> player.getSpace().isEmpty())
                .map(PlayerRecord::getSubject)
                .toList();
    }

    /** Returns each saved creature's id and space. */
    List<Map.Entry<Long, String>> creatures() {
        return creatures;
    }

    int holdings() {
        return holdings.size();
    }

    /** Returns how many holdings each system has, by its id. */
    Map<String, Long> holdingCounts() {
        return holdingCounts;
    }

    /**
     * Checks that no id or account is saved twice, that every player has one pet and one homeworld, and that the
     * systems count their holdings and are within their limit.
     *
     * @param welcomes what each account was told, by its subject
     */
    void checkPlayersAndHomeworlds(Map<String, Welcome> welcomes) {
        assertThat(ids).as("the saved ids").doesNotHaveDuplicates();
        assertThat(players.values().stream().map(PlayerRecord::getSubject))
                .doesNotHaveDuplicates()
                .containsAll(welcomes.keySet());
        welcomes.forEach((subject, welcome) -> {
            PlayerRecord player = players.getOrDefault(welcome.getPlayer(), PlayerRecord.getDefaultInstance());
            assertThat(player.getSubject()).isEqualTo(subject);
            assertThat(player.getHomeworld().getSystem().getId())
                    .isEqualTo(welcome.getHomeworld().getSystem());
        });

        assertThat(homeworlds).as("the saved homeworlds").hasSameSizeAs(players.values());
        Map<Long, List<HoldingRecord>> byPlayer = holdings.stream().collect(groupingBy(HoldingRecord::getPlayer));
        assertThat(byPlayer.keySet()).as("the owners of holdings").isEqualTo(players.keySet());
        players.forEach((id, player) -> {
            assertThat(player.getPetsList()).as("the pets of player %d", id).hasSize(1);
            assertThat(homeworlds).contains(Map.entry(id, player.getHomeworld().getSpace()));
            assertThat(byPlayer.get(id).stream().map(HoldingRecord::getSystem))
                    .contains(player.getHomeworld().getSystem().getId());
        });

        assertThat(holdingCounts)
                .isEqualTo(holdings.stream().collect(groupingBy(HoldingRecord::getSystem, counting())));
        assertThat(holdingCounts.values()).allMatch(count -> count <= ProcessCluster.HOLDINGS_PER_SYSTEM);
    }
}
