# The content that release 1 served when it saved data.zip and backup.sst. It must keep opening them.
world:
  name: Release 1
  seed: 1001
  tick_rate: 50
  day_length: 0
  players: {build: true, pet: hound}
blocks: {grass: {}, stone: {}, glass: {opaque: false}}
spaces:
  glade:
    start: [0, 64, 0]
    terrain: {flat: {height: 64, ground: grass}}
  sketch:
    start: [8, 16, 8]
    terrain: {host: {}}
  plains:
    template: true
    terrain: {flat: {height: 32, ground: grass}}
  tundra:
    template: true
    terrain: {hills: {height: 64, amplitude: 20, scale: 96, ground: grass, rock: stone}}
  dungeon:
    template: true
    terrain: {flat: {height: 20, ground: stone}}
categories: {animal: {}}
archetypes:
  boar: {category: animal, behavior: still, tame_with: apple, tamed_behavior: still}
  wagon: {behavior: still, size: {width: 2}}
  hound: {behavior: fetch}
  villager: {behavior: commute, size: {height: 2}, roam: 4}
rules: {boars: {archetype: boar}}
spawners:
  sty:
    policy: persistent
    shape: {points: [[0, 0, 0], [4, 0, 2]]}
    rules: [boars]
    max_alive: 2
    respawn_delay: 1h
placements:
  west-sty: {spawner: sty, space: glade, at: [-50, 64, 0]}
  closed-sty: {spawner: sty, space: glade, at: [-50, 64, 10]}
  razed-sty: {spawner: sty, space: glade, at: [-50, 64, 20]}
  lair: {spawner: sty, space: dungeon, at: [-50, 20, 0]}
buildings:
  cottage: {space: glade, door: [10, 64, 20], residents: {archetype: villager, count: 3}, stay: 2s}
  clinic: {space: glade, door: [20, 64, 20], beds: 4}
species:
  human: {homeworld: plains, default: true}
  yeti: {homeworld: tundra}
universe:
  size: [100, 100]
  galaxies:
    core: {at: [0, 0], size: [100, 100], sectors: {near: {at: [0, 0], size: [100, 100], system_size: 2, fill: 1}}}
