package install

import (
	"net/http"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestTheBrowserGetsAnAddressThatWorksOnce(t *testing.T) {
	address, err := redirectOnce(t.Context(), "http://127.0.0.1/?token=secret")
	e2e.Must(t, err)
	testkit.Equal(t, "shows the token", strings.Contains(address, "secret"), false)
	testkit.Equal(t, "statuses", []int{e2e.Status(t, address+"x"), e2e.Status(t, address), e2e.Status(t, address)}, []int{http.StatusGone, http.StatusFound, http.StatusGone})
}
