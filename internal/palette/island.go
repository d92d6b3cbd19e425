package palette

// Pavement lies between an island's lanes and its buildings.
const Pavement Colour = 0x4A4E58

// Building returns the pastel of the building in a cell of an island.
func Building(x, y int) Colour {
	pastels := [...]Colour{0xF4B6B0, 0xFBD9A5, 0xB9E2C0, 0xAFCBF0, 0xD5BFEA, 0xF7EFC4}
	return pastels[uint(13*x+17*y)%uint(len(pastels))]
}

// Darker returns the colour as it is in light shade.
func (c Colour) Darker() Colour { return c - c>>3&0x1F1F1F }
