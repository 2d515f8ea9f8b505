package game

// The limits on input, in bytes. They are far above real use, and docs/limits.md lists them all.
const (
	// MostText bounds one submission.
	MostText = 256 << 10
	// MostMapText bounds a designer's map.
	MostMapText = 1 << 20
)
