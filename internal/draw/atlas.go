package draw

import (
	"errors"
	"slices"
	"sync"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/internal/geom"
)

// atlas is a map's artwork after its edits, with a place for everything in each space.
type atlas struct {
	*Artwork
	sites []*site // by province; nil for the outside
}

// standardAtlas serves every map of Europe that has not been cut or doubled.
var standardAtlas = sync.OnceValue(func() *atlas { return survey(standardArtwork(), board.Standard()) })

// atlasOf follows a map's doubling and its cuts from the artwork that it began with.
// A map with no artwork is laid out afresh.
func atlasOf(m *board.Map) (*atlas, error) {
	if m.Artwork != "standard" {
		return laidOut(m, nil)
	}
	if len(m.Cuts) == 0 && m.Spaces[0].Board == 0 {
		return standardAtlas(), nil
	}
	a, sofar := *standardArtwork(), board.Standard()
	a.Lines = slices.Clone(a.Lines)
	if m.Spaces[0].Board > 0 {
		a.double(len(sofar.Spaces))
		if err := sofar.Double(); err != nil {
			return nil, err
		}
	}
	for _, cut := range m.Cuts {
		before := sofar.Clone()
		if _, err := sofar.Split(cut.Space, cut.From, cut.To); err != nil {
			return nil, err
		}
		a.split(before, cut)
	}
	if len(a.Lines) != len(m.Borders) || len(sofar.Spaces) != len(m.Spaces) {
		return nil, errors.New("the map does not match its artwork")
	}
	if len(m.Cuts) > 0 {
		a.MakeRoom(m, 28, func(p board.Province) float64 {
			if m.Spaces[p].Terrain.Passable() {
				return FullRoom * 0.74
			}
			return FullRoom * 0.5
		})
	}
	return survey(&a, m), nil
}

func survey(a *Artwork, m *board.Map) *atlas {
	at := &atlas{a, make([]*site, len(m.Spaces))}
	for i := range m.Spaces {
		if p := board.Province(i); !m.Spaces[p].Outside {
			at.sites[p] = newSite(a.Shape(m, p), a.Field(m, p), m.Spaces[p].ID)
		}
	}
	return at
}

// Field returns where there is room in a space, clear of any islands and canals.
func (a *Artwork) Field(m *board.Map, p board.Province) *geom.Field {
	shape := a.Shape(m, p)
	return geom.NewField(shape, a.islandsIn(shape))
}

// islandsIn returns the outlines of the islands and canals that reach into a shape.
func (a *Artwork) islandsIn(shape geom.Shape) (islands geom.Shape) {
	low, high := shape[0].Bounds()
	all := slices.Clip(a.Islands)
	for _, c := range a.Canals {
		all = append(all, slices.Concat(c.Line.Shift(-3-3i), c.Line.Reversed().Shift(3+3i)))
	}
	for _, island := range all {
		if slices.ContainsFunc(island, func(p geom.Point) bool {
			return real(p) > real(low) && real(p) < real(high) && imag(p) > imag(low) && imag(p) < imag(high) && shape.Contains(p)
		}) {
			islands = append(islands, island)
		}
	}
	return islands
}
