package requests

import (
	"encoding/json"

	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/cells"
)

// An Assistant completes or explains the name at a byte of some code, as [cells.Session.ForCompletion]
// gives that. It fills in the reply, and returns how many letters before the cursor a match replaces.
type Assistant func(code string, cursor int, reply Reply) (replaced int)

// Assist answers Tab and Shift+Tab.
func (n *Notebook) Assist(r Request, assist Assistant) Reply {
	var asked struct {
		Code   string
		Cursor int `json:"cursor_pos"` // in letters
	}
	_ = json.Unmarshal(r.Content, &asked)
	reply := Reply{"status": "ok", "found": false, "data": struct{}{}, "metadata": struct{}{}, "matches": []string{}}
	letters := []rune(asked.Code)
	typed := string(letters[:max(0, min(asked.Cursor, len(letters)))])
	replaced := 0
	if cells.IsGo(asked.Code) {
		code, cursor := n.ForCompletion(asked.Code, len(typed))
		replaced = assist(code, cursor, reply)
	}
	reply["cursor_start"], reply["cursor_end"] = asked.Cursor-replaced, asked.Cursor
	return reply
}
