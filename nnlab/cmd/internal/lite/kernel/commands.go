package kernel

import (
	"errors"
	"fmt"
	"os"
	"path"
	"regexp"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/cells"
)

const help = `In the browser, these commands work:
  %ls               lists what the cells have declared
  %rm NAME          forgets one of those
  %reset            forgets them all
  %cd FOLDER        changes the folder in which cells work
  %env NAME VALUE   sets a variable of the environment
  %args, %exec, %test and %%writefile
`

func notHere(what string) error {
	return fmt.Errorf("%s cannot work in the browser: it needs nnlab on a computer of your own", what)
}

func (m *machine) Do(commands []cells.Command) error {
	for _, command := range commands {
		var err error
		switch command.Name {
		case "%noautoget", "%autoget", "%reset": // nothing is downloaded here, and the session has forgotten already
		case "%help":
			m.Print(help)
		case "%env":
			name, value, _ := strings.Cut(strings.Replace(command.Arguments, "=", " ", 1), " ")
			m.environment[name] = strings.Trim(value, ` "`)
			m.Print(fmt.Sprintf("Set: %s=%q\n", name, m.environment[name]))
		case "%cd":
			err = m.changeFolder(strings.Trim(command.Arguments, `"`))
		case "!":
			err = notHere("a line that starts with ! is a command for the terminal, which")
		default:
			err = notHere(command.Name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *machine) inWorkFolder(name string) string {
	if path.IsAbs(name) {
		return name
	}
	return path.Join(m.workFolder, name)
}

func (m *machine) changeFolder(name string) error {
	folder := m.inWorkFolder(name)
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return fmt.Errorf("there is no folder %s", folder)
	}
	m.workFolder = folder
	m.Print(fmt.Sprintf("Changed directory to %q\n", folder))
	return nil
}

func (m *machine) RunForeign(cell string) error {
	first, text, _ := strings.Cut(strings.TrimPrefix(cell, "//gonb:"), "\n")
	command, name, _ := strings.Cut(first, " ")
	if command != "%%writefile" {
		return notHere(command)
	}
	name, appends := strings.CutPrefix(strings.TrimSpace(name), "-a ")
	file := m.inWorkFolder(strings.Trim(name, ` "`))
	var before []byte
	if appends {
		before, _ = os.ReadFile(file) // there may be none yet
	}
	if name == "" {
		return errors.New("%%writefile needs the name of a file")
	}
	return os.WriteFile(file, fmt.Appendln(before, text), 0o666)
}

// argumentsIn returns those that the commands give a program.
func argumentsIn(commands []cells.Command) (args []string, err error) {
	for _, command := range commands {
		if command.Name != "%args" && command.Name != "%test" {
			return nil, notHere(command.Name)
		}
		args = nil
		for _, argument := range quotedOrWord.FindAllString(command.Arguments, -1) {
			args = append(args, strings.ReplaceAll(argument, `"`, ""))
		}
	}
	return args, nil
}

var quotedOrWord = regexp.MustCompile(`("[^"]*"|[^\s"])+`)
