# yaml-language-server: $schema=teem.schema.json
#
# A world is a folder of YAML files, and any file may hold any section: split this one as it grows.
#   teem check .            reports every fault
#   teem demo --content .   runs the world, and reloads it when a file is saved
# A time is a count of ticks, or has a unit: 0.5s, 10m, 2h. A range is one value or {min: a, max: b}.

world:
  name: My world
  seed: 1
  day_length: 10m
  start: {space: meadow, at: [0, 64, 0]}
  players:
    pet: hound # every player gets one on their first join

blocks: # solid and opaque unless they say otherwise
  grass: {color: "#6aa84f"}
  stone: {color: "#8d8d8d"}
  torch: {solid: false, opaque: false, light: 14, color: "#ffcc55"}

spaces:
  meadow:
    terrain:
      flat: {height: 64, ground: grass} # or hills, or a heightmap
      fills: # boxes, both corners included
        # Nothing spawns where a player can see it, so creatures appear behind this wall or behind your back.
        - {block: stone, from: [14, 64, -12], to: [14, 68, 12]}
        - {block: torch, from: [3, 64, 3], to: [3, 64, 3]}

categories: # caps that several archetypes share
  animal: {cap: 100, per_player: 20}
  monster: {cap: 40, per_player: 6}

archetypes:
  boar:
    category: animal
    behavior: flee # wanders, and runs when hurt
    health: 8
    drops: [{item: meat, count: {min: 1, max: 2}}]
  ghoul:
    category: monster
    behavior: hunt # chases and attacks players
    size: {height: 2}
    damage: 2
  hound:
    behavior: fetch # follows its owner and brings back drops, such as a boar's meat
    speed: 7
    senses: 24

rules: # what may spawn, and under which conditions
  boars:
    archetype: boar
    herd: {min: 2, max: 4}
    conditions: {ground: [grass]}
  ghouls:
    archetype: ghoul
    conditions: {time: night, light: {max: 7}}

spawners: # how many, how often and in what shape
  boar-field:
    shape: {region: {extent: [32, 4, 32]}}
    rules: [boars]
    max_alive: 12
    respawn_delay: 20s
  night:
    shape: {around_players: {}}
    rules: [ghouls]
    max_alive: 3
    distance: {min: 24, max: 48}

placements: # where. If one stays empty, click it on the map. Beside teem serve: teem console why east-field
  east-field: {spawner: boar-field, space: meadow, at: [24, 64, 0]}
  meadow-night: {spawner: night, space: meadow}
