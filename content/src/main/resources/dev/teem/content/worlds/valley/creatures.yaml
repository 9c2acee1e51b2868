categories:
  animal: {cap: 600, per_player: 90, despawn: {far: 160}}
  monster: {cap: 120, per_player: 10}
  predator: {cap: 30, per_player: 8, despawn: {far: 160}}
  fish: {cap: 120, per_player: 40, despawn: {far: 160}}
  bird: {cap: 60, per_player: 20, despawn: {far: 160}}
  guard: {despawn: {far: 160, chance: 0}}

factions:
  deer: {}
  wolves: {hostile: [deer, players]}
  undead: {hostile: [players]}
  watch: {hostile: [wolves, undead], friendly: [players]}

effects:
  limp: {lasts: 3s, multiply: {speed: 0.6}}

behaviors:
  grazer: [{do: flee, from: predators}, {do: flee}, {do: wander}]
  pack-hunter:
    - {do: flee, when: {health: {max: 0.25}}}
    - {do: attack}
    - {do: follow}
    - {do: wander}
  village-watch:
    - {do: attack}
    - {do: patrol, route: [[0, 0, 0], [53, 0, 0], [53, 0, 42], [0, 0, 42]], pause: 3s} # round the village green
  flock: [{do: follow, within: 8}, {do: wander}]

archetypes:
  deer:
    category: animal
    faction: deer
    behavior: grazer
    senses: 10
    size: {height: 2}
    speed: 3
    health: 12
    roam: 24
    drops: [{item: meat, count: {min: 1, max: 3}}, {item: hide, chance: 0.5}]
    variants:
      - {name: white, conditions: {biome: highland, height: {min: 70}}}
  boar:
    category: animal
    behavior: flee
    drops: [{item: meat, count: {min: 1, max: 2}}]
    variants:
      - {name: dusky, conditions: {biome: marsh}}
  sheep:
    category: animal
    speed: 1.2
    health: 8
    roam: 8
    drops: [{item: wool}, {item: meat}]
  hare:
    category: animal
    behavior: flee
    size: {width: 0.5, height: 0.5}
    speed: 4
    health: 4
    drops: [{item: meat}]
  heron:
    category: animal
    behavior: flee
    size: {width: 0.6, height: 1.5}
    speed: 1.5
    health: 4
    rest: {min: 4s, max: 12s}
    drops: [{item: feather}]
  fox: # a piece of meat makes it a pet
    category: animal
    size: {width: 0.7, height: 0.7}
    speed: 5
    senses: 24
    tame_with: meat
  wolf:
    category: predator
    faction: wolves
    behavior: pack-hunter
    size: {width: 0.8, height: 0.9}
    speed: 4.5
    health: 12
    senses: 18
    assist: 16
    on_hit: limp
    drops: [{one_of: [{item: pelt, weight: 4}, {item: fang, count: 2}]}]
    variants:
      - {name: alpha, chance: 0.15, health: 30, damage: 3, drops: [{item: grey-pelt}]}
  trout:
    category: fish
    behavior: flock
    moves: swim
    size: {width: 0.5, height: 0.4}
    health: 2
    roam: 10
    drops: [{item: fish}]
  crow:
    category: bird
    behavior: flock
    moves: fly
    altitude: {min: 6, max: 14}
    size: {width: 0.5, height: 0.5}
    speed: 6
    health: 2
    roam: 32
    rest: {min: 0, max: 1s}
    drops: [{item: feather}]

  ghoul:
    category: monster
    faction: undead
    behavior: hunt
    size: {height: 2}
    speed: 3
    damage: 2
    senses: 28
    drops: [{item: bone}]
  wraith:
    category: monster
    behavior: hunt
    size: {height: 2}
    speed: 4
    health: 6
    senses: 64
    drops: [{item: ectoplasm, chance: 0.3}]
  troll:
    category: monster
    behavior: hunt
    size: {width: 2, height: 3}
    health: 200
    damage: 8
    senses: 14
    corpse: 30s
    drops: [{item: troll-crown}, {item: bone, count: {min: 3, max: 6}}]

  hound: {behavior: fetch, size: {width: 0.8, height: 0.8}, speed: 8, health: 30, senses: 24}
  villager: {behavior: commute, size: {width: 0.6, height: 1.8}, health: 20}
  guard:
    category: guard
    faction: watch
    behavior: village-watch
    size: {width: 0.6, height: 1.8}
    speed: 3
    health: 60
    damage: 4
    armor: 1
    senses: 14
    assist: 32
