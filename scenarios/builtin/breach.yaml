name: breach
description: A shotgun opens the wall that holds a horde back, and the horde pours through
duration: 35s

world:
  terrain: {width: 200, height: 120, cell: 3}   # 600 by 360, in chunks of 120
  shapes:
    - {rect: [[291, 0], [309, 360]]}            # the wall, six cells thick

player: {position: [390, 180], preset: cave, weapon: shotgun}

weapons:
  shotgun: {range: 120, speed: 9000}   # so that all the pellets of a volley land in one tick

hordes:
  - {name: mob, count: 300, rect: [[20, 20], [240, 340]], aggro: true}

events:
  - {name: volleys, at: 2s, every: 0.5s, times: 4, shoot: {position: [300, 180]}}
  - {name: retreat, at: 4s, move: {position: [510, 180]}}

probes:
  - {name: before, rect: [[291, 0], [600, 360]], to: 2s}
  - {name: through, rect: [[309, 0], [600, 360]]}

# sim run breach --set variant=intact
variants:
  intact: {events.volleys.enabled: false}

expect:
  - probes.before.max_seekers == 0
  - horde.in_rock == 0
  # The twelve pellets of a volley cost one rebuild, of the one chunk that they hit.
  - terrain.chunks_rebuilt <= player.shots
  - player.shots > 0 or probes.through.max_seekers == 0
  - time < 35 or player.shots == 0 or terrain.cells_carved > 0 and probes.through.seekers == horde.count
