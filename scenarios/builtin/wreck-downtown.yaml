name: wreck-downtown
description: A wreck blocks a street of a grid city for five minutes; drivers go round it, and come back after
duration: 16m

world:
  # Junctions are A0 to E4, from the south-west. Road C2D2 leads east from C2 to D2.
  grid: {size: 5, block: 140, lanes: 2}

traffic:
  cars: 240                 # they wander, and are kept at this number
  buses: 10
  taxis: 25
  trips: {per_hour: 2000}   # between random origins and destinations

events:
  # With no lanes given, a wreck lies on each.
  - {name: crash, at: 2m, wreck: {road: C2D2, offset: 48, for: 5m}}

probes:
  - {name: scene, road: C2D2, from: 3m30s, to: 7m}
  - {name: after, road: C2D2, from: 7m}

# sim run wreck-downtown --set variant=calm
variants:
  calm: {events.crash.enabled: false}
  one-lane: {events.crash.wreck.lanes: [0]}

expect:
  - traffic.collisions == 0
  - traffic.gridlocked == 0
  # Nobody gets past while both lanes are blocked...
  - hazards.begun < 2 or probes.scene.passed == 0
  # ...so, unless the run is cut short, drivers go round or else queue, and then flow again.
  - time < 960 or hazards.begun < 2 or traffic.reroutes >= 20 or probes.scene.max_queue >= 8
  - time < 960 or hazards.active == 0 and probes.after.passed >= 20
