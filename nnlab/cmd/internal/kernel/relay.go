package kernel

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"strings"
	"unicode/utf16"

	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/output"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/requests"
)

// A relay stands between a notebook and GoNB. It reads each cell and remembers its
// declarations; GoNB builds and runs the programs, obeys commands and completes names.
type relay struct {
	client   *link
	gonb     *gonb
	folder   *Folder
	notebook requests.Notebook
}

var errShutDown = errors.New("the client shut the kernel down")

// Serve is the kernel for the client that wrote connectionFile. It lasts until that client
// shuts it down, ctx ends or GoNB dies, and leaves no process behind even if it is killed.
func Serve(ctx context.Context, connectionFile string, folder *Folder, programs Programs) error {
	sockets, err := readConnection(connectionFile)
	if err != nil {
		return err
	}
	r := &relay{folder: folder}
	r.client, err = sockets.listen()
	if err != nil {
		return err
	}
	defer r.client.close()
	alive, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	r.gonb, err = startGoNB(alive, stop, folder, programs, r.passOn)
	if err == nil {
		r.serve(alive, stop)
		r.gonb.wait()
		err = context.Cause(alive)
	}
	if ctx.Err() != nil || errors.Is(err, errShutDown) {
		return nil
	}
	folder.crashed = true
	return err
}

func (r *relay) serve(ctx context.Context, stop context.CancelCauseFunc) {
	// These use the session and GoNB's files, so they take turns.
	inTurn := map[string]func(context.Context, message) any{"execute_request": r.execute, "complete_request": r.assist, "inspect_request": r.assist}
	queue := make(chan message, 10_000)
	for ch := range outputs {
		go r.client.receive(ctx, ch, func(m message) {
			switch kind := m.kind(); {
			case inTurn[kind] != nil:
				queue <- m
			case kind == "shutdown_request":
				var asked struct{ Restart bool }
				_ = json.Unmarshal(m.content, &asked)
				r.reply(ch, m, map[string]any{"status": "ok", "restart": asked.Restart})
				stop(errShutDown)
			case kind == "interrupt_request":
				r.gonb.interrupted.Store(true)
				fallthrough
			default:
				_ = r.gonb.send(ch, m) // like all sending here, this fails only once the kernel is stopping
			}
		})
	}
	for {
		select {
		case <-ctx.Done():
			return
		case m := <-queue:
			r.gonb.interrupted.Store(false)
			r.publish(m, "status", []byte(`{"execution_state": "busy"}`))
			answer := inTurn[m.kind()](ctx, m)
			if ctx.Err() != nil {
				return // a kernel that is stopping must not seem ready for more
			}
			r.reply(shell, m, answer)
			r.publish(m, "status", []byte(`{"execution_state": "idle"}`))
		}
	}
}

func (r *relay) reply(ch channel, to message, content any) {
	_ = r.client.send(ch, to.answer(strings.TrimSuffix(to.kind(), "request")+"reply", output.JSON(content)))
}

func (r *relay) publish(cause message, kind string, content []byte) {
	_ = r.client.send(outputs, cause.answer(kind, content))
}

// passOn gives the client a message of GoNB's that the relay has no use for.
func (r *relay) passOn(ch channel, m message) {
	asked := headerOf(m.parent)
	if asked.Session == ownSession {
		return
	}
	_ = r.client.send(ch, m)
	// JupyterLab ignores the "idle" that follows this request, and would wait for another.
	if asked.Type == "kernel_info_request" && m.isIdle() {
		m = m.answer("status", m.content)
		m.parent = empty
		_ = r.client.send(ch, m)
	}
}

func (r *relay) requestIn(m message) requests.Request {
	return requests.Request{Content: m.content, Metadata: m.metadata, Publish: func(kind string, content []byte) { r.publish(m, kind, content) }}
}

func (r *relay) execute(ctx context.Context, m message) any {
	reply := r.notebook.Execute(r.requestIn(m), func(area *output.Area) requests.Machine {
		if news := r.folder.newsOfCrash(); news != "" {
			area.Note(news)
		}
		return &run{ctx: ctx, gonb: r.gonb, asked: m, area: area}
	})
	r.folder.record(r.notebook.Names())
	return reply
}

// assist has GoNB complete or explain the name at the cursor.
func (r *relay) assist(ctx context.Context, m message) any {
	return r.notebook.Assist(r.requestIn(m), func(code string, cursor int, reply requests.Reply) int {
		if !r.gonb.programs.Completes() {
			return 0
		}
		m.content = output.JSON(map[string]any{"code": code, "cursor_pos": len(utf16.Encode([]rune(code[:cursor]))), "detail_level": 0})
		answer, _ := r.gonb.ask(ctx, m, func(message) {})
		var span struct {
			From int `json:"cursor_start"`
			To   int `json:"cursor_end"`
		}
		answer.content = bytes.ReplaceAll(answer.content, []byte(context.DeadlineExceeded.Error()), []byte("Help is still starting. Try again in a moment."))
		_ = json.Unmarshal(answer.content, &reply)
		_ = json.Unmarshal(answer.content, &span)
		return span.To - span.From
	})
}
