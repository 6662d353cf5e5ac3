package web

import (
	"archive/tar"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/nnlab-go/course/nnlab/internal/disk"
)

// ECharts is the name of the asset that draws live charts.
const ECharts = "echarts"

// A pin is one file of one version of an npm package.
type pin struct {
	version, file, sha256 string
	mirror                string // serves the files of npm packages, for those who have no npm that works
}

var echarts = pin{
	version: "echarts@6.1.0", file: "dist/echarts.min.js",
	sha256: "b66b25aeb4df84e33199dc21694014d336d222cbd9deb0e5a7c14bd6aa0d0fd0",
	mirror: "https://cdn.jsdelivr.net/npm",
}

// FetchECharts puts ECharts in the cache, unless it is there.
func FetchECharts(ctx context.Context) error { return echarts.fetch(ctx) }

// HasECharts reports whether ECharts is in the cache.
func HasECharts() bool {
	_, err := echarts.cached()
	return err == nil
}

func (p pin) path() (string, error) {
	folder, err := disk.Cache()
	return filepath.Join(folder, "tools", p.version+".js"), err
}

func (p pin) cached() ([]byte, error) {
	path, err := p.path()
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

func (p pin) matches(file []byte) bool { return fmt.Sprintf("%x", sha256.Sum256(file)) == p.sha256 }

func (p pin) fetch(ctx context.Context) error {
	if file, _ := p.cached(); p.matches(file) {
		return nil
	}
	file, err := p.download(ctx)
	if err != nil {
		return fmt.Errorf("%s could not be fetched: %w", p.version, err)
	}
	path, err := p.path()
	if err := errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777)); err != nil {
		return err
	}
	return disk.Replace(path, file)
}

// download tries each source, since npm may be absent or broken, as Windows' is inside WSL.
func (p pin) download(ctx context.Context) ([]byte, error) {
	var failures error
	for _, source := range []func(context.Context) ([]byte, error){p.fromNpm, p.fromMirror} {
		ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
		file, err := source(ctx)
		cancel()
		if err == nil && p.matches(file) {
			return file, nil
		}
		failures = errors.Join(failures, cmp.Or(err, errors.New("its checksum is wrong")))
	}
	return nil, failures
}

// fromNpm goes through npm, which knows the user's registry and proxy.
func (p pin) fromNpm(ctx context.Context) ([]byte, error) {
	folder, err := os.MkdirTemp("", "nnlab-npm-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	npm := exec.CommandContext(ctx, "npm", "pack", "--silent", "--fetch-retries=0", "--no-update-notifier", "--cache=cache", p.version)
	npm.Dir, npm.WaitDelay = folder, time.Second
	name, err := npm.Output()
	if err != nil {
		return nil, fmt.Errorf("npm pack: %w", err)
	}
	packed, err := os.Open(filepath.Join(folder, strings.TrimSpace(string(name))))
	if err != nil {
		return nil, err
	}
	defer packed.Close()
	unzipped, err := gzip.NewReader(packed)
	if err != nil {
		return nil, err
	}
	for archive := tar.NewReader(unzipped); ; {
		if header, err := archive.Next(); err != nil {
			return nil, err
		} else if header.Name == "package/"+p.file {
			return io.ReadAll(archive)
		}
	}
}

func (p pin) fromMirror(ctx context.Context) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, p.mirror+"/"+p.version+"/"+p.file, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, errors.New(response.Status)
	}
	return io.ReadAll(response.Body)
}
