// Nnlab opens the course in JupyterLab and runs its notebooks. In a checkout,
// start it with "go tool nnlab".
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/nnlab-go/course"
	"github.com/nnlab-go/course/nnlab/cmd/internal/install"
	"github.com/nnlab-go/course/nnlab/cmd/internal/report/handin"
	"github.com/nnlab-go/course/nnlab/internal/backend"
	"github.com/nnlab-go/course/nnlab/internal/jobs"
)

// commands has a line for each subcommand, which has a file of its own. Its Run
// method may ask for a context.Context, which ends on Ctrl-C, and a *install.Setup.
type commands struct {
	Version versionFlag `help:"Say which nnlab this is."`

	Lab    labCommand    `cmd:"" help:"Open the course in JupyterLab."`
	Init   initCommand   `cmd:"" help:"Fill a folder with the notebooks."`
	Doctor doctorCommand `cmd:"" help:"Say what was found, what is missing and how to mend it."`
	Run    runCommand    `cmd:"" help:"Run notebooks without a browser, and count the checks that pass."`
	Export exportCommand `cmd:"" help:"Make a report (HTML, PDF, DOCX) of a notebook, or a site of a folder."`
	Data   dataCommand   `cmd:"" help:"Say what a table or picture of your own is read as."`

	Install   installCommand   `cmd:"" help:"Add the kernel to a Jupyter or VS Code of your own."`
	Uninstall uninstallCommand `cmd:"" help:"Remove what nnlab has installed. Your work stays."`

	Publish publishCommand `cmd:"" group:"For teachers" help:"Make a site on which the course runs in the browser, with nothing installed."`
	Edition editionCommand `cmd:"" group:"For teachers" help:"Copy the course without its answers."`
	Handout handoutCommand `cmd:"" group:"For teachers" help:"Make student copies of your own notebooks."`
	Mark    markCommand    `cmd:"" group:"For teachers" help:"Mark a class's hand-ins, and write the gradebook."`
	Review  reviewCommand  `cmd:"" group:"For teachers" help:"Mark the written answers, in the browser."`
	Hub     hubCommand     `cmd:"" group:"For teachers" help:"Set up JupyterHub for a class."`

	Gopls  goplsCommand  `cmd:"" hidden:"" help:"Stand in for gopls until it is built. GoNB calls this."`
	Kernel kernelCommand `cmd:"" hidden:"" help:"Be the kernel. Jupyter calls this."`
}

type versionFlag bool

// BeforeReset is called by kong before it asks for a subcommand.
func (versionFlag) BeforeReset(app *kong.Kong, s *install.Setup) error {
	_, err := fmt.Println(s.Version())
	if err == nil {
		app.Exit(0)
	}
	return err
}

func main() {
	// A cell is waiting for this, so it comes before all else.
	if len(os.Args) == 2 && os.Args[1] == backend.Command {
		jobs.HandIn.Link(handin.By(handInExporter))
		exitOn(backend.Serve(os.Stdin, os.Stdout))
		return
	}
	exitOn(run())
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	if len(os.Args) == 1 {
		os.Args = append(os.Args, "--help")
	}
	command := kong.Parse(&commands{},
		kong.Name("nnlab"),
		kong.Description("A course in neural models, in Jupyter notebooks. Start with: nnlab lab"),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.BindSingletonProvider(func() (*install.Setup, error) { return install.New(course.Source, os.Stderr) }),
	)
	if slices.Contains([]string{"lab", "init", "run", "export"}, command.Selected().Name) {
		if _, err := command.Call(upgradeInstalled); err != nil {
			return err
		}
	}
	err := command.Run()
	if err != nil && ctx.Err() != nil {
		return errors.New("interrupted")
	}
	return err
}

func exitOn(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "nnlab:", err)
		os.Exit(1)
	}
}
