package horde

// Preset is the tuning of one kind of seeker, and of a player to match. Lengths are world units,
// times are seconds, and forces are accelerations.
type Preset struct {
	Radius float64 `json:"radius"` // of the disc that collides
	// Length and Width are how a body is drawn. The wall probe reaches half a Length ahead.
	Length float64 `json:"length"`
	Width  float64 `json:"width"`
	Speed  float64 `json:"speed"` // the top speed
	// Force caps each behaviour on its own. Against Damping it is the only inertia in a turn, and
	// Force ÷ Damping must exceed Speed for a hunter to reach it.
	Force   float64 `json:"force"`
	Damping float64 `json:"damping"` // per second
	// FacingTime is how long the facing takes to close 99% of its angle to the velocity.
	FacingTime float64 `json:"facing_time"`

	// Separation is the distance within which seekers push each other apart.
	Separation float64 `json:"separation"`
	// Spacing is the distance between neighbours at which they stop pressing on, so that the back of
	// a crowd cannot crush its front. It is less than Separation.
	Spacing float64 `json:"spacing"`

	Health float64 `json:"health"`
	// Damage is what a seeker that touches the player deals, once in each AttackPeriod.
	Damage       float64 `json:"damage"`
	AttackPeriod float64 `json:"attack_period"`

	Wander WanderTuning `json:"wander"`
	Field  FieldTuning  `json:"field" tune:"fixed"` // presets that agree in it share fields
	Bump   BumpTuning   `json:"bump"`
	Pack   PackTuning   `json:"pack"`
	Player PlayerTuning `json:"player"`
}

// WanderTuning has a seeker make for a point that drifts round a circle ahead of it.
type WanderTuning struct {
	Distance float64 `json:"distance"` // to the circle's centre
	Radius   float64 `json:"radius"`
	Jitter   float64 `json:"jitter"` // the most that the point drifts in a substep
	// GuidedForce is the cap while hunting. More drags seekers into walls.
	GuidedForce float64 `json:"guided_force"`
}

// FieldTuning shapes the flow field. Hordes with one target and the same tuning share a field.
type FieldTuning struct {
	Clearance int `json:"clearance"` // cells that a way must keep from rock
	Block     int `json:"block"`     // cells along the side of a block; smaller is finer and slower
	// Reach is how many blocks the field extends, or zero for as far as the farthest hunter.
	Reach int `json:"reach"`
	// Lookahead is how far along the field a seeker aims. More is smoother, and cuts corners.
	Lookahead float64 `json:"lookahead"`
	// Sight is how far a hunter can see its target, and so go straight at it.
	Sight  float64 `json:"sight"`
	Period float64 `json:"period"` // between refreshes
}

// BumpTuning is the push that a wall gives. The nth contact in a run has n times the Strength and
// the Duration.
type BumpTuning struct {
	Strength float64 `json:"strength"` // the distance that a push carries the body
	Duration float64 `json:"duration"`
	Levels   int     `json:"levels"`  // the n at which escalation stops
	Memory   float64 `json:"memory"`  // a contact this soon after a push continues the run
	Damping  float64 `json:"damping"` // per second, during a push
	Flash    float64 `json:"flash"`   // how long the body pops and flashes
}

// PackTuning is how packs spawn, idle and wake.
type PackTuning struct {
	Count    int     `json:"count"` // of packs, where a spawn gives no number
	MinSize  int     `json:"min_size"`
	MaxSize  int     `json:"max_size"`
	Distance float64 `json:"distance"` // the least from the player at which they spawn
	Leash    float64 `json:"leash"`    // an idle member turns back this far from home
	Aggro    float64 `json:"aggro"`    // the pack wakes when the player is this near a member
}

// PlayerTuning is how the player moves and aims. It has the preset's Radius and clearance.
type PlayerTuning struct {
	Speed    float64 `json:"speed"`
	TurnRate float64 `json:"turn_rate"` // rad/s, of the heading
	AimRate  float64 `json:"aim_rate"`  // rad/s, of the facing
	// Arrival is the radius within which a goal is reached. It must exceed Speed ÷ TurnRate, or the
	// player could orbit for ever.
	Arrival    float64 `json:"arrival"`
	RepathRate float64 `json:"repath_rate"` // paths a second while the button is held
	Damping    float64 `json:"damping"`     // per second, while it glides with no path
	MinSpeed   float64 `json:"min_speed"`   // what it keeps at a wall or in a sharp turn
	Stun       float64 `json:"stun"`        // how long a wall takes its steering away
	Health     float64 `json:"health"`
	// WeaponScale multiplies the lengths of the built-in weapons.
	WeaponScale float64 `json:"weapon_scale"`
}

// Cave returns the preset for 3-unit cells.
func Cave() Preset {
	p := scaled(1)
	p.Radius, p.Speed, p.Force, p.Wander.GuidedForce = 3, 60, 200, 70
	p.Field.Clearance, p.Field.Reach = 1, 80
	p.Player.Speed = 100
	return p
}

// Street returns the same model in metres, for 1 m cells.
func Street() Preset {
	p := scaled(1.0 / 8)
	p.Radius, p.Speed, p.Force, p.Wander.GuidedForce = 0.5, 3.5, 12, 4
	p.Player.Speed = 6
	return p
}

// scaled returns what the built-in presets share, with the cave's lengths times a scale.
func scaled(scale float64) Preset {
	return Preset{
		Length: 14 * scale, Width: 6 * scale, Damping: 3, FacingTime: 0.1,
		Separation: 16 * scale, Spacing: 8 * scale,
		Health: 10, AttackPeriod: 1,
		Wander: WanderTuning{Distance: 64 * scale, Radius: 32 * scale, Jitter: 16 * scale},
		Field:  FieldTuning{Block: 3, Lookahead: 24 * scale, Sight: 240 * scale, Period: 0.3},
		Bump:   BumpTuning{Strength: 3 * scale, Duration: 0.25, Levels: 4, Memory: 0.5, Damping: 6, Flash: 0.15},
		Pack:   PackTuning{Count: 8, MinSize: 3, MaxSize: 6, Distance: 250 * scale, Leash: 48 * scale, Aggro: 130 * scale},
		Player: PlayerTuning{
			TurnRate: 9, AimRate: 40, Arrival: 12 * scale, RepathRate: 7, Damping: 9, MinSpeed: 24 * scale, Stun: 0.18,
			Health: 100, WeaponScale: scale,
		},
	}
}

// Weapon is what one shot does. Lengths are world units.
type Weapon struct {
	Pellets  int     `json:"pellets"`
	Spread   float64 `json:"spread"` // rad, from one edge of the cone to the other
	Speed    float64 `json:"speed"`
	Range    float64 `json:"range"`
	Cooldown float64 `json:"cooldown"` // s
	Damage   float64 `json:"damage"`   // of each pellet
	// CarveRadius is that of each pellet's bite in rock. Zero leaves rock alone.
	CarveRadius float64 `json:"carve_radius"`
}

// Weapons returns the built-in weapons, "shotgun" and "dart", sized for a player of this preset.
func (p Preset) Weapons() map[string]Weapon {
	scale := p.Player.WeaponScale
	return map[string]Weapon{
		"shotgun": {Pellets: 12, Spread: 0.35, Speed: 900 * scale, Range: 240 * scale, Cooldown: 0.5, Damage: 4, CarveRadius: 6 * scale},
		"dart":    {Pellets: 1, Speed: 1200 * scale, Range: 640 * scale, Cooldown: 0.125, Damage: 10, CarveRadius: 3 * scale},
	}
}
