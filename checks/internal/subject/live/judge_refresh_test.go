package live

import (
	"slices"
	"testing"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/reader/refresh"
)

func TestJudgingARefresh(t *testing.T) {
	run := runningAs("/bin/python3", func(run *Running) { run.Process.Memory = &pymem.Snapshot{} })
	object := func(o pymem.Object) []Object { return []Object{{Name: "acme:pool", Object: o}} }
	at := func(address uint64) []Object {
		return object(pymem.Object{Found: true, Type: "Pool", Address: address})
	}
	digest := func(digest, file string) []refresh.Fingerprint {
		return []refresh.Fingerprint{{File: file, Pointer: "/key", Digest: digest}}
	}
	empty := &refresh.Baseline{PID: 7, Started: run.Process.Start}
	withObject, withPrint, ofAnother := *empty, *empty, &refresh.Baseline{PID: 6}
	withObject.Objects = []refresh.Record{{Name: "acme:pool", Value: "0x10"}}
	withPrint.Fingerprints = []refresh.Record{{Name: "/key", Value: "aaaa", File: "log"}}

	for title, c := range map[string]struct {
		findings finding.List
		want     catalogue.Code
	}{
		"a stored object":      {JudgeObjects(run, nil, at(16)), ""},
		"its module is absent": {JudgeObjects(run, nil, object(pymem.Object{Missing: "acme"})), catalogue.ObjectMissing},
		"not stored":           {JudgeObjects(run, nil, object(pymem.Object{Missing: "pool"})), catalogue.ObjectMissing},
		"a property":           {JudgeObjects(run, nil, object(pymem.Object{Found: true, Type: "property"})), catalogue.ObjectMissing},
		"a value":              {JudgeFingerprints(digest("aaaa", "log")), ""},
		"an empty value":       {JudgeFingerprints(digest("", "log")), catalogue.FingerprintMissing},
		"no value":             {JudgeFingerprints([]refresh.Fingerprint{{Absent: true}}), catalogue.FingerprintMissing},
		"relaunched":           {JudgeRefresh(ofAnother, run, false, nil, nil), ""},
		"the old one lives":    {JudgeRefresh(ofAnother, run, true, nil, nil), catalogue.OldProcessAlive},
		"nothing recorded":     {JudgeRefresh(empty, run, true, nil, nil), catalogue.NothingToCompare},
		"rebuilt":              {JudgeRefresh(&withObject, run, true, at(32), nil), ""},
		"not rebuilt":          {JudgeRefresh(&withObject, run, true, at(16), nil), catalogue.LikelySameObject},
		"object not recorded":  {JudgeRefresh(empty, run, true, at(16), nil), catalogue.NothingToCompare},
		"rotated":              {JudgeRefresh(&withPrint, run, true, nil, digest("bbbb", "log")), ""},
		"not rotated":          {JudgeRefresh(&withPrint, run, true, nil, digest("aaaa", "log")), catalogue.FingerprintUnchanged},
		"in another file":      {JudgeRefresh(&withPrint, run, true, nil, digest("bbbb", "other")), catalogue.NothingToCompare},
		"not asked again":      {JudgeRefresh(&withPrint, run, true, nil, nil), catalogue.NothingToCompare},
	} {
		wantCodes(t, title, c.findings, c.want)
	}
}

func TestABaselineAddsItsObjects(t *testing.T) {
	b := &refresh.Baseline{Objects: []refresh.Record{{Name: "a:b"}, {Name: "a:<user>"}, {Name: "no object"}, {Name: "c:d"}}}
	if got := objectsToRecord([]string{"a:b"}, b); !slices.Equal(got, []string{"a:b", "c:d"}) {
		t.Errorf("got %q", got)
	}
}
