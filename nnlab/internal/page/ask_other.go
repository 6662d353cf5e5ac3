//go:build !js

package page

import "errors"

// Ask fails, since there is no page.
func Ask(string, ...any) ([]byte, error) { return nil, errors.ErrUnsupported }
