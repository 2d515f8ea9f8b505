package game

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"regexp"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/internal/text"
)

// FormatVersion is the version of the game files that this program writes.
const FormatVersion = 1

// header is a game file's first line. The counts show up a file that was cut short.
type header struct {
	Version int `json:"demiurge"`
	Maps    int `json:"maps"`
	Phases  int `json:"phases"`
}

// stored is one line of a game file. It is decoded only when needed, and written back
// as it came, so a long game costs little more to process than a new one.
type stored[T any] struct {
	name  string
	line  int
	data  []byte
	value *T
}

func keep[T any](name string, value *T) *stored[T] { return &stored[T]{name: name, value: value} }

func (s *stored[T]) load(check func(*T) error) (*T, error) {
	if s.value != nil {
		return s.value, nil
	}
	value := new(T)
	err := json.Unmarshal(s.data, value)
	if err == nil && check != nil {
		err = check(value)
	}
	if err != nil {
		return nil, fmt.Errorf("line %d of the game file is damaged: %w", s.line, err)
	}
	s.value = value
	return value, nil
}

// graphs holds the maps read lately, by their line. Most of a server's games share a
// few, and a stored map is never changed in place.
var graphs, _ = lru.New[string, *board.Graph](64)

func (g *Game) loadMap(s *stored[board.Map]) (*board.Map, error) {
	if s.value != nil {
		return s.value, nil
	}
	graph, known := graphs.Get(string(s.data))
	if !known {
		m, err := s.load(func(m *board.Map) error {
			if len(m.Spaces) > board.MaxSpaces {
				return fmt.Errorf("its map has over %d spaces", board.MaxSpaces)
			}
			return m.Validate()
		})
		if err != nil {
			return nil, err
		}
		graph = m.Graph()
		graphs.Add(string(s.data), graph)
	}
	s.value, g.graphs[graph.Map()] = graph.Map(), graph
	return s.value, nil
}

func checksum(name string, data []byte) string {
	return fmt.Sprintf("%08x", crc32.Update(crc32.ChecksumIEEE([]byte(name)), crc32.IEEETable, data))
}

func writeLines[T any](out *bytes.Buffer, lines ...*stored[T]) error {
	for _, s := range lines {
		data := s.data
		if data == nil {
			var err error
			if data, err = json.Marshal(s.value); err != nil {
				return err
			}
		}
		fmt.Fprintf(out, `{"sum":%q,"name":%q,"data":`, checksum(s.name, data), s.name)
		out.Write(data)
		out.WriteString("}\n")
	}
	return nil
}

// Encode returns the game's file.
func (g *Game) Encode() ([]byte, error) {
	size := 1 << 16
	for _, m := range g.maps {
		size += len(m.data) + 64
	}
	for _, r := range g.records {
		size += len(r.data) + 64
	}
	out := bytes.NewBuffer(make([]byte, 0, size+size/8))
	err := errors.Join(
		json.NewEncoder(out).Encode(header{FormatVersion, len(g.maps), len(g.records)}),
		writeLines(out, keep("setup", &g.setup)), writeLines(out, g.maps...), writeLines(out, g.records...))
	return out.Bytes(), err
}

var lineStart = regexp.MustCompile(`^\{"sum":"([0-9a-f]{8})","name":"(\w+)","data":`)

func readLines[T any](lines [][]byte, first, count int) ([]*stored[T], error) {
	all := make([]*stored[T], count)
	for i := range all {
		line := bytes.TrimSpace(lines[first+i])
		m := lineStart.FindSubmatch(line[:min(len(line), 64)])
		if m != nil {
			data, closed := bytes.CutSuffix(line[len(m[0]):], []byte("}"))
			if name := string(m[2]); closed && checksum(name, data) == string(m[1]) {
				all[i] = &stored[T]{name: name, line: first + i + 1, data: data}
				continue
			}
		}
		return nil, fmt.Errorf("line %d of the game file is damaged, or was changed by hand", first+i+1)
	}
	return all, nil
}

var fileStart = regexp.MustCompile(`^\s*\{\s*"demiurge"`)

// IsFile reports whether some text is meant as a game file.
func IsFile(source string) bool { return fileStart.MatchString(source) }

// Decode opens a game's file. Nothing is adjudicated again.
func Decode(file []byte, catalog Catalog) (*Game, error) {
	if !bytes.HasPrefix(file, []byte(`{"`)) { // an editor or a shell has saved it again
		file = []byte(text.Decode(file))
	}
	lines := bytes.Split(bytes.TrimSpace(file), []byte("\n"))
	var h header
	switch err := json.Unmarshal(lines[0], &h); {
	case err != nil || h.Version < 1:
		return nil, errors.New("this is not a Demiurge game file, or its first line is damaged")
	case h.Version > FormatVersion:
		return nil, fmt.Errorf("the game file has format %d, from a newer Demiurge; this one reads up to format %d", h.Version, FormatVersion)
	case h.Maps < 1 || h.Phases < 1 || h.Maps > len(lines) || len(lines) != 2+h.Maps+h.Phases:
		return nil, fmt.Errorf("the game file is damaged: it has %d lines, not %d", len(lines), 2+h.Maps+h.Phases)
	}
	first, err := readLines[Setup](lines, 1, 1)
	if err != nil {
		return nil, err
	}
	setup, err := first[0].load(nil)
	if err != nil {
		return nil, err
	}
	g, err := prepare(*setup, catalog)
	if err != nil {
		return nil, err
	}
	if g.maps, err = readLines[board.Map](lines, 2, h.Maps); err != nil {
		return nil, err
	}
	if g.records, err = readLines[record](lines, 2+h.Maps, h.Phases); err != nil {
		return nil, err
	}
	if _, err = g.record(h.Phases - 1); err != nil {
		return nil, err
	}
	return g, nil
}
