world:
  name: Valley
  seed: 7
  day_length: 6m
  start: {space: valley}
  players: {health: 40, pet: hound}

blocks:
  grass: {color: "#74a857"}
  turf: {color: "#86a35c"}
  stone: {color: "#9a9ea3"}
  mossy-stone: {color: "#76857a"}
  flagstone: {color: "#c2bba8"}
  basalt: {color: "#45434f"}
  ash: {color: "#6b6675"}
  path: {color: "#d2b98a"}
  plaster: {color: "#eee4cf"}
  red-tile: {color: "#b9573f"}
  thatch: {color: "#c79a4b"}
  slate: {color: "#55708c"}
  wheat: {solid: false, opaque: false, color: "#e0c35e"}
  hedge: {walkable: false, color: "#35683d"}
  glass: {opaque: false, color: "#bfe6ee"}
  water: {solid: false, opaque: false, liquid: true, swimmable: true, color: "#4385c2"}
  torch: {solid: false, opaque: false, light: 14, color: "#ffcc55"}
  ladder: {solid: false, opaque: false, climbable: true, color: "#8a6238"}
