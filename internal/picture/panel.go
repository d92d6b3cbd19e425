package picture

import (
	"fmt"
	"image"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/internal/palette"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

// panel is the column beside the map. It is drawn from the top down.
type panel struct {
	canvas
	left, y float64
}

func (p *panel) draw(scene *Scene, closeView image.Image, caption string) {
	p.y += 28
	p.text(p.fonts.title, p.theme.Ink, scene.Title, p.left, p.y, closeWidth)
	p.y += 28
	p.text(p.fonts.body, p.theme.Faint, scene.Subtitle, p.left, p.y, closeWidth)
	p.drawFacts(scene.Facts)

	p.heading("Close view: " + caption)
	p.paste(closeView, int(p.left), int(p.y))
	p.DrawRectangle(p.left, p.y, closeWidth, closeHeight)
	p.stroke(p.theme.Border, 1)
	p.y += closeHeight

	if !scene.hasRoads() {
		p.drawLandKey()
		return
	}
	p.drawVehicleKey()
	p.drawJamKey()
	p.drawHazardKey()
}

func (p *panel) heading(text string) {
	p.y += 38
	p.text(p.fonts.label, p.theme.Ink, text, p.left, p.y, closeWidth)
	p.y += 12
}

func (p *panel) drawFacts(facts []Fact) {
	const columns, rowHeight = 3, 60
	for i, fact := range facts {
		if i%columns == 0 {
			p.y += rowHeight
		}
		x := p.left + float64(i%columns)*closeWidth/columns
		p.text(p.fonts.figure, p.theme.Ink, fact.Value, x, p.y-12, closeWidth/columns-8)
		p.text(p.fonts.small, p.theme.Faint, fact.Label, x, p.y+8, closeWidth/columns-8)
	}
	p.y += 12
}

// keyRow draws signs side by side, each with its meaning. sign is given the centre of its space.
func (p *panel) keyRow(labels []string, sign func(i int, centre geom.Vec2)) {
	const columns, rowHeight, signWidth = 3, 34, 32
	for i, label := range labels {
		if i%columns == 0 {
			p.y += rowHeight
		}
		x := p.left + float64(i%columns)*closeWidth/columns
		sign(i, geom.Vec2{X: x + signWidth/2, Y: p.y - rowHeight/2})
		p.text(p.fonts.small, p.theme.Ink, label, x+signWidth+8, p.y-rowHeight/2+5, closeWidth/columns-signWidth-8)
	}
}

func (p *panel) drawVehicleKey() {
	classes := []roads.Access{roads.Passenger, roads.Passenger, roads.Taxi, roads.Bus, roads.Truck}
	p.heading("Vehicles")
	p.keyRow([]string{"moving car", "standing car", "taxi", "bus", "truck"}, func(i int, at geom.Vec2) {
		p.DrawRoundedRectangle(at.X-16, at.Y-10, 32, 20, 4)
		p.fill(palette.Asphalt)
		p.DrawRectangle(at.X-9, at.Y-4, 18, 8)
		p.fill(palette.Vehicle(classes[i], i == 1))
	})
}

func (p *panel) drawJamKey() {
	jams := palette.Jams()
	var labels []string
	for _, jam := range jams {
		labels = append(labels, fmt.Sprintf("over %g s", jam.Wait))
	}
	p.heading("Time standing on a road, per vehicle")
	p.keyRow(labels, func(i int, at geom.Vec2) {
		p.DrawRectangle(at.X-16, at.Y-9, 32, 9)
		p.fill(palette.Asphalt)
		p.DrawRectangle(at.X-16, at.Y, 32, 9)
		p.fill(jams[i].Colour)
	})
}

func (p *panel) drawHazardKey() {
	kinds := []components.HazardKind{components.Wreck, components.Fire, components.Closure, components.Rubble, components.Casualty}
	var labels []string
	for _, kind := range kinds {
		labels = append(labels, kind.String())
	}
	p.heading("Hazards, hollow once ended")
	p.keyRow(labels, func(i int, at geom.Vec2) { p.drawBadge(kinds[i], false, at) })
}
