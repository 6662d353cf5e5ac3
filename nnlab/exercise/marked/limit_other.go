//go:build !linux

package marked

import "errors"

func stayOneProcess() error { return errors.ErrUnsupported }
