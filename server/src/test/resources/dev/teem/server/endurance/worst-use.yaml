# The world of WorstUseTest. The well-behaved players live in the village.
world:
  seed: 15
  day_length: 0
  players: {build: true}
blocks:
  grass: {}
  stone: {}
  glass: {opaque: false}
  water: {solid: false, opaque: false, liquid: true}
spaces:
  village: {start: [0, 64, 0], terrain: {flat: {height: 64, ground: grass}}}
  market: {start: [0, 64, 0], terrain: {flat: {height: 64, ground: grass}}}
  plain: {start: [0, 64, 0], terrain: {flat: {height: 64, ground: grass}}}
  highlands: {terrain: {hills: {ground: grass, rock: stone}}}
  sea: {terrain: {hills: {height: 20, amplitude: 4, ground: stone, water: {block: water, level: 64}}}}
  arena:
    start: [0, 124, 0]
    terrain:
      flat: {height: 64, ground: grass}
      fills: [{block: stone, from: [0, 64, 0], to: [0, 123, 0]}]
  canvas: {public: false, terrain: {host: {}}}
  homeworld: {template: true, terrain: {hills: {ground: grass, rock: stone}}}
  warehouse: {template: true, terrain: {flat: {height: 64, ground: stone}}}
  dungeon: {template: true, terrain: {flat: {height: 64, ground: stone}}}
categories: {animal: {}}
archetypes:
  boar: {category: animal}
  statue: {behavior: still}
  hound: {behavior: fetch, speed: 6, senses: 4096}
  titan: {behavior: hunt, size: {width: 32, height: 32}, senses: 4096, damage: 0}
rules:
  boars: {archetype: boar, conditions: {nearby: {archetype: boar, within: 1024, count: {max: 40}}}}
spawners:
  pasture: {shape: {region: {extent: [48, 64, 48]}}, rules: [boars], max_alive: 8}
  lair: {policy: persistent, shape: {points: [[0, 0, 0]]}, rules: [boars], max_alive: 1}
placements:
  village-pasture: {spawner: pasture, space: village, at: [0, 64, 0]}
  home-pasture: {spawner: pasture, space: homeworld, at: [0, 64, 0]}
  north-lair: {spawner: lair, space: dungeon, at: [0, 64, -30]}
  south-lair: {spawner: lair, space: dungeon, at: [0, 64, 30]}
  west-lair: {spawner: lair, space: dungeon, at: [-30, 64, 0]}
  east-lair: {spawner: lair, space: dungeon, at: [30, 64, 0]}
species: {human: {homeworld: homeworld}}
universe:
  size: [1000, 1000]
  galaxies: {core: {at: [0, 0], size: [1000, 1000], tile: {size: [100, 100]}}}
