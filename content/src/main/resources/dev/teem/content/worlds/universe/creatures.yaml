categories:
  animal: {cap: 60, per_player: 30}
  monster: {cap: 20}

archetypes:
  strider:
    category: animal
    behavior: flee
    size: {height: 2}
    speed: 3
    drops: [{item: meat, count: {min: 1, max: 2}}]
  mammoth:
    category: animal
    size: {width: 2, height: 3}
    speed: 1.2
    health: 24
    drops: [{item: meat, count: {min: 2, max: 4}}, {item: tusk, chance: 0.5}]
  puffball:
    category: animal
    size: {width: 0.6, height: 0.6}
    speed: 4
    health: 4
    tame_with: meat
  raider:
    category: monster
    behavior: hunt
    size: {height: 2}
    speed: 3
    health: 8
    senses: 56
    drops: [{item: scrap}]
  drone: {behavior: fetch, size: {width: 0.6, height: 0.6}, speed: 8, senses: 24}
  settler: {behavior: commute, size: {width: 0.6, height: 1.8}, health: 20}
