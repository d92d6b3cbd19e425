package palette

// Theme is the colours that differ between a city by day and a cave.
type Theme struct {
	Paper, Ink, Faint, Border Colour // of panels and their text

	Ground, Rock, Outline Colour
	Outside               Colour // past the edge of the terrain
	Carved, Built         Colour // ground that was rock at the start, and the reverse

	Idle, Hunter, Player Colour
}

// City returns the theme of a world with roads.
func City() Theme {
	return Theme{
		Paper: Paper, Ink: Ink, Faint: Faint, Border: Kerb,
		Ground: Land, Rock: Footway, Outline: Faint, Outside: Land, Carved: 0xF3CFA0, Built: 0xB9C4D6,
		Idle: Faint, Hunter: 0xD12F4B, Player: 0x1E6FE0,
	}
}

// Cave returns the theme of terrain alone: outlines on black, with colour as an accent.
func Cave() Theme {
	return Theme{
		Paper: 0x121316, Ink: 0xF0F0F0, Faint: 0x8E929B, Border: 0x44474F,
		Ground: Void, Rock: Rock, Outline: Outline, Outside: 0x191A1E, Carved: 0x3D2608, Built: 0x27364D,
		Idle: 0x9AA0AA, Hunter: 0xFF5F4D, Player: Water,
	}
}

// Glow returns the colour of a cut with a heat from 1 when fresh to 0: from yellow to white in 12 steps.
func Glow(heat float64) Colour {
	const steps, fresh = 12, Stripe
	hot := float64(int(heat*steps)) / steps
	var colour Colour
	for shift := 0; shift < 24; shift += 8 {
		colour |= Colour(255-hot*float64(255-fresh>>shift&0xFF)) << shift
	}
	return colour
}
