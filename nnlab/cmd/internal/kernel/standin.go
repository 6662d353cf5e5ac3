package kernel

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"strconv"
)

// StandIn is a language server that knows nothing. It serves client until the real
// one is ready, and returns what that must read to take over: what the client has
// told so far, and then the rest. GoNB ignores the second answer to "initialize".
func StandIn(client io.ReadWriter, ready func() bool) (io.Reader, error) {
	var told bytes.Buffer
	incoming := bufio.NewReader(client)
	for {
		if _, err := incoming.Peek(1); err != nil || ready() {
			return io.MultiReader(&told, incoming), err
		}
		body, err := readFrame(incoming)
		if err != nil {
			return nil, err
		}
		var call struct {
			ID     json.RawMessage
			Method string
		}
		if err := json.Unmarshal(body, &call); err != nil {
			return nil, err
		}
		result := "null"
		if call.Method == "initialize" {
			result = `{"capabilities": {}}`
		}
		if call.ID == nil || call.Method == "initialize" {
			told.Write(frame(body))
		}
		if call.ID != nil {
			if _, err := client.Write(frame(fmt.Appendf(nil, `{"jsonrpc": "2.0", "id": %s, "result": %s}`, call.ID, result))); err != nil {
				return nil, err
			}
		}
	}
}

func frame(body []byte) []byte {
	return fmt.Appendf(nil, "Content-Length: %d\r\n\r\n%s", len(body), body)
}

func readFrame(from *bufio.Reader) ([]byte, error) {
	head, err := textproto.NewReader(from).ReadMIMEHeader()
	if err != nil {
		return nil, err
	}
	length, err := strconv.ParseUint(head.Get("Content-Length"), 10, 30)
	if err != nil {
		return nil, err
	}
	body := make([]byte, length)
	_, err = io.ReadFull(from, body)
	return body, err
}
