//go:build realtools

package redact

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/pelletier/go-toml/v2"
)

const (
	samplesPerRule = 10
	// A sample leaks if this many of its random characters are left in a row.
	leakLength = 8
)

// A sample is text that matches a rule. random is the same text with a NUL for each fixed character.
type sample struct{ rule, text, random string }

// TestRealGitleaks generates secrets from gitleaks' own rules. A kind identifies
// itself if gitleaks reports its secret with no name beside it.
func TestRealGitleaks(t *testing.T) {
	if os.Getenv("SELFCHECK_TOOLS") == "" {
		t.Fatal("SELFCHECK_TOOLS is not set; run make test-real")
	}
	tools, dir := filepath.Join(os.Getenv("SELFCHECK_TOOLS"), "gitleaks"), t.TempDir()
	samples := generateSamples(t, filepath.Join(tools, "gitleaks.toml"))
	for name, s := range samples {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("saw "+s.text+" today\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	report, err := exec.CommandContext(t.Context(), filepath.Join(tools, "gitleaks"), "dir", dir, "--config", filepath.Join(tools, "gitleaks.toml"),
		"--no-banner", "--exit-code=0", "--report-format=json", "--report-path=-").Output()
	if err != nil {
		t.Fatal(err)
	}
	var findings []struct{ RuleID, File string }
	if err := json.Unmarshal(report, &findings); err != nil {
		t.Fatal(err)
	}
	kinds, missedKinds, confirmed, missed := map[string]bool{}, map[string]bool{}, 0, 0
	for _, finding := range findings {
		s := samples[filepath.Base(finding.File)]
		if s.rule != finding.RuleID {
			continue
		}
		delete(samples, filepath.Base(finding.File))
		kinds[s.rule] = true
		confirmed++
		if got := copied(t, New(Options{ShowPaths: true}), "saw "+s.text+" today\n"); s.leaksIn(got) {
			if missed++; !missedKinds[s.rule] {
				t.Logf("missed %s: %.120q", s.rule, got)
			}
			missedKinds[s.rule] = true
		}
	}
	t.Logf("hid every sample of %d of %d kinds, and %d of %d samples", len(kinds)-len(missedKinds), len(kinds), confirmed-missed, confirmed)
	if len(kinds) < 100 || len(missedKinds)*100 > len(kinds)*5 {
		t.Error("want 95% of at least 100 kinds")
	}
}

func (s sample) leaksIn(output string) bool {
	for i := 0; i+leakLength <= len(s.random); i++ {
		if part := s.random[i : i+leakLength]; !strings.Contains(part, "\x00") && strings.Contains(output, part) {
			return true
		}
	}
	return false
}

func generateSamples(t *testing.T, rulesFile string) map[string]sample {
	data, err := os.ReadFile(rulesFile)
	if err != nil {
		t.Fatal(err)
	}
	var config struct {
		Rules []struct {
			ID, Regex   string
			SecretGroup int
		}
	}
	if err := toml.Unmarshal(data, &config); err != nil {
		t.Fatal(err)
	}
	samples, random := map[string]sample{}, rand.New(rand.NewPCG(1, 2))
	for _, rule := range config.Rules {
		tree, err := syntax.Parse(rule.Regex, syntax.Perl)
		if err != nil {
			t.Fatal(err)
		}
		expr := regexp.MustCompile(rule.Regex)
		for i := range samplesPerRule {
			var s sample
			s.generate(tree, random)
			match := expr.FindStringSubmatchIndex(s.text)
			if match == nil {
				continue
			}
			// As in gitleaks, the secret is the first group unless the rule names another. A short one is only a part of it.
			if group := 2 * max(1, rule.SecretGroup); len(match) > group && match[group+1]-match[group] > leakLength {
				match = match[group:]
			}
			samples[fmt.Sprintf("%s-%d.txt", rule.ID, i)] = sample{rule.ID, s.text[match[0]:match[1]], s.random[match[0]:match[1]]}
		}
	}
	return samples
}

func (s *sample) generate(tree *syntax.Regexp, random *rand.Rand) {
	least, most := 1, 1
	switch tree.Op {
	case syntax.OpLiteral:
		s.text += string(tree.Rune)
		s.random += strings.Repeat("\x00", len(string(tree.Rune)))
	case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		c := string(pickCharacter(tree, random))
		s.text, s.random = s.text+c, s.random+c
	case syntax.OpAlternate:
		s.generate(tree.Sub[random.IntN(len(tree.Sub))], random)
		return
	case syntax.OpQuest:
		least = 0
	case syntax.OpStar, syntax.OpPlus:
		least, most = 8, 24
	case syntax.OpRepeat:
		if least, most = tree.Min, tree.Max; most < 0 {
			most = least + 24
		}
	}
	for range least + random.IntN(most-least+1) {
		for _, part := range tree.Sub {
			s.generate(part, random)
		}
	}
}

// pickCharacter takes printable ASCII where it can. For a wildcard it takes a letter or a digit.
func pickCharacter(class *syntax.Regexp, random *rand.Rand) rune {
	var allowed []rune
	for c := ' '; c <= '~'; c++ {
		if class.Op != syntax.OpCharClass && (unicode.IsLetter(c) || unicode.IsDigit(c)) {
			allowed = append(allowed, c)
		}
		for span := range slices.Chunk(class.Rune, 2) {
			if span[0] <= c && c <= span[1] {
				allowed = append(allowed, c)
			}
		}
	}
	if len(allowed) == 0 {
		return class.Rune[0]
	}
	return allowed[random.IntN(len(allowed))]
}
