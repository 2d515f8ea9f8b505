package server_test

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	st "github.com/demiurge-judge/demiurge/internal/servertest"
)

var openings = map[string]string{
	"AUSTRIA": "A Vie-Gal, A Bud-Ser, F Tri-Alb", "ENGLAND": "F Lon-Nth, F Edi-Nwg, A Lvp-Yor", "FRANCE": "A Par-Bur, A Mar S A Par-Bur, F Bre-MAO",
	"GERMANY": "A Ber-Kie, A Mun-Bur, F Kie-Den", "ITALY": "A Rom-Apu, A Ven H, F Nap-Ion", "RUSSIA": "A Mos-Ukr, A War-Gal, F Sev-Bla, F Stp-Bot", "TURKEY": "A Con-Bul, A Smy-Con, F Ank-Bla",
}

// submitSteadily sends 500 submissions a second for 14 seconds, spread over all the games.
// Each is timed from when it should have gone, so a stall counts against all that it delays.
func submitSteadily(b *testing.B, games []*st.Game, name string) (p99 time.Duration) {
	const count, gap = 7000, 2 * time.Millisecond
	took, start := make([]time.Duration, count), time.Now()
	var all sync.WaitGroup
	for i := range count {
		due := start.Add(time.Duration(i) * gap)
		time.Sleep(time.Until(due))
		all.Go(func() {
			g, seat := games[i*7919%len(games)], powers[i/1000]
			status, answer := g.Try(g.Tokens[seat], g.Route("POST /submissions"), object{"text": openings[seat]})
			if took[i] = time.Since(due); status != 200 || !strings.Contains(answer, `"errors":[]`) {
				b.Errorf("%d %s", status, answer)
			}
		})
	}
	all.Wait()
	slices.Sort(took)
	b.ReportMetric(took[count/2].Seconds()*1000, "p50-ms-"+name)
	b.ReportMetric(took[count*99/100].Seconds()*1000, "p99-ms-"+name)
	return took[count*99/100]
}

// BenchmarkLoad drives a server with default flags, in a process of its own. Run it once, with -benchtime 1x.
func BenchmarkLoad(b *testing.B) {
	p := spawn(b, st.SQLite(b), &st.Log{})
	var games []*st.Game
	grow := func(to int) {
		for len(games) < to {
			games = append(games, p.Create(object{"deadline": "24h"}))
		}
	}
	most := 0.0
	weigh := func() {
		bytes, err := strconv.ParseFloat(regexp.MustCompile(`\nprocess_resident_memory_bytes (\S+)`).FindStringSubmatch(p.Call(st.Operator, "GET /metrics", nil))[1], 64)
		st.Must(b, err)
		most = max(most, bytes)
	}
	grow(1000)
	var streams []<-chan string
	for _, g := range games {
		streams = append(streams, g.Follow("FRANCE"))
	}
	few := submitSteadily(b, games, "1000-games")
	grow(10_000)
	many := submitSteadily(b, games, "10000-games")
	b.ReportMetric(float64(many)/float64(few), "p99-ratio")
	weigh()

	deadline := time.Now().UTC().Add(80 * time.Second).Truncate(time.Minute)
	for _, g := range games[:1000] {
		g.As("GM", "PATCH /settings", object{"deadline": "10s", "at": deadline.Format("15:04")})
	}
	for i, events := range streams {
		for e := ""; !strings.HasPrefix(e, "phase"); {
			if e = <-events; e == "" {
				b.Fatal("a stream ended")
			}
		}
		if i%50 == 0 {
			weigh()
		}
	}
	b.ReportMetric(time.Since(deadline).Seconds(), "s-for-1000-deadlines")
	b.ReportMetric(most/1e6, "MB-resident")
	b.ReportMetric(0, "ns/op")
}
