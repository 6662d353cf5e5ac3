package display

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/janpfeifer/gonb/gonbui/protocol"

	"github.com/nnlab-go/course/nnlab/internal/page"
)

// The named pipes, in a cell's folder, that lead to nnlab's kernel and back. An output is
// one line on the first: its id, a space and its [Content]. One byte then comes on the second.
const (
	ShownPipe = "shown"
	SeenPipe  = "seen"
)

// Content returns an output as the content of Jupyter's message, on one line.
func Content(output *protocol.DisplayData) ([]byte, error) {
	content := map[string]any{"data": output.Data, "metadata": struct{}{}}
	if output.Metadata != nil {
		content["metadata"] = output.Metadata
	}
	if output.DisplayID != "" {
		content["transient"] = map[string]string{"display_id": output.DisplayID}
	}
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(content)
	return line.Bytes(), err
}

var oneAtATime sync.Mutex

func sendToRelay(output *protocol.DisplayData) error {
	oneAtATime.Lock()
	defer oneAtATime.Unlock()
	content, err := Content(output)
	if err != nil {
		return err
	}
	line := fmt.Appendf(nil, "%s %s", output.DisplayID, content)
	if page.IsThere {
		_, err := page.Ask("print", ShownPipe, line)
		return err
	}
	folder := os.Getenv(protocol.GONB_TMP_DIR_ENV)
	shown, err := os.OpenFile(filepath.Join(folder, ShownPipe), os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer shown.Close()
	seen, err := os.Open(filepath.Join(folder, SeenPipe))
	if err != nil {
		return err
	}
	defer seen.Close()
	if _, err := shown.Write(line); err != nil {
		return err
	}
	_, err = seen.Read(make([]byte, 1))
	return err
}
