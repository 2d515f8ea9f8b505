package hosting

import (
	"context"
	"math"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/demiurge-judge/demiurge/internal/hosting/referee"
)

type metrics struct {
	phases      *prometheus.CounterVec
	notices     *prometheus.CounterVec
	lateness    prometheus.Histogram
	mails       *prometheus.CounterVec
	mailboxDown prometheus.Gauge
	all         []prometheus.Collector
}

func newMetrics(h *Host) metrics {
	m := metrics{
		phases:  prometheus.NewCounterVec(prometheus.CounterOpts{Name: "demiurge_phases_total", Help: "Phases processed, by what closed them."}, []string{"cause"}),
		notices: prometheus.NewCounterVec(prometheus.CounterOpts{Name: "demiurge_notices_total", Help: "Attempts to deliver a notice."}, []string{"channel", "result"}),
		lateness: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: "demiurge_deadline_lateness_seconds", Help: "How long after it was due a phase was processed.", Buckets: []float64{1, 2, 5, 15, 30, 60, 300},
		}),
		mails:       prometheus.NewCounterVec(prometheus.CounterOpts{Name: "demiurge_mails_total", Help: "Mails that have come in, by what became of them."}, []string{"fate"}),
		mailboxDown: prometheus.NewGauge(prometheus.GaugeOpts{Name: "demiurge_mailbox_down", Help: "1 while the mailbox cannot be read, and otherwise 0."}),
	}
	gauge := func(name, help string, value func() float64) prometheus.Collector {
		return prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, value)
	}
	m.all = []prometheus.Collector{
		m.phases, m.notices, m.lateness, m.mails, m.mailboxDown,
		databaseGauges{h}, laneGauges{h.Pool},
		gauge("demiurge_event_streams", "Open event streams.", func() float64 { return float64(h.hub.count()) }),
		gauge("demiurge_event_streams_limit", "The most event streams that may be open.", func() float64 { return float64(h.hub.limit) }),
	}
	return m
}

// laneGauges shows how busy the child processes are.
type laneGauges struct{ pool *referee.Pool }

var tasksGauge = prometheus.NewDesc("demiurge_tasks", "Tasks for the child processes.", []string{"lane", "state"}, nil)

func (laneGauges) Describe(out chan<- *prometheus.Desc) { out <- tasksGauge }

func (l laneGauges) Collect(out chan<- prometheus.Metric) {
	for _, load := range l.pool.Loads() {
		out <- prometheus.MustNewConstMetric(tasksGauge, prometheus.GaugeValue, float64(load.Running), load.Lane, "running")
		out <- prometheus.MustNewConstMetric(tasksGauge, prometheus.GaugeValue, float64(load.Waiting), load.Lane, "waiting")
	}
}

// databaseGauges asks the database at each scrape.
type databaseGauges struct{ host *Host }

var (
	upGauge      = prometheus.NewDesc("demiurge_database_up", "1 if the database can be read and written, and otherwise 0.", nil, nil)
	gamesGauge   = prometheus.NewDesc("demiurge_games", "Stored games.", nil, nil)
	overdueGauge = prometheus.NewDesc("demiurge_games_overdue", "Games that have had something due for over a minute; +Inf while the database is down or full.", nil, nil)
)

func (databaseGauges) Describe(out chan<- *prometheus.Desc) {
	out <- upGauge
	out <- gamesGauge
	out <- overdueGauge
}

func (d databaseGauges) Collect(out chan<- prometheus.Metric) {
	// Operators alert on overdue games above 0, which NaN never is.
	up, games, overdue := 0.0, math.NaN(), math.Inf(1)
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	stored, late, err := d.host.Store.Count(ctx, d.host.Now().Add(-time.Minute))
	if err == nil {
		games = float64(stored)
	}
	if err == nil && d.host.Store.Check(ctx) == nil {
		up = 1
		overdue = float64(late)
	}
	out <- prometheus.MustNewConstMetric(upGauge, prometheus.GaugeValue, up)
	out <- prometheus.MustNewConstMetric(gamesGauge, prometheus.GaugeValue, games)
	out <- prometheus.MustNewConstMetric(overdueGauge, prometheus.GaugeValue, overdue)
}
