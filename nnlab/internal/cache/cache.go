// Package cache names the one folder in which nnlab keeps what it fetches and builds.
package cache

import (
	"fmt"
	"os"
	"path/filepath"
)

// Env names the environment variable that chooses another folder.
const Env = "NNLAB_CACHE"

// Folder returns the folder's full path. It may not exist yet.
func Folder() (string, error) {
	if folder := os.Getenv(Env); folder != "" {
		return filepath.Abs(folder)
	}
	user, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no cache folder (%w): set %s to a folder that nnlab may fill", err, Env)
	}
	return filepath.Abs(filepath.Join(user, "nnlab"))
}
