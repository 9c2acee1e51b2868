spaces:
  valley:
    start: [0, 68, 0]
    terrain:
      hills: {height: 65, amplitude: 10, scale: 72, ground: grass, rock: turf, water: {block: water, level: 61}}
      biomes:
        - {biome: marsh, from: [-130, 0, 45], to: [-15, 255, 150]}
        - {biome: highland, from: [-150, 0, -140], to: [-35, 255, -40]}
        - {biome: village, from: [-28, 0, -22], to: [28, 255, 22]}
      fills:
        # The village green: level at y 68, with steps down to low ground and steps cut into high ground.
        - {block: turf, from: [-36, 54, -30], to: [36, 59, 30]}
        - {block: turf, from: [-35, 54, -29], to: [35, 60, 29]}
        - {block: turf, from: [-34, 54, -28], to: [34, 61, 28]}
        - {block: turf, from: [-33, 54, -27], to: [33, 62, 27]}
        - {block: turf, from: [-32, 54, -26], to: [32, 63, 26]}
        - {block: turf, from: [-31, 54, -25], to: [31, 64, 25]}
        - {block: turf, from: [-30, 54, -24], to: [30, 65, 24]}
        - {block: turf, from: [-29, 54, -23], to: [29, 66, 23]}
        - {block: air, from: [-35, 75, -29], to: [35, 76, 29]}
        - {block: air, from: [-34, 74, -28], to: [34, 76, 28]}
        - {block: air, from: [-33, 73, -27], to: [33, 76, 27]}
        - {block: air, from: [-32, 72, -26], to: [32, 76, 26]}
        - {block: air, from: [-31, 71, -25], to: [31, 76, 25]}
        - {block: air, from: [-30, 70, -24], to: [30, 76, 24]}
        - {block: air, from: [-29, 69, -23], to: [29, 76, 23]}
        - {block: air, from: [-28, 68, -22], to: [28, 76, 22]}
        - {block: grass, from: [-28, 54, -22], to: [28, 67, 22]}
        - {block: path, from: [-28, 67, -1], to: [28, 67, 1]}
        - {block: path, from: [-1, 67, -22], to: [1, 67, 22]}
        - {block: path, from: [-17, 67, -7], to: [-17, 67, 7]}
        - {block: path, from: [15, 67, -7], to: [15, 67, 0]}
        - {block: path, from: [13, 67, 0], to: [13, 67, 7]}
        - {block: flagstone, from: [-5, 67, -5], to: [5, 67, 5]}
        - {block: torch, from: [-5, 68, -5], to: [-5, 68, -5]}
        - {block: torch, from: [5, 68, -5], to: [5, 68, -5]}
        - {block: torch, from: [-5, 68, 5], to: [-5, 68, 5]}
        - {block: torch, from: [5, 68, 5], to: [5, 68, 5]}
        # Mill cottage
        - {block: plaster, from: [-22, 68, -15], to: [-12, 71, -8]}
        - {block: air, from: [-21, 68, -14], to: [-13, 71, -9]}
        - {block: thatch, from: [-23, 72, -16], to: [-11, 72, -7]}
        - {block: thatch, from: [-23, 73, -14], to: [-11, 73, -9]}
        - {block: thatch, from: [-23, 74, -12], to: [-11, 74, -11]}
        - {block: air, from: [-17, 68, -8], to: [-17, 69, -8]}
        - {block: glass, from: [-15, 69, -8], to: [-14, 70, -8]}
        - {block: torch, from: [-18, 68, -7], to: [-18, 68, -7]}
        # Rose cottage
        - {block: plaster, from: [-22, 68, 8], to: [-12, 71, 15]}
        - {block: air, from: [-21, 68, 9], to: [-13, 71, 14]}
        - {block: red-tile, from: [-23, 72, 7], to: [-11, 72, 16]}
        - {block: red-tile, from: [-23, 73, 9], to: [-11, 73, 14]}
        - {block: red-tile, from: [-23, 74, 11], to: [-11, 74, 12]}
        - {block: air, from: [-17, 68, 8], to: [-17, 69, 8]}
        - {block: glass, from: [-15, 69, 8], to: [-14, 70, 8]}
        - {block: torch, from: [-18, 68, 7], to: [-18, 68, 7]}
        # Well cottage
        - {block: plaster, from: [9, 68, 8], to: [18, 71, 15]}
        - {block: air, from: [10, 68, 9], to: [17, 71, 14]}
        - {block: red-tile, from: [8, 72, 7], to: [19, 72, 16]}
        - {block: red-tile, from: [8, 73, 9], to: [19, 73, 14]}
        - {block: red-tile, from: [8, 74, 11], to: [19, 74, 12]}
        - {block: air, from: [13, 68, 8], to: [13, 69, 8]}
        - {block: glass, from: [15, 69, 8], to: [16, 70, 8]}
        - {block: torch, from: [12, 68, 7], to: [12, 68, 7]}
        # The clinic
        - {block: plaster, from: [9, 68, -17], to: [22, 71, -8]}
        - {block: air, from: [10, 68, -16], to: [21, 71, -9]}
        - {block: slate, from: [8, 72, -18], to: [23, 72, -7]}
        - {block: slate, from: [8, 73, -16], to: [23, 73, -9]}
        - {block: slate, from: [8, 74, -14], to: [23, 74, -11]}
        - {block: air, from: [15, 68, -8], to: [15, 69, -8]}
        - {block: glass, from: [17, 69, -8], to: [18, 70, -8]}
        - {block: torch, from: [14, 68, -7], to: [14, 68, -7]}
        # Gardens
        - {block: wheat, from: [-9, 68, -20], to: [-3, 68, -9]}
        - {block: wheat, from: [21, 68, 5], to: [26, 68, 19]}
        - {block: hedge, from: [-26, 68, 19], to: [-5, 69, 20]}
        - {block: water, from: [-8, 67, 10], to: [-4, 67, 15]}
        # The ruined abbey. Its walls hide what spawns behind them; its glass does not.
        - {block: turf, from: [54, 54, -102], to: [110, 59, -50]}
        - {block: turf, from: [55, 54, -101], to: [109, 60, -51]}
        - {block: turf, from: [56, 54, -100], to: [108, 61, -52]}
        - {block: turf, from: [57, 54, -99], to: [107, 62, -53]}
        - {block: turf, from: [58, 54, -98], to: [106, 63, -54]}
        - {block: turf, from: [59, 54, -97], to: [105, 64, -55]}
        - {block: turf, from: [60, 54, -96], to: [104, 65, -56]}
        - {block: turf, from: [61, 54, -95], to: [103, 66, -57]}
        - {block: air, from: [55, 75, -101], to: [109, 76, -51]}
        - {block: air, from: [56, 74, -100], to: [108, 76, -52]}
        - {block: air, from: [57, 73, -99], to: [107, 76, -53]}
        - {block: air, from: [58, 72, -98], to: [106, 76, -54]}
        - {block: air, from: [59, 71, -97], to: [105, 76, -55]}
        - {block: air, from: [60, 70, -96], to: [104, 76, -56]}
        - {block: air, from: [61, 69, -95], to: [103, 76, -57]}
        - {block: air, from: [62, 68, -94], to: [102, 76, -58]}
        - {block: grass, from: [62, 54, -94], to: [102, 67, -58]}
        - {block: flagstone, from: [66, 67, -90], to: [98, 67, -62]}
        - {block: stone, from: [66, 68, -90], to: [98, 73, -62]}
        - {block: air, from: [67, 68, -89], to: [97, 73, -63]}
        - {block: air, from: [66, 68, -78], to: [66, 73, -73]}
        - {block: air, from: [78, 68, -62], to: [85, 73, -62]}
        - {block: air, from: [90, 70, -62], to: [98, 73, -68]}
        - {block: air, from: [70, 70, -90], to: [78, 73, -90]}
        - {block: glass, from: [70, 69, -62], to: [75, 72, -62]}
        - {block: glass, from: [98, 69, -77], to: [98, 72, -71]}
        - {block: glass, from: [66, 69, -87], to: [66, 72, -82]}
        - {block: mossy-stone, from: [84, 68, -90], to: [98, 72, -80]}
        - {block: air, from: [85, 68, -89], to: [97, 72, -81]}
        - {block: mossy-stone, from: [84, 73, -90], to: [98, 73, -80]}
        - {block: air, from: [87, 68, -80], to: [88, 70, -80]}
        - {block: mossy-stone, from: [72, 68, -72], to: [73, 72, -71]}
        - {block: mossy-stone, from: [78, 68, -72], to: [79, 72, -71]}
        - {block: mossy-stone, from: [84, 68, -72], to: [85, 72, -71]}
        - {block: mossy-stone, from: [90, 68, -72], to: [91, 72, -71]}
        - {block: mossy-stone, from: [72, 68, -83], to: [73, 74, -82]}
        - {block: mossy-stone, from: [78, 68, -83], to: [79, 70, -82]}
        - {block: torch, from: [65, 68, -79], to: [65, 68, -79]}
        - {block: torch, from: [65, 68, -72], to: [65, 68, -72]}
        - {block: ladder, from: [83, 68, -86], to: [83, 73, -86]}
        # The troll's ring of standing stones.
        - {block: turf, from: [89, 54, 74], to: [131, 59, 116]}
        - {block: turf, from: [90, 54, 75], to: [130, 60, 115]}
        - {block: turf, from: [91, 54, 76], to: [129, 61, 114]}
        - {block: turf, from: [92, 54, 77], to: [128, 62, 113]}
        - {block: turf, from: [93, 54, 78], to: [127, 63, 112]}
        - {block: turf, from: [94, 54, 79], to: [126, 64, 111]}
        - {block: turf, from: [95, 54, 80], to: [125, 65, 110]}
        - {block: turf, from: [96, 54, 81], to: [124, 66, 109]}
        - {block: air, from: [90, 75, 75], to: [130, 76, 115]}
        - {block: air, from: [91, 74, 76], to: [129, 76, 114]}
        - {block: air, from: [92, 73, 77], to: [128, 76, 113]}
        - {block: air, from: [93, 72, 78], to: [127, 76, 112]}
        - {block: air, from: [94, 71, 79], to: [126, 76, 111]}
        - {block: air, from: [95, 70, 80], to: [125, 76, 110]}
        - {block: air, from: [96, 69, 81], to: [124, 76, 109]}
        - {block: air, from: [97, 68, 82], to: [123, 76, 108]}
        - {block: grass, from: [97, 54, 82], to: [123, 67, 108]}
        - {block: ash, from: [104, 67, 86], to: [116, 67, 104]}
        - {block: ash, from: [101, 67, 89], to: [119, 67, 101]}
        - {block: basalt, from: [108, 68, 84], to: [112, 73, 85]}
        - {block: basalt, from: [108, 68, 105], to: [112, 73, 106]}
        - {block: basalt, from: [99, 68, 93], to: [100, 73, 97]}
        - {block: basalt, from: [120, 68, 93], to: [121, 73, 97]}
        - {block: basalt, from: [101, 68, 86], to: [103, 73, 88]}
        - {block: basalt, from: [117, 68, 86], to: [119, 73, 88]}
        - {block: basalt, from: [101, 68, 102], to: [103, 73, 104]}
        - {block: basalt, from: [117, 68, 102], to: [119, 73, 104]}
        # A watchtower and a broken wall, founded deep enough for any ground.
        - {block: mossy-stone, from: [-64, 54, -56], to: [-56, 84, -48]}
        - {block: flagstone, from: [-63, 84, -55], to: [-57, 84, -49]}
        - {block: ladder, from: [-55, 60, -52], to: [-55, 84, -52]}
        - {block: torch, from: [-60, 85, -52], to: [-60, 85, -52]}
        - {block: mossy-stone, from: [-96, 54, -53], to: [-80, 77, -52]}
        - {block: mossy-stone, from: [-74, 54, -53], to: [-65, 78, -52]}
        - {block: mossy-stone, from: [-61, 54, -80], to: [-60, 77, -64]}

  haunted-ruin:
    start: [0, 64, 0]
    terrain:
      flat: {height: 64, ground: ash}
      fills:
        - {block: flagstone, from: [-30, 63, -30], to: [30, 63, 30]}
        - {block: basalt, from: [-30, 64, -30], to: [30, 70, 30]}
        - {block: air, from: [-29, 64, -29], to: [29, 70, 29]}
        - {block: air, from: [-2, 64, -30], to: [2, 70, 30]}
        - {block: air, from: [-30, 64, -2], to: [30, 70, 2]}
        - {block: glass, from: [-22, 65, -30], to: [-12, 68, -30]}
        - {block: glass, from: [12, 65, 30], to: [22, 68, 30]}
        # Four chambers, each open toward the middle, for waves to gather in unseen.
        - {block: mossy-stone, from: [-24, 64, -24], to: [-9, 69, -9]}
        - {block: air, from: [-23, 64, -23], to: [-10, 69, -10]}
        - {block: air, from: [-14, 64, -9], to: [-12, 69, -9]}
        - {block: mossy-stone, from: [-24, 64, 9], to: [-9, 69, 24]}
        - {block: air, from: [-23, 64, 10], to: [-10, 69, 23]}
        - {block: air, from: [-14, 64, 9], to: [-12, 69, 9]}
        - {block: mossy-stone, from: [9, 64, -24], to: [24, 69, -9]}
        - {block: air, from: [10, 64, -23], to: [23, 69, -10]}
        - {block: air, from: [12, 64, -9], to: [14, 69, -9]}
        - {block: mossy-stone, from: [9, 64, 9], to: [24, 69, 24]}
        - {block: air, from: [10, 64, 10], to: [23, 69, 23]}
        - {block: air, from: [12, 64, 9], to: [14, 69, 9]}
        - {block: torch, from: [-4, 64, -4], to: [-4, 64, -4]}
        - {block: torch, from: [4, 64, 4], to: [4, 64, 4]}
