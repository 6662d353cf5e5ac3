package e2e

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"

	"golang.org/x/net/websocket"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
)

// Student uses a hub as a browser does: with a password, cookies and a websocket.
type Student struct {
	Name, Password, Home string

	class    *Class
	client   http.Client
	kernel   *websocket.Conn
	messages chan kernelMessage
}

// Request returns the status and body of the last answer to a request.
func (s *Student) Request(method, address, body string) (status int, answer string, err error) {
	request, err := http.NewRequest(method, address, strings.NewReader(body))
	if err != nil {
		return 0, "", err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for _, cookie := range s.client.Jar.Cookies(request.URL) {
		if cookie.Name == "_xsrf" {
			request.Header.Set("X-XSRFToken", cookie.Value)
		}
	}
	response, err := s.client.Do(request)
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	return response.StatusCode, string(text), err
}

// ErrRefused says that the hub did not let a student in.
var ErrRefused = errors.New("the hub refused the login")

// LogIn logs in and waits for JupyterLab's page.
func (s *Student) LogIn() error {
	s.client.Jar, _ = cookiejar.New(nil)
	if _, _, err := s.Request(http.MethodGet, s.class.URL+"/hub/login", ""); err != nil {
		return err
	}
	status, _, err := s.Request(http.MethodPost, s.class.URL+"/hub/login", url.Values{"username": {s.Name}, "password": {s.Password}}.Encode())
	if err != nil {
		return err
	} else if status == http.StatusForbidden {
		return ErrRefused
	}
	return Eventually(s.Name+"'s server", func() bool {
		_, page, _ := s.Request(http.MethodGet, s.Address("lab"), "")
		return strings.Contains(page, "jupyter-config-data")
	})
}

// Origin returns the student's own subdomain.
func (s *Student) Origin() string { return strings.Replace(s.class.URL, "//", "//"+s.Name+".", 1) }

// Address returns the URL of something on the student's own server.
func (s *Student) Address(rest string) string { return s.Origin() + "/user/" + s.Name + "/" + rest }

// StopServer stops the server, if there is one, from the hub's own page.
func (s *Student) StopServer() {
	if s.kernel != nil {
		_ = s.kernel.Close()
	}
	if s.client.Jar != nil {
		_, _, _ = s.Request(http.MethodGet, s.class.URL+"/hub/home", "") // for a fresh token
		_, _, _ = s.Request(http.MethodDelete, s.class.URL+"/hub/api/users/"+s.Name+"/server", "")
	}
}

// StartKernel starts the kernel that Run uses.
func (s *Student) StartKernel() error {
	_, answer, err := s.Request(http.MethodPost, s.Address("api/kernels"), `{"name": "nnlab", "path": ""}`)
	var started struct{ ID string }
	if err := errors.Join(err, json.Unmarshal([]byte(answer), &started)); err != nil || started.ID == "" {
		return errors.Join(err, errors.New("no kernel was started: "+answer))
	}
	address, _ := url.Parse(s.Address("api/kernels/" + started.ID + "/channels"))
	config, err := websocket.NewConfig("ws"+strings.TrimPrefix(address.String(), "http"), s.Origin())
	if err != nil {
		return err
	}
	request := http.Request{Header: config.Header}
	for _, cookie := range s.client.Jar.Cookies(address) {
		request.AddCookie(cookie)
	}
	connection, err := net.Dial("tcp", s.class.address)
	if err != nil {
		return err
	}
	s.kernel, err = websocket.NewClient(config, connection)
	if err != nil {
		return err
	}
	s.messages = make(chan kernelMessage, 100)
	go receive(s.kernel, s.messages)
	return s.kernel.SetDeadline(Deadline())
}

type kernelMessage struct {
	Type   string `json:"msg_type"`
	Parent struct {
		ID string `json:"msg_id"`
	} `json:"parent_header"`
	Content struct {
		ipynb.Output
		State string `json:"execution_state"`
	}
}

// receive reads between cells too, since the server drops a socket that answers no pings.
func receive(socket *websocket.Conn, messages chan<- kernelMessage) {
	defer close(messages)
	for {
		var m kernelMessage
		if websocket.JSON.Receive(socket, &m) != nil {
			return
		}
		m.Content.Type = m.Type
		messages <- m
	}
}

// Run runs a cell and returns its outputs. A cell that fails is an error.
func (s *Student) Run(code string) (outputs []ipynb.Output, err error) {
	id := rand.Text()
	err = websocket.JSON.Send(s.kernel, object{
		"header":  object{"msg_id": id, "msg_type": "execute_request", "session": s.Name, "username": s.Name, "version": "5.3"},
		"channel": "shell", "parent_header": object{}, "metadata": object{},
		"content": object{"code": code, "silent": false, "store_history": true, "allow_stdin": false},
	})
	if err != nil {
		return nil, err
	}
	var failure error
	for m := range s.messages {
		if m.Parent.ID != id {
			continue
		}
		switch m.Type {
		case ipynb.Error:
			failure = fmt.Errorf("%s's cell\n%s\nfailed: %s", s.Name, code, m.Content.Output)
		case ipynb.Stream, ipynb.Display:
			outputs = append(outputs, m.Content.Output)
		}
		if m.Content.State == "idle" {
			return outputs, failure
		}
	}
	return outputs, fmt.Errorf("the connection to %s's kernel ended during the cell\n%s", s.Name, code)
}

// IsFigure reports whether an output has a picture.
func IsFigure(o ipynb.Output) bool { return strings.Contains(o.Data.Text("text/html"), "<img") }

// IsProgress reports whether an output is the progress bar of a job, which only a slow run shows.
func IsProgress(o ipynb.Output) bool { return strings.ContainsAny(o.String(), "█░") }
