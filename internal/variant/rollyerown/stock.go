package rollyerown

import (
	"embed"
	"fmt"
	"strings"

	"github.com/demiurge-judge/demiurge/internal/text"
)

//go:embed stock/*.square
var stock embed.FS

// StockNames returns the names of the squares that come with the game.
func StockNames() (names []string) {
	files, _ := stock.ReadDir("stock")
	for _, f := range files {
		names = append(names, strings.TrimSuffix(f.Name(), ".square"))
	}
	return names
}

// Stock returns the text of a stock square.
func Stock(name string) (string, error) {
	source, err := stock.ReadFile("stock/" + text.Key(name) + ".square")
	if err != nil {
		return "", fmt.Errorf("there is no stock square %q: use %s", name, text.Or(StockNames()))
	}
	return string(source), nil
}
