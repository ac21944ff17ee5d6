package checks

import (
	"cmp"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/subject/service"
)

var serviceCheck = &Check{
	Name:    "service",
	Summary: "the service definition starts the intended code",
	Symptom: "a daemon starts old code, or none",
	Doc: `Finds NAME among systemd's units, launchd's jobs and supervisord's programs,
applies its drop-ins, includes and environment files, and follows its command to
the code that it would start. Variables and arguments are audited by name. The
manager is never asked, and the service is never started.`,
	Subject: "NAME",
	Flags:   declare(flagSet{serviceConfigFlag, serviceExpectFlag, loadFlag}),
	Examples: []string{
		"selfcheck service acme",
		"selfcheck service worker@2 --expect /srv/acme --load",
		"selfcheck service web --config deploy/supervisord.conf",
	},
	run: runService,
}

var (
	serviceConfigFlag = pathFlag{Name: "config", Arg: "FILE", Usage: "only this unit, property list or supervisord config"}
	serviceExpectFlag = pathFlag{Name: "expect", Arg: "DIR|FILE", Usage: "where its code should be", InProfile: true}
)

func runService(r *core.Readers, pack *core.Draft, s settings) error {
	expected, expectErr := s.existing(serviceExpectFlag)
	config, configErr := s.file(serviceConfigFlag)
	if err := cmp.Or(expectErr, configErr); err != nil {
		return err
	}
	return service.Check(r, pack, service.Question{Name: s.text(subject), Config: config, Expect: expected, Load: s.typed(loadFlag)})
}
