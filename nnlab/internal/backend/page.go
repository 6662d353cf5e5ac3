package backend

import (
	"bytes"

	"github.com/nnlab-go/course/nnlab/internal/page"
)

// throughPage reaches the nnlab program in the browser. Reading sends the request that has been written.
type throughPage struct{ request, reply bytes.Buffer }

func (t *throughPage) Read(buffer []byte) (int, error) {
	if t.request.Len() > 0 {
		reply, err := page.Ask("job", t.request.Bytes())
		t.request.Reset()
		if err != nil {
			return 0, err
		}
		t.reply = *bytes.NewBuffer(reply)
	}
	return t.reply.Read(buffer)
}
