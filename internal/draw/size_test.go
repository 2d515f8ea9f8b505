package draw_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/internal/draw"
	"github.com/demiurge-judge/demiurge/internal/game"
	"github.com/demiurge-judge/demiurge/internal/gametest"
	"github.com/demiurge-judge/demiurge/internal/variant"
)

func designed(t testing.TB, source string) *gametest.Table {
	t.Helper()
	setup := gametest.Setup("standard", "")
	setup.Map = source
	g, err := game.New(setup, variant.Catalog)
	if err != nil {
		t.Fatal(err)
	}
	return gametest.At(t, g)
}

// nested returns a map of enclaves within enclaves.
func nested(depth int) string {
	source := "RIM wall : E0\nE0 land : RIM"
	for i := range depth {
		source += fmt.Sprintf(" | E%d\nE%[1]d land : E%d", i+1, i)
	}
	return source
}

func TestAMapThatCannotBeLaidOutSaysWhy(t *testing.T) {
	for source, want := range map[string]string{
		nested(5):                         "<nil>",
		nested(6):                         "at most 5 deep",
		island + "X land : Y\nY land : X": "X is not joined",
		"RIM wall : A | B\nA land : RIM\nB land : RIM":                        "just one ring",
		strings.Replace(island, "RIM R L | CYP", "CYP | RIM R L", 1):          "the first ring of SEA must be its outline",
		strings.Replace(globe, "TOP LOW\n", "TOP TOP", 1):                     "two poles",
		strings.Replace(globe, "TOP LOW\n", "LOW I", 1):                       "the pole I cannot be in an enclave",
		strings.Replace(globe, "TOP LOW\n", "TOP X\nX sea : Y\nY sea : X", 1): "X is not joined",
	} {
		m, err := board.Parse(source)
		if err == nil {
			_, err = draw.Agrees(m)
		}
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q, for\n%s", err, want, source)
		}
	}
}

func BenchmarkLayOutAndDraw(b *testing.B) {
	for _, size := range [][2]int{{8, 10}, {25, 32}} {
		v := designed(b, gametest.GridMap(size[0], size[1])).See("")
		b.Run(fmt.Sprint("spaces=", size[0]*size[1]), func(b *testing.B) {
			for b.Loop() {
				draw.Forget()
				scene, err := draw.Map(v)
				if err != nil {
					b.Fatal(err)
				}
				scene.SVG("")
			}
		})
	}
}
