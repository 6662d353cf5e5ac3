package install

import (
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
)

// configure writes the settings of one server into its private folder, and
// returns the environment that makes JupyterLab use them in place of the user's own.
func (s *Setup) configure(private, sockets, work, token string, port int) (env []string, err error) {
	err = errors.Join(s.writeKernelSpec(private), writeLabSettings(private, object{
		"ServerApp": object{
			"ip": "127.0.0.1", "port": port, "port_retries": 50, "base_url": "/", "root_dir": work,
			"open_browser": false, "allow_root": true,
		},
		"IdentityProvider": object{"token": token},
	}))
	layout := sha256.Sum256([]byte(work))
	return []string{
		"JUPYTER_CONFIG_DIR=" + private, "JUPYTER_CONFIG_PATH=", "JUPYTER_NO_CONFIG=", "JUPYTER_PREFER_ENV_PATH=0",
		"JUPYTER_RUNTIME_DIR=" + sockets, "JUPYTER_PATH=" + private,
		"JUPYTER_DATA_DIR=" + s.inJupyter("data"),
		"JUPYTERLAB_SETTINGS_DIR=" + s.inJupyter("settings"),
		"JUPYTERLAB_WORKSPACES_DIR=" + s.inJupyter(fmt.Sprintf("layouts/%x", layout[:8])),
	}, err
}

// writeLabSettings writes the course's settings, and those of server, into one of
// Jupyter's configuration folders.
func writeLabSettings(folder string, server object) error {
	extensions := filepath.Join(folder, "extensions")
	maps.Copy(server, object{
		// On a TCP port, any user of the machine could listen to a kernel's outputs.
		"KernelManager": object{"transport": "ipc"},
		// This limit is meant for runaway printing, but it also drops figures.
		"ZMQChannelsWebsocketConnection": object{"iopub_msg_rate_limit": 10000},
		"KernelSpecManager":              object{"allowed_kernelspecs": []string{KernelName}},
		"MappingKernelManager":           object{"default_kernel_name": KernelName},
		"LabApp": object{
			"open_browser": false, "custom_css": true, "news_url": nil, "extension_manager": "readonly",
			"extra_labextensions_path": []string{extensions},
			"check_for_updates_class":  "jupyterlab.NeverCheckForUpdate",
			"expose_app_in_browser":    true, // so that a go-echarts chart can leave its picture in the notebook
		},
	})
	page := object{"buildCheck": false, "disabledExtensions": object{
		"@jupyterlab/apputils-extension:announcements": true,
		"@jupyterlab/debugger-extension":               true, // GoNB has no debugger
	}}
	return errors.Join(
		writeJSON(filepath.Join(folder, "jupyter_server_config.json"), server),
		writeJSON(filepath.Join(folder, "labconfig", "page_config.json"), page),
		writeJSON(filepath.Join(folder, "labconfig", "default_setting_overrides.json"), LabDefaults),
		os.MkdirAll(filepath.Join(folder, "custom"), 0o777),
		os.WriteFile(filepath.Join(folder, "custom", "custom.css"), []byte(LabStyle), 0o666),
		writeExtension(filepath.Join(extensions, extensionName)),
	)
}

// LabScript gives the cursor to a text cell that is double-clicked.
//
//go:embed lab.js
var LabScript []byte

const extensionName = "nnlab-lab" // as in lab.js

func writeExtension(folder string) error {
	build := object{"load": "lab.js", "extension": "./extension"}
	return errors.Join(
		writeJSON(filepath.Join(folder, "package.json"), object{"name": extensionName, "version": "1.0.0", "jupyterlab": object{"_build": build}}),
		os.WriteFile(filepath.Join(folder, "lab.js"), LabScript, 0o666),
	)
}

// LabStyle keeps JupyterLab from breaking the lines of an error in mid-word.
const LabStyle = "body .jp-OutputArea-output pre { word-break: normal; overflow-wrap: anywhere }\n"

// LabDefaults are the settings in which the course differs from JupyterLab.
var LabDefaults = object{
	"@jupyterlab/notebook-extension:tracker": object{
		"codeCellConfig": object{
			"lineNumbers": true, // errors name a line by its number
			"lineWrap":    true, // a narrow window would hide the end of a line
		},
		"maxNumberOutputs": 3000, // past 50 it would hide a cell's error, and the kernel has its own limit
	},
	// The usual second is too short for a kernel's first answer to Tab, which would be dropped.
	"@jupyterlab/completer-extension:manager": object{"providerTimeout": 60_000},
}
