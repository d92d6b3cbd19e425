package traffic

import (
	"math"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// driver is a vehicle type's physics at one step length: Krauss's safe-speed model. A vehicle picks
// a speed, then moves at it for the whole tick.
type driver struct {
	class            roads.Access
	minGap, maxSpeed float32
	accel, sigma     float32
	halfWidth        float32
	dt, perTick      float32 // the step in seconds, and its inverse
	speedUp, slowBy  float32 // m/s gained or shed in a tick
	twoDecel         float32
	perTwoDecel      float32
	// Speed shed by braking for the headway, and for half a tick: what whole ticks add to a stop.
	headwayLoss, tickLoss float32
	// Within these distances of a standing vehicle and of its goal, it has no reason to creep on.
	closedUp, pulledUp float32
}

// dawdlePeriod is the seconds for which a driver holds one degree of dawdling, whatever the step.
const dawdlePeriod = 0.5

func newDriver(t *demand.VehicleType, dt float32) driver {
	return driver{
		class: t.Class, minGap: t.MinGap, maxSpeed: t.MaxSpeed, accel: t.Accel, sigma: t.Sigma, halfWidth: t.Width / 2,
		dt: dt, perTick: 1 / dt,
		speedUp: t.Accel * dt, slowBy: t.Decel * dt, twoDecel: 2 * t.Decel, perTwoDecel: 1 / (2 * t.Decel),
		headwayLoss: t.Decel * max(t.Tau, dt), tickLoss: t.Decel * dt / 2,
		closedUp: geom.MulAdd(creep, max(t.Tau, dt), t.MinGap), pulledUp: creep * dt,
	}
}

// passes reports whether it is narrow enough to pass another vehicle in a conflict.
func (d *driver) passes(other *driver, conflict *roads.Conflict) bool {
	return d.halfWidth+other.halfWidth < conflict.Apart
}

// cruise returns the speed that a driver with a speed factor wants under a limit.
func (d *driver) cruise(limit, factor float32) float32 {
	return min(d.maxSpeed, geom.Mul(limit, factor))
}

// stopping returns the distance needed to stop from a speed that is held for this tick.
func (d *driver) stopping(speed float32) float32 {
	return geom.Mul(geom.Mul(speed, speed+d.tickLoss+d.tickLoss), d.perTwoDecel)
}

// sight returns the distance beyond which nothing can slow it in this tick.
func (d *driver) sight(speed float32) float32 {
	speed += d.speedUp
	return geom.MulAdd(geom.Mul(speed, speed+d.headwayLoss+d.headwayLoss), d.perTwoDecel, d.minGap)
}

// within returns the speed from which, after a delay that is worth loss, it stops within distance.
func (d *driver) within(distance, loss float32) float32 {
	return geom.Sqrt(geom.Mul(loss, loss)+geom.Mul(d.twoDecel, max(distance, 0))) - loss
}

// stop returns the speed from which it covers exactly a distance by braking in every later tick.
func (d *driver) stop(distance float32) float32 {
	distance = max(distance, 0)
	later := float32(math.Floor(float64(d.within(distance, d.tickLoss) / d.slowBy)))
	return geom.Mul(distance, d.perTick)/(later+1) + geom.Mul(later, d.tickLoss)
}

// canStop reports whether it can stop within a distance by ordinary braking.
func (d *driver) canStop(speed, distance float32) bool {
	return distance > -tolerance && d.stop(distance) >= speed-d.slowBy
}

// slow returns the fastest speed from which it is down to a lower one within a distance.
func (d *driver) slow(distance, lower float32) float32 {
	return max(lower, d.within(geom.MulAdd(geom.Mul(lower, lower), d.perTwoDecel, distance), d.tickLoss))
}

// leader is the back of a vehicle ahead.
type leader struct {
	space   float32 // from the follower's front bumper
	braking float32 // the distance in which the leader might stop
}

// behind describes a vehicle ahead. A leader that brakes more gently is taken to brake as hard as
// the follower, or their paths could cross before they have both stopped.
func (d *driver) behind(space, speed float32, other *driver) leader {
	return leader{space, geom.Mul(geom.Mul(speed, speed), min(d.perTwoDecel, other.perTwoDecel))}
}

// comfortable returns the speed that keeps the full headway and a gap behind a leader.
func (d *driver) comfortable(l leader, gap float32) float32 {
	return d.within(l.space-gap+l.braking, d.headwayLoss)
}

// follow returns the speed to take behind a leader. It gives up headway before it brakes harder than
// usual, and it never covers more than the space that is there now, so that nothing the leader does
// can cause a collision.
func (d *driver) follow(speed float32, l leader, gap float32) float32 {
	next := d.comfortable(l, gap)
	if braked := speed - d.slowBy; next < braked {
		next = min(braked, d.stop(l.space-gap+l.braking))
	}
	return min(next, geom.Mul(max(l.space, 0), d.perTick))
}

// makingWaySlack is the metres of its gap that a driver gives up to let another in.
const makingWaySlack = 0.3

// canFollow reports whether a leader may appear ahead without causing a scare.
func (d *driver) canFollow(speed float32, l leader) bool {
	shed := geom.Mul(d.twoDecel, dawdlePeriod/2)
	return l.space >= max(d.minGap-makingWaySlack, 0, geom.Mul(speed, d.dt)) && d.comfortable(l, d.minGap) >= speed-shed
}

// next returns the speed for this tick, given the one wanted and the fastest that is safe.
func (d *driver) next(c *car, wanted, safe float32, now ecs.Time) float32 {
	speed := c.Speed
	target := min(wanted, safe)
	if target < creep {
		return max(0, min(speed-d.slowBy, safe))
	}
	dawdle := geom.Mul(dawdling(c, now), d.sigma)
	target -= geom.Mul(geom.Mul(dawdle, dawdlePeriod), min(d.accel, target))
	target = min(target, geom.MulAdd(d.speedUp, 1-dawdle, speed))
	return max(target, min(speed-d.slowBy, safe))
}

// travel estimates the seconds that it takes to cover a distance, speeding up to a top speed.
func (d *driver) travel(distance, speed, top float32) float32 {
	if distance <= 0 {
		return 0
	}
	accel := geom.Mul(d.accel, 1-geom.Mul(d.sigma, 0.5))
	reached := min(geom.Sqrt(geom.Mul(speed, speed)+geom.Mul(accel+accel, distance)), max(top, speed))
	rising := (reached - speed) / accel
	return rising + (distance-geom.Mul(geom.Mul(speed+reached, 0.5), rising))/reached
}
