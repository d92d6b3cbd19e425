name: cave-hunt
description: The player tours a generated cave, wakes its packs, and is run down by them
duration: 70s

world:
  cave: {width: 480, height: 270}   # cells of 3 units, so x runs to 1440 and y, downwards, to 810

player: {preset: cave}

presets:
  cave:
    damage: 1
    pack: {min_size: 4, max_size: 4}
    field: {reach: 0}   # as far as the farthest hunter; the player would outrun the usual 80 blocks
    player: {health: 200}

hordes:
  - {name: packs, packs: 8, reachable: true}   # asleep, at least 250 from the player

events:
  # This bite covers only the outermost cells, which are unbreakable.
  - {name: rim, at: 0.5s, carve: {position: [721.5, 0], radius: 3}}
  # This one waits for the cave to be as promised, and for the rim to have held.
  - name: bite
    at: 1s
    when: terrain.cells_carved == 0 and terrain.regions == 1
    carve: {position: [720, 0], radius: 90}

  - {name: west, at: 0s, move: {position: [250, 250]}}
  - {name: south, at: 8s, move: {position: [450, 620]}}
  - {name: east, at: 14s, move: {position: [1150, 560]}}
  - {name: north, at: 24s, move: {position: [1000, 280]}}
  # A hit on one member wakes its whole pack too.
  - {name: tremor, at: 25s, damage: {rect: [[0, 0], [1440, 405]], amount: 1}}

expect:
  - terrain.open_fraction >= 0.45 and terrain.open_fraction <= 0.58
  - terrain.open_rim == 0
  # Only the second carve changed anything, though it too reached the rim.
  - time < 2 or terrain.rebuilds == 1 and terrain.cells_carved > 0
  # A pack wakes as a whole or not at all.
  - horde.hostile == 4 * horde.packs_woken
  - horde.in_rock == 0
  - time < 70 or horde.packs_woken >= 2 and horde.near_player == horde.hostile and player.contacts > 0
