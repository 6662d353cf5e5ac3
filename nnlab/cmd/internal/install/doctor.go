package install

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// State is how a part of the set-up stands.
type State string

// The states. Only a Missing part needs the user to act.
const (
	Found   State = "ok"
	Pending State = "not yet"
	Missing State = "MISSING"
)

// Finding is one line of a diagnosis. Its detail says where the part is, or how to get it.
type Finding struct {
	Part   string
	State  State
	Detail string
}

// Diagnose looks at each thing that the lab needs. It installs nothing.
func (s *Setup) Diagnose(ctx context.Context) []Finding {
	return []Finding{
		s.diagnoseGo(ctx), s.diagnoseCache(),
		s.diagnoseTool(ctx, gonb, "-V"), s.diagnoseTool(ctx, goimports, filepath.Dir(s.path(goimports))), s.diagnoseTool(ctx, gopls, "version"),
		s.diagnoseJupyter(ctx), diagnoseECharts(),
		s.diagnoseTypesetter(ctx, Pandoc), s.diagnoseTypesetter(ctx, Typst),
	}
}

func (s *Setup) diagnoseGo(ctx context.Context) Finding {
	path, settings, err := s.findGo(ctx)
	version, _, _ := strings.Cut(settings, "\n")
	if err != nil {
		return Finding{"Go", Missing, err.Error()}
	}
	return Finding{"Go", Found, version + " at " + path}
}

func (s *Setup) diagnoseCache() Finding {
	nearest := s.Cache
	for !exists(nearest) {
		nearest = filepath.Dir(nearest)
	}
	trial, err := os.MkdirTemp(nearest, "nnlab")
	if err != nil {
		return Finding{"cache", Missing, fmt.Sprintf("%s cannot be written: set %s to a folder that nnlab may fill", s.Cache, CacheEnv)}
	}
	os.Remove(trial)
	return Finding{"cache", Found, s.Cache}
}

func (s *Setup) diagnoseTool(ctx context.Context, t tool, args ...string) Finding {
	path := s.path(t)
	if !exists(path) {
		return Finding{t.name, Pending, `"nnlab lab" will build it, which needs the network once`}
	}
	if _, err := output(command(ctx, append([]string{path}, args...)...)); err != nil {
		return Finding{t.name, Missing, "it does not run. " + removeAndStart(path)}
	}
	return Finding{t.name, Found, path}
}

func (s *Setup) diagnoseJupyter(ctx context.Context) Finding {
	const part = "JupyterLab"
	argv, chosen := s.chosenJupyter()
	var version string
	var err error
	if chosen {
		version, err = jupyterVersion(ctx, argv)
	}
	if !chosen || err != nil {
		argv, version, err = s.existingJupyter(ctx)
	}
	if err == nil {
		return Finding{part, Found, version + " at " + argv[0]}
	}
	if available := installers(s.inJupyter("env")); len(available) > 0 {
		return Finding{part, Pending, fmt.Sprintf(`"nnlab lab" will install it with %s, which needs the network once`, available[0].program())}
	}
	return Finding{part, Missing, errNoInstaller.Error()}
}
