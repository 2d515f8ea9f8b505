package judge

// WithoutCharts runs work as if every position had too many fleets for a chart.
func WithoutCharts(work func()) {
	defer func(limit int) { chartLimit = limit }(chartLimit)
	chartLimit = 0
	work()
}
