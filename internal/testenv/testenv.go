// Package testenv finds what tests need from outside the repository.
package testenv

import (
	"flag"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"pgregory.net/rapid"
)

// Shared returns the path of a file in the shared folder beside the checkout.
// Without it the test is skipped, or fails where CI=true.
func Shared(t testing.TB, name string) string {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	path := filepath.Join(filepath.Dir(here), "..", "..", "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatalf("needs ../shared/%s: %v", name, err)
		}
		t.Skipf("needs ../shared/%s", name)
	}
	return path
}

// ReadShared returns the contents of a file in the shared folder.
func ReadShared(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(Shared(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Property checks a property on inputs from a fixed seed, unless -rapid.seed gives another.
func Property(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1901"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}
