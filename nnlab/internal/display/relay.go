package display

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/janpfeifer/gonb/gonbui/protocol"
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
	folder := os.Getenv(protocol.GONB_TMP_DIR_ENV)
	content, contentErr := Content(output)
	shown, shownErr := os.OpenFile(filepath.Join(folder, ShownPipe), os.O_WRONLY, 0)
	defer shown.Close()
	seen, seenErr := os.Open(filepath.Join(folder, SeenPipe))
	defer seen.Close()
	if err := errors.Join(contentErr, shownErr, seenErr); err != nil {
		return err
	}
	if _, err := fmt.Fprintf(shown, "%s %s", output.DisplayID, content); err != nil {
		return err
	}
	_, err := seen.Read(make([]byte, 1))
	return err
}
