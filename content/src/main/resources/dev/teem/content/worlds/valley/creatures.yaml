categories:
  animal: {cap: 600, per_player: 90, despawn: {far: 160}}
  monster: {cap: 120, per_player: 10}

archetypes:
  deer:
    category: animal
    behavior: flee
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

  ghoul:
    category: monster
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
