version: "2"
linters:
  default: standard
  enable: [copyloopvar, errorlint, gocritic, gocyclo, intrange, misspell, modernize, nolintlint, revive, unconvert, unparam, usetesting]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln, (*os.File).Close, (io.Closer).Close, (io.ReadCloser).Close, (*archive/zip.ReadCloser).Close, (net.Listener).Close, (*io.PipeWriter).Close,
        (*github.com/gofrs/flock.Flock).Close, (github.com/go-zeromq/zmq4.Socket).Close, os.Remove, os.RemoveAll]
    gocyclo:
      min-complexity: 20
    nolintlint:
      require-explanation: true
      require-specific: true
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/nnlab-go/course]
