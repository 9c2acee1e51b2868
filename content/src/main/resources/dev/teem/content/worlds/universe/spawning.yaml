rules:
  striders: {archetype: strider, weight: 3, herd: {min: 2, max: 4}, conditions: {ground: [grass]}}
  mammoths: {archetype: mammoth, weight: 2, conditions: {biome: frost}}
  puffballs: {archetype: puffball, herd: {min: 1, max: 3}}
  raiders: {archetype: raider, conditions: {not: {ground: [deck, dome]}}}

spawners:
  garden-life:
    shape: {region: {extent: [44, 6, 44]}}
    rules: [striders, puffballs]
    max_alive: 16
  tundra-life:
    shape: {region: {extent: [44, 6, 44]}}
    rules: [mammoths, puffballs]
    max_alive: 12

placements:
  garden-life: {spawner: garden-life, space: garden, at: [0, 64, 0]}
  tundra-life: {spawner: tundra-life, space: tundra, at: [0, 64, 0]}

directors:
  garden-raids: {space: garden, rules: [raiders], max_alive: 6, wave: {min: 1, max: 3}, distance: {max: 48}}
  tundra-raids: {space: tundra, rules: [raiders], max_alive: 8, wave: {min: 2, max: 4}, distance: {max: 48}}

buildings:
  garden-lodge: {space: garden, door: [4, 64, 0], residents: {archetype: settler, count: 3}, beds: 2}
  tundra-lodge: {space: tundra, door: [4, 64, 0], residents: {archetype: settler, count: 3}, beds: 2}
