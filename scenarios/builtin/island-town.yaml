name: island-town
description: A generated town on an island, with wanderers, buses, trips and an elevated freeway
duration: 10m

world:
  island: {size: 50, freeway: true}

traffic:
  cars: 160
  buses: 4
  taxis: 12
  trips: {per_hour: 900}

probes:
  - {name: freeway, street: Freeway}
  - {name: ring, street: Ring Road}

variants:
  wide: {world.island.lanes: 2, traffic.cars: 400}

expect:
  - traffic.collisions == 0
  - traffic.gridlocked == 0
  - traffic.unroutable == 0 and traffic.removed == 0
  # The rest need the whole run. Trips get through, buses and taxis halt, and the freeway is used.
  - time < 600 or traffic.arrived >= 100
  - time < 600 or traffic.stops >= 20
  - time < 600 or probes.freeway.entered >= 20
