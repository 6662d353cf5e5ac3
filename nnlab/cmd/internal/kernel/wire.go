// Package kernel speaks Jupyter's protocol with GoNB, so that notebooks can be
// run, tested and timed without a Jupyter server.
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
	"slices"

	"github.com/go-zeromq/zmq4"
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

func (c connection) address(port int) string {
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

// marshal is for values that always have a JSON form.
func marshal(value any) []byte {
	data, _ := json.Marshal(value)
	return data
}

// another returns a copy of m with an id of its own.
func another(m message) message {
	m.header = bytes.Replace(m.header, []byte(headerOf(m.header).ID), []byte(rand.Text()), 1)
	return m
}

// stream returns a new message like m, with text for stdout or stderr.
func stream(m message, name, text string) message {
	m = another(m)
	m.content = marshal(map[string]string{"name": name, "text": text})
	return m
}
