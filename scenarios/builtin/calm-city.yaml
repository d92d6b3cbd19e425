name: calm-city
description: An ordinary quarter of an hour, with signals, turns, buses, taxis and trips
duration: 15m

world:
  grid: {size: 6, block: 180, lanes: 2}
  # The grid brings stops of its own, for the wandering buses. These are for the line below.
  bus_stops:
    - {name: market, road: C2D2, from: 40, to: 65}
    - {name: station, road: E2F2, from: 40, to: 65}

traffic:
  cars: 300
  buses: 6
  taxis: 25
  trips: {per_hour: 2000}
  types:
    - {name: lorry, class: truck, length: 10, max_speed: 12}
  flows:
    - name: line-2
      type: bus
      route: [A2B2, B2C2, C2D2, D2E2, E2F2]
      per_hour: 20
      stops: [{bus_stop: market, for: 20s}, {bus_stop: station, for: 20s}]
    - {name: freight, type: lorry, from: A0B0, via: C1D1, to: E4F4, per_hour: 60, random: true}

probes:
  - {name: south_west, road: [A0B0, B0A0, A0A1, A1A0], from: 10m}
  - {name: north_east, road: [E5F5, F5E5, F4F5, F5F4], from: 10m}

expect:
  - traffic.collisions == 0
  - traffic.gridlocked == 0
  - traffic.unroutable == 0 and traffic.removed == 0
  - hazards.begun == 0
  # The rest need the whole run. Trips get through, and buses and taxis halt.
  - time < 900 or traffic.arrived >= 350
  - time < 900 or traffic.stops >= 60
  # No district empties.
  - time < 900 or probes.south_west.entered >= 50
  - time < 900 or probes.north_east.entered >= 50
