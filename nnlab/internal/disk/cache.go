package disk

import (
	"fmt"
	"os"
	"path/filepath"
)

// CacheEnv names the environment variable that moves the cache.
const CacheEnv = "NNLAB_CACHE"

// Cache returns the full path of the folder for what nnlab fetches and builds. It may not exist yet.
func Cache() (string, error) {
	if folder := os.Getenv(CacheEnv); folder != "" {
		return filepath.Abs(folder)
	}
	user, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no cache folder (%w): set %s to a folder that nnlab may fill", err, CacheEnv)
	}
	return filepath.Abs(filepath.Join(user, "nnlab"))
}
