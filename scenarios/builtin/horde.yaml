name: horde
description: 100,000 seekers chase a moving player through a great cave while it is blown apart
duration: 10s

world:
  cave: {width: 1200, height: 800, cell: 1, coarseness: 6, smoothing: 3, rock: 0.45, min_open: 0.45, max_open: 0.8}

player: {preset: street}

hordes:
  - {name: swarm, count: 100000, min_distance: 12, aggro: true}

events:
  - {name: flee, every: 2s, within: 60, move: {position: [600, 400]}}
  - {name: shelling, every: 0.1s, within: 380, carve: {position: [600, 400], radius: 8}}

probes:
  - {name: start, position: [600, 400], radius: 100, to: 1/60}
  - {name: end, position: [600, 400], radius: 100, from: 9.9s}

expect:
  - horde.count == 100000 and horde.hostile == 100000
  - horde.updates == 100000 * ticks
  - terrain.open_cells - terrain.cells_carved >= 400000
  - horde.in_rock == 0
  # The player keeps moving, and the horde closes in on it.
  - time < 10 or player.distance >= 30 and player.contacts > 0
  - time < 10 or probes.end.seekers >= 1.2 * probes.start.seekers
  - time < 10 or terrain.cells_carved >= 1000 and terrain.rebuilds >= 10
