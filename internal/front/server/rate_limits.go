package server

import (
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"

	"github.com/demiurge-judge/demiurge/internal/hosting"
)

// limits holds a bucket for each link and address seen lately. The operator has none.
type limits struct {
	rate    rate.Limit
	mu      sync.Mutex
	buckets *simplelru.LRU[string, *rate.Limiter]
}

func newLimits(perSecond float64) *limits {
	buckets, _ := simplelru.NewLRU[string, *rate.Limiter](50_000, nil)
	return &limits{rate: rate.Limit(perSecond), buckets: buckets}
}

func (l *limits) bucket(key string, refill rate.Limit, size int) *rate.Limiter {
	l.mu.Lock()
	defer l.mu.Unlock()
	b, known := l.buckets.Get(key)
	if !known {
		b = rate.NewLimiter(refill, size)
		l.buckets.Add(key, b)
	}
	return b
}

// take returns how long to wait, or zero once it has taken from the bucket.
func take(b *rate.Limiter, cost int) time.Duration {
	r := b.ReserveN(time.Now(), min(cost, b.Burst()))
	wait := r.Delay()
	if wait > 0 {
		r.Cancel()
	}
	return wait
}

// requests returns a bucket that holds twenty seconds' worth.
func (l *limits) requests(key string) *rate.Limiter { return l.bucket(key, l.rate, int(20*l.rate)+1) }

// costs holds the routes that count as several requests, by how their paths end.
var costs = map[string]int{
	"map.png": 50, "map.svg": 5, "verify": 100, "convert": 100, "check": 20, "export": 10, "file": 10, "bot": 10, "preview": 10, "setups": 10,
	"thumbnail.png": 5, "data": 500, "arrive": 20, "accounts": 10,
}

// admit returns how long a caller must wait, or zero.
func (l *limits) admit(c caller, path string) time.Duration {
	if l.rate == 0 || c.operator || path == discordPath { // Discord's users are counted one by one
		return 0
	}
	cost := max(1, costs[path[strings.LastIndexByte(path, '/')+1:]])
	if c.token == "" || !strings.HasPrefix(path, "/api/games/") {
		return take(l.requests("address "+c.address), cost)
	}
	// Made-up tokens would each get a fresh bucket, so an address answers for its bad ones.
	if l.requests("failures "+c.address).Tokens() < 1 {
		return time.Second
	}
	return take(l.requests(hosting.Hash(c.token)), cost)
}

func (l *limits) answered(c caller, status int) {
	if l.rate > 0 && c.token != "" && (status == http.StatusUnauthorized || status == http.StatusNotFound) {
		l.requests("failures " + c.address).Allow()
	}
}

// hourly limits something that takes up storage, or reaches strangers. The caller wants so many of them.
func (l *limits) hourly(c caller, what string, wanted, most int) time.Duration {
	if c.operator {
		return 0
	}
	return take(l.hourlyBucket(c, what, most), wanted)
}

func (l *limits) hourlyBucket(c caller, what string, most int) *rate.Limiter {
	return l.bucket(what+" "+c.address, rate.Every(time.Hour/time.Duration(most)), most)
}

// hourlyOnTrust counts something before it is known to deserve that, so that many at once cannot slip by.
func (l *limits) hourlyOnTrust(c caller, what string, most int) (forgive func(), wait time.Duration) {
	bucket := l.hourlyBucket(c, what, most)
	// A reservation cannot be cancelled once its time has come, so this takes less than nothing.
	return func() { bucket.AllowN(time.Now(), -1) }, take(bucket, 1)
}
