# Each homeworld has a seed of its own, so the templates level their landing sites to suit any hills.
spaces:
  garden:
    template: true
    start: [0, 64, 0]
    terrain:
      hills: {height: 64, amplitude: 4, scale: 48, ground: grass, rock: turf, water: {block: water, level: 62}}
      fills:
        - {block: turf, from: [-14, 58, -14], to: [14, 61, 14]}
        - {block: turf, from: [-13, 58, -13], to: [13, 62, 13]}
        - {block: air, from: [-15, 67, -15], to: [15, 70, 15]}
        - {block: air, from: [-14, 66, -14], to: [14, 70, 14]}
        - {block: air, from: [-13, 65, -13], to: [13, 70, 13]}
        - {block: air, from: [-12, 64, -12], to: [12, 70, 12]}
        - {block: deck, from: [-12, 58, -12], to: [12, 63, 12]}
        - {block: dome, from: [5, 64, -4], to: [10, 68, 4]}
        - {block: beacon, from: [-4, 64, -4], to: [-4, 64, -4]}
  tundra:
    template: true
    start: [0, 64, 0]
    terrain:
      hills: {height: 64, amplitude: 3, scale: 32, ground: snow, rock: stone, biome: frost}
      fills:
        - {block: stone, from: [-14, 58, -14], to: [14, 61, 14]}
        - {block: stone, from: [-13, 58, -13], to: [13, 62, 13]}
        - {block: air, from: [-14, 66, -14], to: [14, 70, 14]}
        - {block: air, from: [-13, 65, -13], to: [13, 70, 13]}
        - {block: air, from: [-12, 64, -12], to: [12, 70, 12]}
        - {block: deck, from: [-12, 58, -12], to: [12, 63, 12]}
        - {block: dome, from: [5, 64, -4], to: [10, 68, 4]}
        - {block: ice, from: [-10, 64, -10], to: [-10, 66, 2]}
        - {block: beacon, from: [-4, 64, -4], to: [-4, 64, -4]}
  crossroads: # where anyone may travel
    start: [0, 64, 0]
    terrain:
      flat: {height: 64, ground: deck}
      fills:
        - {block: dome, from: [-16, 64, -16], to: [-8, 70, -8]}
        - {block: dome, from: [8, 64, 8], to: [16, 70, 16]}
        - {block: beacon, from: [3, 64, -3], to: [3, 64, -3]}
