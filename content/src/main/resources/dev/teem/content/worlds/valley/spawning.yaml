rules:
  deer:
    archetype: deer
    weight: 3
    herd: {min: 3, max: 6}
    conditions: {time: day, ground: [grass, turf]}
  sheep:
    archetype: sheep
    weight: 4
    herd: {min: 4, max: 7}
    conditions: {time: day, ground: [grass, turf], not: {biome: marsh}}
  boars:
    archetype: boar
    weight: 3
    herd: {min: 2, max: 4}
    conditions: {ground: [grass, turf]}
  hares:
    archetype: hare
    weight: 2
    conditions: {ground: [grass, turf]}
  herons: # on the shores
    archetype: heron
    weight: 3
    conditions: {biome: marsh, height: {max: 63}}
  foxes:
    archetype: fox
    conditions:
      nearby: {archetype: fox, within: 32, count: {max: 1}}
  wolves:
    archetype: wolf
    herd: {min: 3, max: 4}
    conditions: {ground: [grass, turf]}
  trout:
    archetype: trout
    herd: {min: 3, max: 5}
  crows:
    archetype: crow
    herd: {min: 2, max: 4}
  guards:
    archetype: guard
  ghouls:
    archetype: ghoul
    conditions:
      time: night
      light: {max: 7}
      not: {biome: village}
      nearby: {archetype: ghoul, within: 16, count: {max: 3}}
  ruin-ghouls: # under what is left of the roof, by day too
    archetype: ghoul
    conditions: {sky: false, light: {max: 7}}
  wraiths:
    archetype: wraith
    conditions: {ground: [ash, flagstone]}
  troll:
    archetype: troll

spawners:
  pasture:
    shape: {region: {extent: [40, 14, 40]}}
    rules: [sheep, deer, hares]
    max_alive: 32
    respawn_delay: {min: 15s, max: 30s}
  wilds:
    shape: {region: {extent: [44, 14, 44]}}
    rules: [deer, boars, hares, foxes]
    max_alive: 28
    respawn_delay: {min: 15s, max: 30s}
  marsh:
    shape: {region: {extent: [48, 14, 44]}}
    rules: [boars, herons]
    max_alive: 24
  den:
    shape: {region: {extent: [20, 14, 20]}}
    rules: [wolves]
    max_alive: 4
    respawn_delay: 2m
    leash: 48
  lake:
    shape: {region: {extent: [16, 4, 26]}}
    rules: [trout]
    max_alive: 16
  rookery:
    shape: {region: {extent: [60, 16, 60]}}
    rules: [crows]
    max_alive: 12
  gatehouse:
    shape: {points: [[0, 0, 0], [1, 0, 0], [0, 0, 1]]}
    rules: [guards]
    max_alive: 3
    cadence: 15s # so that the guards set out apart
    catch_up_max: 1
    respawn_delay: 1m
    leash: 96
  crypt:
    shape: {region: {extent: [6, 1, 5]}}
    rules: [ruin-ghouls]
    max_alive: 3
    respawn_delay: 1m
    leash: 16
  night:
    shape: {around_players: {}}
    rules: [ghouls]
    max_alive: 4
    cadence: 3s
    catch_up_max: 1
    distance: {min: 24, max: 56}
  boss:
    policy: persistent
    shape: {points: [[0, 0, 0]]}
    rules: [troll]
    max_alive: 1
    respawn_delay: {min: 10m, max: 15m}
    leash: 12

placements:
  east-pasture: {spawner: pasture, space: valley, at: [70, 65, 15]}
  west-pasture: {spawner: pasture, space: valley, at: [-70, 65, 5]}
  north-wilds: {spawner: wilds, space: valley, at: [0, 65, -70]}
  highland-wilds: {spawner: wilds, space: valley, at: [-90, 65, -85]}
  south-wilds: {spawner: wilds, space: valley, at: [30, 65, 75]}
  reed-marsh: {spawner: marsh, space: valley, at: [-70, 65, 95]}
  wolf-den: {spawner: den, space: valley, at: [-85, 65, 20]}
  north-lake: {spawner: lake, space: valley, at: [40, 58, -64]}
  marsh-lake: {spawner: lake, space: valley, at: [-28, 58, 92]}
  village-sky: {spawner: rookery, space: valley, at: [0, 76, 0]}
  village-gate: {spawner: gatehouse, space: valley, at: [-27, 68, -21]}
  abbey-crypt: {spawner: crypt, space: valley, at: [91, 68, -85]}
  valley-night: {spawner: night, space: valley}
  troll-ring: {spawner: boss, space: valley, at: [110, 68, 95]}

directors:
  haunting:
    space: haunted-ruin
    rules: [wraiths]
    max_alive: 24
    wave: {min: 4, max: 9}
    wave_every: {min: 15s, max: 30s}
    distance: {min: 12, max: 40}
    relax: {min: 15s, max: 25s}

buildings:
  mill-cottage: {space: valley, door: [-17, 68, -7], residents: {archetype: villager, count: 4}}
  rose-cottage: {space: valley, door: [-17, 68, 7], residents: {archetype: villager, count: 3}}
  well-cottage: {space: valley, door: [13, 68, 7], residents: {archetype: villager, count: 4}}
  clinic: {space: valley, door: [15, 68, -7], beds: 4, door_rate: 2}
