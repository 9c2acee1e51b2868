world:
  name: Universe
  seed: 11
  day_length: 6m
  start: {space: crossroads}
  players: {health: 40, pet: drone}

species:
  sylvan: {homeworld: garden, default: true}
  yeti: {homeworld: tundra}

universe:
  size: [240, 240]
  ring: {initial_radius: 3, density: 0.02}
  starter_protection: 10m
  galaxies:
    core: # the ring starts here, and grows into the others
      at: [102, 104]
      size: [36, 32]
      tile: {size: [12, 8], system_size: 2, fill: 0.45}
    spiral:
      at: [142, 84]
      size: [70, 90]
      tile: {size: [20, 18], system_size: 3, fill: 0.4}
    veil:
      at: [70, 142]
      size: [66, 60]
      tile: {size: [16, 15], system_size: 1, fill: 0.12}
    rim:
      at: [30, 36]
      size: [68, 100]
      sectors:
        near: {at: [40, 56], size: [28, 44], system_size: 4, fill: 0.8}
        deep: {at: [0, 20], size: [36, 70], system_size: 2, fill: 0.3}
        shoals: {at: [40, 0], size: [28, 50], system_size: 1, fill: 0.2}
    ember:
      at: [104, 50]
      size: [34, 48]
      tile: {size: [17, 16], system_size: 4, fill: 0.7}

blocks:
  grass: {color: "#74a857"}
  turf: {color: "#86a35c"}
  snow: {color: "#e9eff4"}
  stone: {color: "#9a9ea3"}
  ice: {opaque: false, color: "#b5dcec"}
  deck: {color: "#5d6678"}
  dome: {color: "#d98b4a"}
  water: {solid: false, opaque: false, liquid: true, color: "#4385c2"}
  beacon: {solid: false, opaque: false, light: 15, color: "#ffe27a"}
