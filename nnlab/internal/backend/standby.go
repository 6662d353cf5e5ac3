package backend

import (
	"errors"
	"os"
)

// A kernel may have the nnlab program waiting, so that a cell need not start it. StandbyEnv
// then names a variable with the start of the paths of two named pipes, its input and its output.
// The cell that takes the program removes the first.
const (
	StandbyEnv   = "NNLAB_STANDBY"
	RequestsPipe = ".requests"
	RepliesPipe  = ".replies"
)

// takeStandby returns nil if no program is waiting.
func takeStandby() *connection {
	pipes := os.Getenv(StandbyEnv)
	if pipes == "" {
		return nil
	}
	requests, requestsErr := OpenPipe(pipes+RequestsPipe, os.O_WRONLY)
	replies, repliesErr := OpenPipe(pipes+RepliesPipe, os.O_RDONLY)
	if errors.Join(requestsErr, repliesErr) != nil || os.Remove(pipes+RequestsPipe) != nil {
		requests.Close()
		replies.Close()
		return nil
	}
	return &connection{requests: requests, replies: replies, environment: os.Environ()}
}

// OpenPipe opens one end of a named pipe, without waiting for the other to be opened.
func OpenPipe(path string, flag int) (*os.File, error) {
	both, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	defer both.Close()
	return os.OpenFile(path, flag, 0)
}
