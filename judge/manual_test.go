package judge_test

import (
	"os"
	"strings"
	"testing"
)

func TestTheManualShowsTheExampleThatRuns(t *testing.T) {
	read := func(path string) string { return strings.ReplaceAll(string(must(os.ReadFile(path))), "\r", "") }
	_, example, _ := strings.Cut(read("example_test.go"), "\n\n")
	if !strings.Contains(read("../docs/bots.md"), "```go\n"+example+"```") {
		t.Error("docs/bots.md differs from example_test.go")
	}
}
