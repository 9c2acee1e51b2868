# The content that the format-N.sst files here were saved under. It must keep opening them.
world: {name: Old, seed: -42, start: {space: glade, at: [0, 64, 0]}}
blocks: {grass: {}, stone: {}, glass: {opaque: false}}
spaces:
  glade:
    terrain:
      flat: {height: 64, ground: grass}
      fills: [{block: stone, from: [20, 64, -30], to: [20, 70, 30]}]
  tundra:
    template: true
    terrain: {hills: {height: 64, amplitude: 20, scale: 96, ground: grass, rock: stone}}
categories: {animal: {}}
archetypes: {boar: {category: animal, behavior: still}}
rules: {boars: {archetype: boar}}
spawners:
  sty: {policy: persistent, shape: {points: [[0, 0, 0], [4, 0, 2]]}, rules: [boars], max_alive: 2}
placements: {west-sty: {spawner: sty, space: glade, at: [-50, 64, 0]}}
buildings: {clinic: {space: glade, door: [-20, 64, 4], beds: 4}}
species: {yeti: {homeworld: tundra}}
universe:
  size: [100, 100]
  galaxies:
    core: {at: [0, 0], size: [100, 100], sectors: {near: {at: [0, 0], size: [100, 100], system_size: 2, fill: 1}}}
