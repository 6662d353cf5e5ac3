package install

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"github.com/nnlab-go/course/nnlab/internal/handover"
	"github.com/nnlab-go/course/nnlab/internal/web"
)

// engineScript wraps Go's support script and the WebAssembly as one asset. Go
// gets a global object of its own, which keeps its "process" and "fs" off the page.
const engineScript = `const globalThis = (exports.realm = { Object, Array, Uint8Array, Date, crypto, performance, TextEncoder, TextDecoder });
%s
const { fs } = globalThis;
exports.packed = "%s";
`

// buildWorkbench compiles the workspace and its models for the browser.
func (s *Setup) buildWorkbench(ctx context.Context) error {
	path := s.in(web.MadeFolder, handover.Engine+".js")
	return s.once(ctx, path, "", func() error {
		built := s.in("workbench.wasm")
		defer os.Remove(built)
		cmd := s.goCommand(ctx, s.goPath, "build", "-ldflags=-s -w", "-o", built, "./nnlab/cmd/internal/workbench/wasm")
		cmd.Env = append(cmd.Env, "GOOS=js", "GOARCH=wasm")
		if _, err := output(cmd); err != nil {
			return fmt.Errorf("the workbench could not be built: %w", err)
		}
		wasm, wasmErr := os.ReadFile(built)
		support, supportErr := os.ReadFile(filepath.Join(s.goPath, "..", "..", "lib", "wasm", "wasm_exec.js"))
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, packErr := packer.Write(wasm)
		if err := errors.Join(wasmErr, supportErr, packErr, packer.Close()); err != nil {
			return err
		}
		return renameio.WriteFile(path, fmt.Appendf(nil, engineScript, support, base64.StdEncoding.EncodeToString(packed.Bytes())), 0o666)
	})
}
