name: wall-siege
description: 2,000 seekers press on a wall one cell thick, and none gets through
duration: 12s

world:
  terrain: {width: 200, height: 260, cell: 3}   # an open field, 600 by 780
  shapes:
    - {rect: [[420, 0], [423, 780]]}            # the wall

player: {position: [450, 390], preset: cave}

hordes:
  - {name: besiegers, count: 2000, rect: [[60, 0], [400, 780]], aggro: true}

events:
  # A shove far longer than the wall is thick does not carry anyone over either.
  - {name: ram, at: 6s, push: {rect: [[0, 0], [420, 780]], distance: 200, direction: [1, 0]}}

probes:
  - {name: front, rect: [[406, 0], [420, 780]], to: 6s}   # within a body's length of it, unshoved
  - {name: behind, rect: [[420, 0], [600, 780]]}          # in it or past it

expect:
  - horde.count == 2000 and horde.hostile == 2000
  - probes.behind.max_seekers == 0
  - horde.in_rock == 0
  - terrain.regions == 2
  # They are really against it: 100 bodies side by side line three quarters of its length.
  - time < 6 or probes.front.seekers >= 100
  - time < 12 or horde.against_wall >= 100 and horde.bumps >= 200
