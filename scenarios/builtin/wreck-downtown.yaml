name: wreck-downtown
description: A wreck blocks a street of a grid city for five minutes; the queue clears after it
duration: 15m

world:
  # Junctions are A0 to F5, from the south-west. Road C2D2 leads east from C2 to D2.
  grid: {size: 6, block: 200, lanes: 2}

traffic:
  cars: 400                 # they wander, and are kept at this number
  buses: 12
  taxis: 30
  trips: {per_hour: 2400}   # between random origins and destinations

events:
  # With no lanes given, a wreck lies on each.
  - {name: crash, at: 2m, wreck: {road: C2D2, offset: 100, for: 5m}}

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
  - hazards.active == 0
  # Nobody gets past while both lanes are blocked...
  - hazards.begun < 2 or probes.scene.passed == 0
  - hazards.begun < 2 or probes.scene.max_queue >= 8
  # ...and the street flows again afterwards.
  - probes.after.passed >= 20
