// Package kernel is both ends of Jupyter's protocol. [Serve] is the kernel "Go (nnlab)": a
// relay between a notebook and GoNB. [Start] is a client, with which notebooks are run,
// tested and timed without a Jupyter server.
package kernel

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/go-zeromq/zmq4"

	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/output"
)

// connection is the file that tells a kernel where to listen.
type connection struct {
	Transport string `json:"transport"`
	Host      string `json:"ip"`
	Shell     int    `json:"shell_port"`
	Control   int    `json:"control_port"`
	Outputs   int    `json:"iopub_port"`
	Input     int    `json:"stdin_port"`
	Heartbeat int    `json:"hb_port"`
	Scheme    string `json:"signature_scheme"`
	Key       string `json:"key"`
}

// A channel is one of the sockets of a connection.
type channel int

const (
	shell channel = iota
	control
	input
	outputs
	heartbeat
	channels
)

// privateConnection has its sockets in a folder, so it needs no free ports and other users cannot reach it.
func privateConnection(folder string) connection {
	return connection{"ipc", filepath.Join(folder, "k"), 1, 2, 3, 4, 5, "hmac-sha256", rand.Text()}
}

func readConnection(path string) (c connection, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return c, err
	}
	if err := json.Unmarshal(data, &c); err != nil {
		return c, fmt.Errorf("%s is not a connection file: %w", path, err)
	}
	return c, nil
}

func (c connection) address(ch channel) string {
	port := [channels]int{shell: c.Shell, control: c.Control, input: c.Input, outputs: c.Outputs, heartbeat: c.Heartbeat}[ch]
	if c.Transport == "ipc" {
		return fmt.Sprintf("ipc://%s-%d", c.Host, port)
	}
	return fmt.Sprintf("tcp://%s:%d", c.Host, port)
}

func (c connection) write(path string) error {
	data, err := json.Marshal(c)
	return errors.Join(err, os.WriteFile(path, data, 0o600))
}

type header struct {
	ID       string `json:"msg_id"`
	Type     string `json:"msg_type"`
	Session  string `json:"session"`
	Username string `json:"username"`
	Version  string `json:"version"`
	Date     string `json:"date"`
}

// A message keeps its parts as they were sent, so it can be passed on unchanged.
type message struct {
	route                             [][]byte
	header, parent, metadata, content []byte
}

var delimiter = []byte("<IDS|MSG>")

func (c connection) sign(parts [][]byte) []byte {
	mac := hmac.New(sha256.New, []byte(c.Key))
	for _, part := range parts {
		mac.Write(part)
	}
	return hex.AppendEncode(nil, mac.Sum(nil))
}

func (c connection) pack(m message) zmq4.Msg {
	parts := [][]byte{m.header, m.parent, m.metadata, m.content}
	return zmq4.NewMsgFrom(slices.Concat(m.route, [][]byte{delimiter, c.sign(parts)}, parts)...)
}

func (c connection) unpack(msg zmq4.Msg) (message, error) {
	at := slices.IndexFunc(msg.Frames, func(frame []byte) bool { return bytes.Equal(frame, delimiter) })
	if at < 0 || len(msg.Frames) < at+6 {
		return message{}, errors.New("the kernel sent an incomplete message")
	}
	parts := msg.Frames[at+2 : at+6]
	if c.Key != "" && !hmac.Equal(msg.Frames[at+1], c.sign(parts)) {
		return message{}, errors.New("the kernel sent a message with a wrong signature")
	}
	return message{msg.Frames[:at], parts[0], parts[1], parts[2], parts[3]}, nil
}

// headerOf reads a header. One that is missing, as a parent may be, is empty.
func headerOf(part []byte) (h header) {
	_ = json.Unmarshal(part, &h)
	return h
}

func newHeader(kind, session string) []byte {
	return output.JSON(header{rand.Text(), kind, session, "nnlab", "5.3", time.Now().UTC().Format("2006-01-02T15:04:05.000000Z")})
}

var empty = []byte("{}")

// ownSession is the session of the requests that nnlab itself makes.
var ownSession = rand.Text()

func request(kind string, content any) message {
	return message{nil, newHeader(kind, ownSession), empty, empty, output.JSON(content)}
}

// answer returns a message that m has given rise to, addressed to m's sender.
func (m message) answer(kind string, content []byte) message {
	return message{m.route, newHeader(kind, headerOf(m.header).Session), m.header, empty, content}
}

func (m message) kind() string { return headerOf(m.header).Type }

func (m message) isIdle() bool {
	return m.kind() == "status" && bytes.Contains(m.content, []byte(`"idle"`))
}
