package cell

import "os"

// RelayEnv names a variable that is set when nnlab's kernel, and not GoNB, takes the cell's output.
const RelayEnv = "NNLAB_RELAY"

// HasRelay reports whether it is set.
func HasRelay() bool { return os.Getenv(RelayEnv) != "" }

// The files through which a cell and nnlab's kernel speak, in the cell's folder.
const (
	// DeclaredFile has a line for each kept variable: the count of the cell that declared it, and its name.
	DeclaredFile = "nnlab.declared"
	// KeptFile holds the kept variables.
	KeptFile = "nnlab.kept"
	// ReportFile is written as the cell ends: empty, or with its mistake.
	ReportFile = "nnlab.report"
)
