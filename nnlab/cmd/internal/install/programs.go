package install

import (
	"os"
	"os/exec"
	"slices"
	"strings"
)

// usualFolders are where installers put programs. They are often not on the PATH: a shell knows
// micromamba and conda only as functions, and what starts from the desktop has read no profile.
var usualFolders = strings.Fields(`
	$HOME/.local/bin $HOME/bin $HOME/.pixi/bin $HOME/micromamba/bin
	$HOME/miniforge3/bin $HOME/mambaforge/bin $HOME/miniconda3/bin $HOME/anaconda3/bin $HOME/opt/miniconda3/bin $HOME/opt/anaconda3/bin
	/usr/local/go/bin /opt/homebrew/bin /usr/local/bin /home/linuxbrew/.linuxbrew/bin
	/opt/miniforge3/bin /opt/miniconda3/bin /opt/anaconda3/bin /opt/conda/bin`)

// locate returns the paths of all the programs that have one of these names, in the order of the
// names. Each is looked for on the PATH, and then in the usual folders. A name may also be a path.
func locate(names ...string) (paths []string) {
	for _, name := range names {
		places := []string{name}
		if !strings.Contains(name, "/") {
			for _, folder := range usualFolders {
				places = append(places, os.ExpandEnv(folder)+"/"+name)
			}
		}
		for _, place := range places {
			if path, err := exec.LookPath(place); err == nil && !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// condas returns the programs that can install from conda-forge, the quickest first.
func condas() []string {
	return locate(os.Getenv(CondaEnv), os.Getenv("MAMBA_EXE"), "micromamba", "mamba", os.Getenv("CONDA_EXE"), "conda")
}

// firstConda is what a kernel is told, since it may start without the variables that lead there.
func firstConda() string {
	if all := condas(); len(all) > 0 {
		return all[0]
	}
	return ""
}

func condaCreate(conda, env string, specs ...string) []string {
	return append([]string{conda, "create", "--yes", "--prefix", env, "--override-channels", "--channel", "conda-forge"}, specs...)
}

// getMicromamba ends a message with the command of docs/install.md. It is one line, as a cell's errors are.
const getMicromamba = "Run this in a terminal, and press Enter at each question:  bash <(curl -L https://micro.mamba.pm/install.sh)"

// removeAndStart ends a message about something broken in the cache.
func removeAndStart(path string) string {
	quoted := "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	return "Run this in a terminal, and the next start of the lab will provide it again:  rm -r " + quoted
}
