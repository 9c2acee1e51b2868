blocks: {grass: {}, stone: {}}
spaces:
  animated:
    terrain:
      flat: {ground: grass}
      models: [{file: animated.vox, at: [0, 64, 0], block: stone}]
  reordered:
    terrain:
      flat: {ground: grass}
      models: [{file: reordered.vox, at: [0, 64, 0], blocks: {1: stone, 2: grass}}]
