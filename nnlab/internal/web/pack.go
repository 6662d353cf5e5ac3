package web

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"io"
	"strings"
)

// VectorKey is the attribute in which a picture carries itself as a packed SVG, for paper.
const VectorKey = "data-vector"

// Pack returns data deflated, in base64.
func Pack(data []byte) string {
	level := flate.DefaultCompression
	if len(data) > 100_000 {
		level = 2 // several times as quick
	}
	var small bytes.Buffer
	w, _ := flate.NewWriter(&small, level) // neither this level nor a buffer can fail
	_, _ = w.Write(data)
	_ = w.Close()
	return base64.StdEncoding.EncodeToString(small.Bytes())
}

// Unpack undoes [Pack]. It cuts off what is larger than any output.
func Unpack(packed string) ([]byte, error) {
	const most = 50_000_000
	return io.ReadAll(io.LimitReader(flate.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(packed))), most))
}
