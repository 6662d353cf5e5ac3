//go:build js && wasm

// Command wasm is the workbench as it runs in a page.
package main

import (
	"encoding/json"
	"syscall/js"

	"github.com/nnlab-go/course/nnlab/cmd/internal/workbench"
)

func main() {
	server := workbench.Server{}
	js.Global().Set("ask", js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		var request workbench.Request
		if err := json.Unmarshal([]byte(arguments[0].String()), &request); err != nil {
			return reply(workbench.Reply{Mistake: err.Error()})
		}
		return reply(server.Answer(request))
	}))
	select {}
}

func reply(r workbench.Reply) string {
	text, err := json.Marshal(r)
	if err != nil {
		return reply(workbench.Reply{Mistake: err.Error()})
	}
	return string(text)
}
