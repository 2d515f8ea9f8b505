package board

import (
	_ "embed"
	"sync"
)

var (
	//go:embed standard.map
	standardMap string
	//go:embed standard.junctions
	standardJunctions string
)

var standard = sync.OnceValue(func() *Map {
	m, err := Parse(standardJunctions + standardMap)
	if err != nil {
		panic("board: the standard map: " + err.Error())
	}
	m.Artwork = "standard"
	return m
})

// Standard returns a fresh copy of the map of Europe, with the seven powers' starts.
func Standard() *Map { return standard().Clone() }
