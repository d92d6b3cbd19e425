package picture

import (
	"math"

	"github.com/aftermath/aftermath/internal/palette"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/terrain"
)

// Land is terrain, and the bodies on it.
type Land struct {
	Terrain *terrain.Terrain
	Before  *terrain.Grid // its cells at the start
	Seekers []Body
	Player  *Body       // may be nil
	Trail   []geom.Vec2 // where the player has been
	Path    []geom.Vec2 // where it has still to go
}

// Body is a seeker or the player where it is.
type Body struct {
	Position, Facing geom.Vec2
	Length, Width    float64
	Hunting          bool
}

// focus returns the area that most deserves a close view, and what is there.
func (l *Land) focus() (area geom.Rect, caption string) {
	const reachInBodies, reachInCells = 5, 25
	bounds := l.Terrain.Bounds()
	centre, reach, caption := bounds.Min.Add(bounds.Size().Scale(0.5)), reachInCells*l.Terrain.Cell, "the middle"
	switch {
	case l.Player != nil:
		centre, reach, caption = l.Player.Position, max(reach, reachInBodies*l.Player.Length), "the player"
	case len(l.Seekers) > 0:
		centre, caption = l.thickest(reach), "the thickest crowd"
	}
	return geom.Rect{Min: centre, Max: centre}.Grow(reach), caption
}

// thickest returns the position of a seeker in the square of a side that holds the most.
func (l *Land) thickest(side float64) (at geom.Vec2) {
	crowds, most := map[geom.Vec2]int{}, 0
	for i := range l.Seekers {
		position := l.Seekers[i].Position
		square := geom.Vec2{X: math.Floor(position.X / side), Y: math.Floor(position.Y / side)}
		if crowds[square]++; crowds[square] > most {
			at, most = position, crowds[square]
		}
	}
	return at
}

// drawBodies draws the contours over the seekers, so that no crowd hides a thin wall.
func (v *view) drawBodies(land *Land) {
	for i := range land.Seekers {
		if seeker := &land.Seekers[i]; v.shown.Grow(seeker.Length).Overlaps(geom.Rect{Min: seeker.Position, Max: seeker.Position}) {
			v.drawSeeker(v.onCanvas(seeker))
		}
	}
	v.drawContours(land.Terrain)
	if land.Player == nil {
		return
	}
	v.drawTrack(land.Trail, 0.55)
	v.SetDash(5, 4)
	v.drawTrack(append([]geom.Vec2{land.Player.Position}, land.Path...), 0.9)
	v.SetDash()
	v.drawPlayer(v.onCanvas(land.Player))
}

func (v *view) drawTrack(points []geom.Vec2, opacity float64) {
	for _, point := range points {
		at := v.pixel(point)
		v.LineTo(at.X, at.Y)
	}
	v.stroke(v.theme.Player.Alpha(opacity), 1.5)
}

// onCanvas returns a body in pixels.
func (v *view) onCanvas(body *Body) Body {
	facing := geom.Vec2{X: body.Facing.X, Y: -body.Facing.Y * v.up}
	return Body{v.pixel(body.Position), facing, body.Length * v.scale, body.Width * v.scale, body.Hunting}
}

// drawSeeker draws a body that is given in pixels: a rectangle, or where that would be too small a dot.
func (c canvas) drawSeeker(body Body) {
	const dotsUnder, edgesFrom = 3, 7 // px of length
	colour := c.theme.Idle
	if body.Hunting {
		colour = c.theme.Hunter
	}
	if body.Length < dotsUnder {
		c.dot(int(math.Floor(body.Position.X)), int(math.Floor(body.Position.Y)), colour, 0.8)
		return
	}
	along, across := body.Facing.Scale(body.Length/2), body.Facing.Left().Scale(body.Width/2)
	c.polygon(body.Position, along.Add(across), along.Sub(across), along.Add(across).Scale(-1), across.Sub(along))
	if body.Length >= edgesFrom {
		c.SetColor(c.theme.Ground) // sets it off from those that it overlaps
		c.SetLineWidth(2)
		c.StrokePreserve()
	}
	c.fill(colour)
}

// drawPlayer draws a body that is given in pixels as an arrowhead in a ring, large enough to be found.
func (c canvas) drawPlayer(body Body) {
	const leastRadius = 8 // px
	radius := max(body.Length*0.7, leastRadius)
	c.DrawCircle(body.Position.X, body.Position.Y, radius)
	c.SetColor(c.theme.Ground)
	c.FillPreserve()
	c.stroke(c.theme.Player, 2)
	along, across := body.Facing.Scale(radius), body.Facing.Left().Scale(radius*0.5)
	c.polygon(body.Position, along.Scale(0.8), across.Sub(along.Scale(0.55)), along.Scale(-0.25), across.Add(along.Scale(0.55)).Scale(-1))
	c.fill(c.theme.Player)
}

// polygon makes the current path from corners that are measured from a centre.
func (c canvas) polygon(centre geom.Vec2, corners ...geom.Vec2) {
	for _, corner := range corners {
		c.LineTo(centre.X+corner.X, centre.Y+corner.Y)
	}
	c.ClosePath()
}

func (p *panel) drawLandKey() {
	east := geom.Vec2{X: 1}
	p.heading("Bodies")
	p.keyRow([]string{"hunting", "idle", "player", "its trail", "its path"}, func(i int, at geom.Vec2) {
		switch i {
		case 0, 1:
			p.drawSeeker(Body{at, east, 18, 8, i == 0})
		case 2:
			p.drawPlayer(Body{Position: at, Facing: east})
		default:
			if i == 4 {
				p.SetDash(5, 4)
			}
			p.DrawLine(at.X-14, at.Y, at.X+14, at.Y)
			p.stroke(p.theme.Player, 1.5)
			p.SetDash()
		}
	})
	swatches := []palette.Colour{p.theme.Rock, p.theme.Carved, p.theme.Built, p.theme.Rock}
	edges := []palette.Colour{p.theme.Outline, p.theme.Carved, p.theme.Outline, palette.Glow(1)}
	p.heading("Terrain")
	p.keyRow([]string{"rock", "carved", "built", "fresh cut"}, func(i int, at geom.Vec2) {
		p.DrawRectangle(at.X-14.5, at.Y-8.5, 28, 17)
		p.SetColor(swatches[i])
		p.FillPreserve()
		p.stroke(edges[i], 1)
	})
}
